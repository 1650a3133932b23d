package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.View;
import dev.sinter.command.StoredFiles;
import dev.sinter.database.table.DatabaseTable;
import dev.sinter.database.table.TableHost;
import dev.sinter.files.access.Disk;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.table.FileState;
import dev.sinter.table.Table;
import dev.sinter.table.UniqueKey;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table or a view in the stored catalog. It has one of the members {@code own}, {@code files} and {@code view}. */
record EntryJson(JsonObject json) {
    /** Refuses an entry that could not be made again from what is stored. */
    static EntryJson of(CatalogEntry entry) {
        Table table = entry.table();
        View view = entry.view();
        DatabaseTable own = DatabaseTable.of(table);
        if (table == null
                ? entry.definition().viewText() == null
                : own == null && entry.definition().storage().location() == null) {
            throw SinterException.unsupported(
                    "keeping " + entry.id() + " in a database, since SQL cannot define it." + " Make it temporary");
        }
        EntryJson stored = new EntryJson(JsonObject.parse(JsonObject.of(
                        "schema", entry.id().schema(),
                        "name", entry.name(),
                        "columns", table == null ? null : DefinitionJson.of(table.schema()),
                        "partitionColumns", table == null ? null : table.partitionColumns(),
                        "own", own == null ? null : own(own),
                        "files", table == null || own != null ? null : files(table.fileState()),
                        "view", view == null ? null : QueryJson.of(view),
                        "definition", DefinitionJson.of(entry.definition()))
                .json()));
        // What cannot be read back would stop the database from opening.
        DefinitionJson.columns(stored.json);
        stored.view();
        return stored;
    }

    private static JsonObject own(DatabaseTable table) {
        return JsonObject.of(
                "folder", Disk.name(table.host().folder()),
                "mapping", table.mapping(),
                "keys",
                        DefinitionJson.list(
                                table.keys(),
                                key -> JsonObject.of(
                                        "name", key.name(), "columns", key.ordinals(), "primary", key.primary())));
    }

    private static JsonObject files(@Nullable FileState state) {
        return state == null
                ? JsonObject.of()
                : JsonObject.of(
                        "settings", state.settings(),
                        "passedOver",
                                DefinitionJson.list(
                                        state.passedOver(),
                                        file -> JsonObject.of(
                                                "path",
                                                file.path(),
                                                "size",
                                                file.size(),
                                                "modified",
                                                file.modified().toString())));
    }

    EntryName id() {
        return EntryName.lasting(json.text("schema"), json.text("name"));
    }

    TableDefinition definition() {
        return DefinitionJson.definition(json);
    }

    /** The name of its folder, or null unless it is one of the database's own tables. */
    @Nullable
    String folder() {
        JsonObject own = json.object("own");
        return own == null ? null : own.text("folder");
    }

    DatabaseTable openOwn(TableHost host) {
        JsonObject own = JsonObject.from(json.get("own"));
        List<UniqueKey> keys = DefinitionJson.each(
                own,
                "keys",
                key -> new UniqueKey(
                        key.text("name"),
                        key.list("columns").stream()
                                .map(ordinal -> ((Long) ordinal).intValue())
                                .toList(),
                        key.flag("primary", false)));
        return DatabaseTable.open(
                host, DefinitionJson.columns(json), json.texts("partitionColumns"), keys, own.text("mapping"));
    }

    @Nullable
    View view() {
        JsonObject view = json.object("view");
        return view == null
                ? null
                : QueryJson.view(view, Objects.requireNonNull(definition().viewText()));
    }

    /** A table with a path, which is there even if its files cannot be read now. */
    Table openFiles(Workplace workplace) {
        JsonObject files = JsonObject.from(json.get("files"));
        FileState state = new FileState(
                files.properties("settings"),
                DefinitionJson.each(
                        files,
                        "passedOver",
                        file -> new FileState.PassedOver(
                                file.text("path"), file.number("size"), Instant.parse(file.text("modified")))));
        StoredFiles stored = new StoredFiles(
                id(), DefinitionJson.columns(json), json.texts("partitionColumns"), definition(), state.passedOver());
        Function<StoredFiles, Table> opener = table -> workplace.open(table, state.settings());
        try {
            return opener.apply(stored);
        } catch (SinterException e) {
            return new UnopenedTable(stored, state, opener);
        }
    }
}
