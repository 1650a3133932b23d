package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.types.Field;
import dev.sinter.types.TextLimit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column or a nested field as the log declares it. Its metadata holds its comment, mapping, invariant and the like. */
public record DeltaField(String name, DeltaType type, boolean nullable, JsonObject metadata) {
    public static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    public static final String ID = "delta.columnMapping.id";

    /** Where Spark notes that a string is {@code char(n)} or {@code varchar(n)}. */
    public static final String DECLARED_TEXT = "__CHAR_VARCHAR_TYPE_STRING";

    /** Marks a field whose type holds one of Spark's user-defined types, of which only the stored form is kept. */
    public static final String USER_DEFINED = "sinter.userDefinedType";

    private static final Pattern LIMITED = Pattern.compile("(var)?char\\((\\d{1,9})\\)");

    static DeltaField of(JsonObject tree) {
        DeltaField field = new DeltaField(
                tree.text("name"),
                DeltaType.parse(tree.get("type")),
                tree.flag("nullable", true),
                Objects.requireNonNullElse(tree.object("metadata"), JsonObject.of()));
        return isUserDefined(tree.get("type")) ? field.with(USER_DEFINED, true) : field;
    }

    private static boolean isUserDefined(@Nullable Object type) {
        return type instanceof Map<?, ?> parts
                && ("udt".equals(parts.get("type")) || parts.values().stream().anyMatch(DeltaField::isUserDefined));
    }

    /** A column without any mapping. */
    public static DeltaField of(Field field) {
        TextLimit limit = field.limit();
        return new DeltaField(
                field.name(),
                DeltaType.of(field.type()),
                field.nullable(),
                JsonObject.of(DECLARED_TEXT, limit == null ? null : limit.sql()));
    }

    /** A copy with one entry of the metadata set, or removed if the value is null. */
    public DeltaField with(String key, @Nullable Object value) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>(metadata.members());
        entries.compute(key, (same, old) -> value);
        return new DeltaField(name, type, nullable, new JsonObject(entries));
    }

    /** Its id in Parquet files under column mapping, or -1. */
    public int id() {
        return metadata.get(ID) instanceof Long id ? id.intValue() : -1;
    }

    public Field toField() {
        if (metadata.get("__COLLATIONS") instanceof Map<?, ?> collations && !collations.isEmpty()) {
            throw SinterException.unsupported("the collation of `" + name + "` in a Delta table");
        }
        Object declared = metadata.get(DECLARED_TEXT);
        Matcher text = LIMITED.matcher(
                declared instanceof String spelled ? spelled : type instanceof DeltaType.Flat flat ? flat.name() : "");
        TextLimit limit = text.matches() ? new TextLimit(Integer.parseInt(text.group(2)), text.group(1) == null) : null;
        return new Field(name, type.toType(), nullable, limit);
    }

    JsonObject tree() {
        return JsonObject.of("name", name, "type", type.tree(), "nullable", nullable, "metadata", metadata);
    }
}
