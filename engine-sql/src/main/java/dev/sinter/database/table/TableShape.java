package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.storage.ChangeBuilder;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and keys. A column keeps its id and its name in the files for as long as it lasts, so rows that were
 * stored before a column was added, renamed, dropped or widened can still be read. Shapes compare by identity.
 */
final class TableShape {
    private static final String MAX_ID = "delta.columnMapping.maxColumnId";

    final Schema schema;
    final List<String> partitionColumns;
    final List<UniqueKey> keys;

    /** The columns as the files hold them. */
    final List<DataType> storedTypes = new ArrayList<>();

    private final List<Mapped> columns;
    private final int lastId;
    private final int idsInUse;

    /** The Delta table's metadata, but for its identity. */
    final TableMetadata metadata;

    /**
     * @param id the fields within the column have the ids that follow
     * @param formerTypes Delta's names of the types from which it was widened, oldest first
     */
    private record Mapped(int id, String storedName, List<String> formerTypes) {}

    private TableShape(
            Schema schema, List<String> partitionColumns, List<UniqueKey> keys, List<Mapped> columns, int lastId) {
        StoredTypes.requireDistinct(schema.fields());
        if (schema.size() == 0) {
            throw SinterException.unsupported("a table without columns in a database");
        }
        this.schema = schema;
        this.partitionColumns = List.copyOf(partitionColumns);
        this.keys = List.copyOf(keys);
        this.columns = columns;
        this.lastId = lastId;
        int ids = 0;
        for (Field field : schema.fields()) {
            storedTypes.add(StoredTypes.of(field.type(), field.name()));
            ids += idsFor(field.type());
        }
        idsInUse = ids;
        metadata = describe();
    }

    static TableShape create(Schema schema, List<String> partitionColumns, List<UniqueKey> keys) {
        List<Mapped> columns = new ArrayList<>();
        int lastId = 0;
        for (Field field : schema.fields()) {
            boolean plain = field.name().matches("[A-Za-z][A-Za-z0-9_]*");
            columns.add(new Mapped(lastId + 1, plain ? field.name() : "col-" + (lastId + 1), List.of()));
            lastId += idsFor(field.type());
        }
        return new TableShape(schema, partitionColumns, keys, columns, lastId);
    }

    /** The shape whose {@link #mapping} is given. */
    static TableShape restore(Schema schema, List<String> partitionColumns, List<UniqueKey> keys, String mapping) {
        JsonObject saved = JsonObject.parse(mapping);
        List<Mapped> columns = new ArrayList<>();
        for (Object each : saved.list("columns")) {
            JsonObject column = JsonObject.from(each);
            columns.add(new Mapped((int) column.number("id"), column.text("name"), column.texts("formerTypes")));
        }
        return new TableShape(schema, partitionColumns, keys, columns, (int) saved.number("lastId"));
    }

    /** What the catalog must keep besides the schema, as JSON. */
    String mapping() {
        List<JsonObject> saved = new ArrayList<>();
        for (Mapped column : columns) {
            saved.add(JsonObject.of(
                    "id", (long) column.id, "name", column.storedName, "formerTypes", column.formerTypes));
        }
        return JsonObject.of("lastId", (long) lastId, "columns", saved).json();
    }

    /**
     * The shape in which the same stored rows have other columns, or null if they must be written afresh.
     *
     * @param sources for each new column the position of the old one, or -1
     */
    @Nullable
    TableShape altered(Schema next, List<String> partitioning, List<UniqueKey> nextKeys, List<Integer> sources) {
        List<Mapped> mapped = new ArrayList<>();
        int last = lastId;
        for (int i = 0; i < next.size(); i++) {
            DataType type = next.field(i).type();
            if (sources.get(i) < 0) {
                mapped.add(new Mapped(last + 1, "col-" + (last + 1), List.of()));
                last += idsFor(type);
                continue;
            }
            Mapped old = columns.get(sources.get(i));
            DataType before = schema.field(sources.get(i)).type();
            List<String> former = new ArrayList<>(old.formerTypes);
            if (StoredTypes.widens(before, type)) {
                former.add(before.typeName());
            } else if (!before.equals(type)) {
                return null;
            }
            mapped.add(new Mapped(old.id, old.storedName, former));
        }
        return new TableShape(next, partitioning, nextKeys, mapped, last);
    }

