package dev.sinter.files.delta.write;

import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Actions as the rows of a checkpoint, which has a column for each kind. */
final class CheckpointRows {
    private static final DataType TEXT = AtomicType.STRING;
    private static final DataType INT = AtomicType.INT;
    private static final DataType LONG = AtomicType.LONG;
    private static final DataType FLAG = AtomicType.BOOLEAN;
    private static final DataType TEXTS = new ArrayType(TEXT);
    private static final DataType MAP = new MapType(TEXT, TEXT);

    private CheckpointRows() {}

    /** @param second whether the checkpoint is of the second version, which describes itself */
    static Schema schema(boolean second) {
        StructType vector = new StructType()
                .add("storageType", TEXT)
                .add("pathOrInlineDv", TEXT)
                .add("offset", INT)
                .add("sizeInBytes", INT)
                .add("cardinality", LONG);
        StructType file = new StructType()
                .add("path", TEXT)
                .add("partitionValues", MAP)
                .add("size", LONG)
                .add("dataChange", FLAG)
                .add("deletionVector", vector)
                .add("baseRowId", LONG)
                .add("defaultRowCommitVersion", LONG);
        StructType added = file.add("modificationTime", LONG)
                .add("tags", MAP)
                .add("stats", TEXT)
                .add("clusteringProvider", TEXT);
        StructType metadata = new StructType()
                .add("id", TEXT)
                .add("name", TEXT)
                .add("description", TEXT)
                .add("format", new StructType().add("provider", TEXT).add("options", MAP))
                .add("schemaString", TEXT)
                .add("partitionColumns", TEXTS)
                .add("configuration", MAP)
                .add("createdTime", LONG);
        StructType protocol = new StructType()
                .add("minReaderVersion", INT)
                .add("minWriterVersion", INT)
                .add("readerFeatures", TEXTS)
                .add("writerFeatures", TEXTS);
        StructType transaction =
                new StructType().add("appId", TEXT).add("version", LONG).add("lastUpdated", LONG);
        StructType domain =
                new StructType().add("domain", TEXT).add("configuration", TEXT).add("removed", FLAG);
        List<Field> columns = new ArrayList<>(List.of(
                new Field("txn", transaction),
                new Field("add", added),
                new Field("remove", file.add("deletionTimestamp", LONG).add("extendedFileMetadata", FLAG)),
                new Field("metaData", metadata),
                new Field("protocol", protocol),
                new Field("domainMetadata", domain)));
        if (second) {
            StructType sidecar = new StructType()
                    .add("path", TEXT)
                    .add("sizeInBytes", LONG)
                    .add("modificationTime", LONG)
                    .add("tags", MAP);
            columns.add(new Field(
                    "checkpointMetadata", new StructType().add("version", LONG).add("tags", MAP)));
            columns.add(new Field("sidecar", sidecar));
        }
        return new Schema(columns);
    }

    static void append(LogAction action, Schema schema, ColumnarBatch batch) {
        Value holder = new Value();
        for (int i = 0; i < schema.size(); i++) {
            boolean own = schema.field(i).name().equals(action.kind());
            append(own ? action.fields().members() : null, batch.columns[i], holder);
        }
        batch.size++;
    }

    private static void append(@Nullable Object value, ColumnVector vector, Value holder) {
        if (value == null) {
            vector.appendNull();
        } else if (vector instanceof StructVector struct) {
            JsonObject members = JsonObject.from(value);
            for (int i = 0; i < struct.fields.length; i++) {
                append(members.get(((StructType) vector.type).field(i).name()), struct.fields[i], holder);
            }
            struct.appendStruct();
        } else if (vector instanceof NestedVector nested) {
            int start = nested.children[0].size;
            if (value instanceof Map<?, ?> entries) {
                entries.forEach((key, entry) -> {
                    append(key, nested.children[0], holder);
                    append(entry, nested.children[1], holder);
                });
            } else {
                ((List<?>) value).forEach(element -> append(element, nested.children[0], holder));
            }
            nested.appendSince(start);
        } else if (value instanceof Boolean flag) {
            vector.append(holder.setBoolean(flag));
        } else {
            vector.append(value instanceof Long number ? holder.setLong(number) : holder.setString(value.toString()));
        }
    }
}
