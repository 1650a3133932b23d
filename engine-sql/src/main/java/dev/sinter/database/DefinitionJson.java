package dev.sinter.database;

import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Columns, and what was declared of tables and schemas, as the stored catalog has them. */
final class DefinitionJson {
    private DefinitionJson() {}

    /** A list, or null for an empty one, which is then left out. */
    static <T> @Nullable List<?> list(Collection<T> elements, Function<T, ?> json) {
        return elements.isEmpty() ? null : elements.stream().map(json).toList();
    }

    static <T> List<T> each(JsonObject owner, String member, Function<JsonObject, T> read) {
        return owner.list(member).stream().map(JsonObject::from).map(read).toList();
    }

    private static @Nullable Map<String, String> map(Map<String, String> entries) {
        return entries.isEmpty() ? null : new TreeMap<>(entries);
    }

    static @Nullable List<?> of(Schema columns) {
        return list(columns.fields(), column -> {
            TextLimit limit = column.limit();
            return JsonObject.of(
                    "name", column.name(),
                    "type", column.type().ddl(),
                    "nullable", column.nullable(),
                    "length", limit == null ? null : limit.length(),
                    "padded", limit == null ? null : limit.padded());
        });
    }

    static Schema columns(JsonObject owner) {
        return new Schema(each(owner, "columns", column -> {
            Long length = column.optionalNumber("length");
            return new Field(
                    column.text("name"),
                    DataType.fromDDL(column.text("type")),
                    column.flag("nullable", true),
                    length == null ? null : new TextLimit(length.intValue(), column.flag("padded", false)));
        }));
    }

    static JsonObject of(SchemaDefinition schema) {
        return JsonObject.of(
                "name", schema.name(),
                "comment", schema.comment(),
                "location", schema.location(),
                "properties", map(schema.properties()));
    }

    static SchemaDefinition schema(JsonObject json) {
        return new SchemaDefinition(
                json.text("name"),
                json.optionalText("comment"),
                json.optionalText("location"),
                json.properties("properties"));
    }

    static JsonObject of(TableDefinition table) {
        TableStorage storage = table.storage();
        TableStorage.HiveClasses hive = storage.hive();
        TableLayout layout = table.layout();
        TableLayout.Buckets buckets = layout.buckets();
        return JsonObject.of(
                "provider", storage.provider(),
                "providerAsWritten", storage.spelling(),
                "options", map(storage.options()),
                "location", storage.location(),
                "managed", storage.managed() ? true : null,
                "hiveClasses", hive == null ? null : List.of(hive.serde(), hive.inputFormat(), hive.outputFormat()),
                "partitioning", list(layout.partitioning(), DefinitionJson::of),
                "buckets", buckets == null ? null : of(buckets),
                "clustering", list(layout.clustering(), column -> column),
                "skew", layout.skew(),
                "columnComments", list(table.notes().comments().entrySet(), DefinitionJson::comment),
                "defaults", map(table.notes().defaults()),
                "comment", table.comment(),
                "properties", map(table.properties()),
                "constraints", list(table.constraints(), DefinitionJson::of),
                "partitions", list(table.partitions(), DefinitionJson::of),
                "viewText", table.viewText(),
                "created", table.created() == null ? null : table.created().toString());
    }

    private static JsonObject of(TableLayout.PartitionField field) {
        return JsonObject.of(
                "transform", field.transform(), "constants", field.constants(), "columns", field.columns());
    }

    private static JsonObject of(TableLayout.Buckets buckets) {
        return JsonObject.of("count", buckets.count(), "columns", buckets.columns(), "sortedBy", buckets.sortColumns());
    }

    private static JsonObject comment(Map.Entry<List<String>, String> comment) {
        return JsonObject.of("path", comment.getKey(), "text", comment.getValue());
    }

    private static JsonObject of(TableDefinition.Constraint constraint) {
        return JsonObject.of("name", constraint.name(), "sql", constraint.sql());
    }

    private static JsonObject of(TableDefinition.Partition partition) {
        return JsonObject.of("values", partition.values(), "location", partition.location());
    }

    static TableDefinition definition(JsonObject owner) {
        JsonObject json = JsonObject.from(owner.get("definition"));
        Map<List<String>, String> comments = new HashMap<>();
        each(json, "columnComments", note -> note).forEach(note -> comments.put(note.texts("path"), note.text("text")));
        String created = json.optionalText("created");
        return new TableDefinition(
                storage(json),
                layout(json),
                new ColumnNotes(comments, json.properties("defaults")),
                json.optionalText("comment"),
                json.properties("properties"),
                each(json, "constraints", DefinitionJson::constraint),
                each(json, "partitions", DefinitionJson::partition),
                json.optionalText("viewText"),
                created == null ? null : Instant.parse(created));
    }

    private static TableStorage storage(JsonObject json) {
        List<String> hive = json.texts("hiveClasses");
        return new TableStorage(
                json.optionalText("provider"),
                json.properties("options"),
                json.optionalText("location"),
                hive.isEmpty() ? null : new TableStorage.HiveClasses(hive.get(0), hive.get(1), hive.get(2)),
                json.optionalText("providerAsWritten"),
                json.flag("managed", false));
    }

    private static TableLayout layout(JsonObject json) {
        JsonObject buckets = json.object("buckets");
        return new TableLayout(
                each(
                        json,
                        "partitioning",
                        field -> new TableLayout.PartitionField(
                                field.optionalText("transform"), field.texts("constants"), field.texts("columns"))),
                buckets == null
                        ? null
                        : new TableLayout.Buckets(
                                (int) buckets.number("count"), buckets.texts("columns"), buckets.texts("sortedBy")),
                json.texts("clustering"),
                json.optionalText("skew"));
    }

    private static TableDefinition.Constraint constraint(JsonObject json) {
        return new TableDefinition.Constraint(json.optionalText("name"), json.text("sql"));
    }

    private static TableDefinition.Partition partition(JsonObject json) {
        List<@Nullable String> values = new ArrayList<>();
        json.list("values").forEach(value -> values.add((String) value));
        return new TableDefinition.Partition(Collections.unmodifiableList(values), json.optionalText("location"));
    }
}