    TableShape withKeys(List<UniqueKey> others) {
        return new TableShape(schema, partitionColumns, others, columns, lastId);
    }

    int id(int ordinal) {
        return columns.get(ordinal).id;
    }

    BitSet keyColumns() {
        BitSet ordinals = new BitSet();
        keys.forEach(key -> key.ordinals().forEach(ordinals::set));
        return ordinals;
    }

    List<Integer> allOrdinals() {
        List<Integer> ordinals = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            ordinals.add(i);
        }
        return ordinals;
    }

    Schema project(List<Integer> ordinals) {
        List<Field> fields = new ArrayList<>();
        for (int ordinal : ordinals) {
            fields.add(schema.field(ordinal));
        }
        return new Schema(fields);
    }

    /** The columns, and then each row's id. */
    Schema schemaWithIds() {
        return ChangeBuilder.withIdColumn(schema);
    }

    /** Whether files may hold the values of a column that is gone. */
    boolean hasDroppedColumns() {
        return idsInUse < lastId;
    }

    private static int idsFor(DataType type) {
        int ids = 1;
        for (DataType child : type.children()) {
            ids += idsFor(child) - (type instanceof StructType ? 0 : 1);
        }
        return ids;
    }

    private TableMetadata describe() {
        Map<String, String> properties = new TreeMap<>();
        properties.put("delta.columnMapping.mode", "name");
        properties.put("delta.enableDeletionVectors", "true");
        // The database starts from its own last commit, however many others have followed.
        properties.put("delta.enableExpiredLogCleanup", "false");
        properties.put(MAX_ID, String.valueOf(lastId));
        List<DeltaField> fields = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            Mapped column = columns.get(i);
            Field stored = new Field(field.name(), storedTypes.get(i), field.nullable(), field.limit());
            DeltaField described = mapped(DeltaField.of(stored), column.storedName, new int[] {column.id});
            if (!column.formerTypes.isEmpty()) {
                properties.put("delta.enableTypeWidening", "true");
                described = described.with("delta.typeChanges", typeChanges(column.formerTypes, field.type()));
            }
            fields.add(described);
        }
        return new TableMetadata("", null, null, new DeltaType.Struct(fields), List.of(), properties, null);
    }

    private static List<JsonObject> typeChanges(List<String> former, DataType type) {
        List<JsonObject> changes = new ArrayList<>();
        for (int i = 0; i < former.size(); i++) {
            String next = i + 1 < former.size() ? former.get(i + 1) : type.typeName();
            changes.add(JsonObject.of("fromType", former.get(i), "toType", next));
        }
        return changes;
    }

    private static DeltaField mapped(DeltaField field, String storedName, int[] nextId) {
        long id = nextId[0]++;
        return new DeltaField(field.name(), mapped(field.type(), nextId), field.nullable(), field.metadata())
                .with(DeltaField.ID, id)
                .with(DeltaField.PHYSICAL_NAME, storedName);
    }

    private static DeltaType mapped(DeltaType type, int[] nextId) {
        if (type instanceof DeltaType.Struct struct) {
            List<DeltaField> fields = new ArrayList<>();
            for (DeltaField field : struct.fields()) {
                fields.add(mapped(field, field.name(), nextId));
            }
            return new DeltaType.Struct(fields);
        } else if (type instanceof DeltaType.ListOf list) {
            return new DeltaType.ListOf(mapped(list.element(), nextId), true);
        } else if (type instanceof DeltaType.MapOf map) {
            return new DeltaType.MapOf(mapped(map.key(), nextId), mapped(map.value(), nextId), true);
        }
        return type;
    }
}
