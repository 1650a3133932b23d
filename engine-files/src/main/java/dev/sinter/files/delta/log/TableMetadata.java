package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table's identity, columns and properties.
 *
 * @param partitionColumns by the names that queries use
 */
public record TableMetadata(
        String id,
        @Nullable String name,
        @Nullable String description,
        DeltaType.Struct schema,
        List<String> partitionColumns,
        Map<String, String> configuration,
        @Nullable Long createdTime)
        implements LogAction {
    static TableMetadata of(JsonObject fields) {
        JsonObject format = fields.object("format");
        String provider = format == null ? null : format.optionalText("provider");
        if (provider != null && !provider.equalsIgnoreCase("parquet")) {
            throw SinterException.unsupported("Delta tables whose files have the format `" + provider + "`");
        }
        String schema = fields.optionalText("schemaString");
        return new TableMetadata(
                fields.text("id"),
                fields.optionalText("name"),
                fields.optionalText("description"),
                schema == null ? new DeltaType.Struct(List.of()) : DeltaType.Struct.of(JsonObject.parse(schema)),
                fields.texts("partitionColumns"),
                fields.properties("configuration"),
                fields.optionalNumber("createdTime"));
    }

    @Override
    public String kind() {
        return "metaData";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of(
                "id", id,
                "name", name,
                "description", description,
                "format", JsonObject.of("provider", "parquet", "options", Map.of()),
                "schemaString", JsonObject.json(schema.tree()),
                "partitionColumns", partitionColumns,
                "configuration", configuration,
                "createdTime", createdTime);
    }

    /** A property, whose name may be in any case; or null. */
    public @Nullable String property(String key) {
        for (Map.Entry<String, String> entry : configuration.entrySet()) {
            if (entry.getKey().equalsIgnoreCase(key)) {
                return entry.getValue();
            }
        }
        return null;
    }

    public boolean isEnabled(String key) {
        return Boolean.parseBoolean(property(key));
    }

    /** How columns are found in data files: {@code none}, {@code name} or {@code id}. */
    public String columnMapping() {
        return Objects.requireNonNullElse(property("delta.columnMapping.mode"), "none")
                .toLowerCase(Locale.ROOT);
    }

    /** The name of a column or a nested field in data files, statistics and partition values. */
    public String physicalName(DeltaField field) {
        return !columnMapping().equals("none") && field.metadata().get(DeltaField.PHYSICAL_NAME) instanceof String text
                ? text
                : field.name();
    }

    /** The columns as queries see them, those of partitions in their places. */
    public Schema columns() {
        List<Field> columns = new ArrayList<>();
        for (DeltaField field : schema.fields()) {
            columns.add(field.toField());
        }
        return new Schema(columns);
    }

    /** The positions of the partition columns among all, outermost first. */
    public List<Integer> partitionOrdinals() {
        Schema columns = columns();
        List<Integer> ordinals = new ArrayList<>();
        for (String column : partitionColumns) {
            ordinals.add(columns.indexOf(column));
        }
        return ordinals;
    }
}
