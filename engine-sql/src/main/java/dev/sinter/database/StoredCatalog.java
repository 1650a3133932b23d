package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogChange;
import dev.sinter.catalog.Difference;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.text.Names;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * The catalog as JSON. The file holds it as of the last checkpoint, and the log holds each later change as what to
 * remove and what to put. Commits and recovery apply a change by the same method. Not thread-safe.
 */
final class StoredCatalog {
    static final int VERSION = 1;

    private static final String SCHEMAS = "schemas";
    private static final String ENTRIES = "tables";
    private static final String FUNCTIONS = "functions";
    private static final String DELTA_VERSIONS = "deltaVersions";
    private static final List<String> KINDS = List.of(SCHEMAS, ENTRIES, FUNCTIONS);

    private final Map<String, Map<String, JsonObject>> items = new HashMap<>();
    private long position;
    private long lastTable;
    private JsonObject deltaVersions = JsonObject.of();

    StoredCatalog() {
        KINDS.forEach(kind -> items.put(kind, new TreeMap<>()));
    }

    static StoredCatalog read(Path file) throws IOException {
        try {
            JsonObject whole = JsonObject.parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            long version = whole.number("formatVersion");
            if (version > VERSION) {
                throw new SinterException(
                        "08004",
                        "The catalog " + file + " has format version " + version + ", and this Sinter reads up to "
                                + VERSION + ". Open the database with a newer one");
            }
            JsonObject contents = JsonObject.from(whole.get("catalog"));
            if (whole.number("checksum") != checksum(contents)) {
                throw new IllegalArgumentException("it fails its checksum");
            }
            StoredCatalog catalog = new StoredCatalog();
            catalog.put(contents);
            catalog.position = contents.number("logPosition");
            catalog.lastTable = contents.number("lastTable");
            catalog.deltaVersions = Objects.requireNonNullElse(contents.object(DELTA_VERSIONS), JsonObject.of());
            return catalog;
        } catch (IllegalArgumentException e) {
            throw new SinterException(
                    "XX001",
                    "The catalog " + file + " is damaged: " + e.getMessage()
                            + ". Nothing was changed. Restore the database from a backup",
                    e);
        }
    }

    /** The file's contents, if the log's records up to a position are in it. */
    String toFile(long logPosition) {
        return toFile(contents(logPosition), Map.of());
    }

    /** The catalog as it is now, which later changes leave alone. */
    JsonObject contents(long logPosition) {
        JsonObject contents = JsonObject.of("logPosition", logPosition, "lastTable", lastTable);
        KINDS.forEach(
                kind -> contents.members().put(kind, List.copyOf(itemsOf(kind).values())));
        return contents;
    }

    /** @param versions the version that each table's Delta log has reached, by the name of its folder */
    static String toFile(JsonObject contents, Map<String, Long> versions) {
        contents.members().put(DELTA_VERSIONS, versions);
        return text(JsonObject.of("formatVersion", VERSION, "checksum", checksum(contents), "catalog", contents));
    }

    private static long checksum(JsonObject contents) {
        CRC32C sum = new CRC32C();
        sum.update(text(contents).getBytes(StandardCharsets.UTF_8));
        return sum.getValue();
    }

    /** Half a surrogate pair, which a Java string can put in a name, has no UTF-8 but does have an escape. */
    static String text(JsonObject json) {
        StringBuilder text = new StringBuilder();
        json.json().codePoints().forEach(point -> {
            if (Character.getType(point) == Character.SURROGATE) {
                text.append("\\u").append(Integer.toHexString(point));
            } else {
                text.appendCodePoint(point);
            }
        });
        return text.toString();
    }

    /** A commit's change as the log has it. */
    static JsonObject describe(CatalogChange change) {
        JsonObject json = JsonObject.of("remove", JsonObject.of(), "put", JsonObject.of());
        describe(json, SCHEMAS, change.schemas(), old -> JsonObject.of("name", old.name()), DefinitionJson::of);
        describe(
                json,
                ENTRIES,
                change.entries(),
                old -> name(old.id()),
                entry -> EntryJson.of(entry).json());
        describe(json, FUNCTIONS, change.routines(), old -> name(old.id()), routine -> {
            JsonObject stored = JsonObject.parse(QueryJson.of(routine).json());
            // What cannot be read back would stop the database from opening.
            QueryJson.routine(stored);
            return stored;
        });
        return JsonObject.parse(json.json());
    }

    private static <T> void describe(
            JsonObject json,
            String kind,
            List<Difference<T>> differences,
            Function<T, JsonObject> name,
            Function<T, JsonObject> whole) {
        List<JsonObject> removed = new ArrayList<>();
        List<JsonObject> put = new ArrayList<>();
        for (Difference<T> difference : differences) {
            if (difference.after() != null) {
                put.add(whole.apply(difference.after()));
            } else if (difference.before() != null) {
                removed.add(name.apply(difference.before()));
            }
        }
        JsonObject.from(json.get("remove")).members().put(kind, removed);
        JsonObject.from(json.get("put")).members().put(kind, put);
    }

    private static JsonObject name(EntryName id) {
        return JsonObject.of("schema", id.schema(), "name", id.name());
    }

    void apply(JsonObject change) {
        JsonObject removed = JsonObject.from(change.get("remove"));
        for (String kind : KINDS) {
            DefinitionJson.each(removed, kind, StoredCatalog::key).forEach(itemsOf(kind)::remove);
        }
        put(JsonObject.from(change.get("put")));
    }

    private void put(JsonObject lists) {
        for (String kind : KINDS) {
            DefinitionJson.each(lists, kind, item -> item)
                    .forEach(item -> itemsOf(kind).put(key(item), item));
        }
        for (EntryJson entry : DefinitionJson.each(lists, ENTRIES, EntryJson::new)) {
            String folder = entry.folder();
            lastTable = folder == null ? lastTable : Math.max(lastTable, TableFolders.numberOf(folder));
        }
    }

    private static String key(JsonObject item) {
        return item.optionalText("schema") + "." + Names.key(item.text("name"));
    }

    private Map<String, JsonObject> itemsOf(String kind) {
        return Objects.requireNonNull(items.get(kind));
    }

    /** The log's last record that the file held when it was read. */
    long position() {
        return position;
    }

    /** The highest number that a table has had, so that no later table gets the folder of one that was dropped. */
    long lastTable() {
        return lastTable;
    }

    /** The version that the Delta log in a table's folder had when the file was written, or -1. */
    long deltaVersion(String folder) {
        return Objects.requireNonNullElse(deltaVersions.optionalNumber(folder), -1L);
    }

    List<SchemaDefinition> schemas() {
        return itemsOf(SCHEMAS).values().stream().map(DefinitionJson::schema).toList();
    }

    List<EntryJson> entries() {
        return itemsOf(ENTRIES).values().stream().map(EntryJson::new).toList();
    }

    List<Routine> routines() {
        return itemsOf(FUNCTIONS).values().stream().map(QueryJson::routine).toList();
    }
}
