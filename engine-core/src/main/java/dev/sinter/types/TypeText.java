package dev.sinter.types;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Types as DDL and as the tree of {@code printSchema}. */
final class TypeText {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*");

    private TypeText() {}

    static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }

    static String ddl(DataType type) {
        if (type.layout() != Layout.NESTED) {
            return type.sql().toUpperCase(Locale.ROOT);
        }
        StringJoiner text = new StringJoiner(", ", typeName(type).toUpperCase(Locale.ROOT) + "<", ">");
        List<DataType> children = type.children();
        for (int i = 0; i < children.size(); i++) {
            String label =
                    type instanceof StructType struct ? name(struct.field(i).name()) + ": " : "";
            text.add(
                    label + ddl(children.get(i)) + (type instanceof StructType struct ? comment(struct.apply(i)) : ""));
        }
        return text.toString();
    }

    /** A field's COMMENT clause with the space before it, or nothing. */
    static String comment(StructField field) {
        String comment = field.getComment().orElse(null);
        return comment == null
                ? ""
                : " COMMENT '" + comment.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    static String typeName(DataType type) {
        if (type instanceof AtomicType atomic) {
            return switch (atomic) {
                case BYTE -> "byte";
                case SHORT -> "short";
                case INT -> "integer";
                case LONG -> "long";
                default -> type.sql();
            };
        }
        if (type instanceof StructType) {
            return "struct";
        }
        return type instanceof ArrayType ? "array" : type instanceof MapType ? "map" : type.sql();
    }

    static String tree(StructType schema, int levels) {
        StringBuilder text = new StringBuilder("root\n");
        branches(text, schema, " |", levels);
        return text.toString();
    }

    private static void branches(StringBuilder text, DataType type, String indent, int levels) {
        if (levels == 0) {
            return;
        }
        if (type instanceof StructType struct) {
            for (Field field : struct.toSchema().fields()) {
                branch(text, field.name(), field.type(), " (nullable = " + field.nullable() + ")", indent, levels);
            }
        } else if (type instanceof ArrayType array) {
            branch(text, "element", array.element(), " (containsNull = " + array.containsNull() + ")", indent, levels);
        } else if (type instanceof MapType map) {
            branch(text, "key", map.key(), "", indent, levels);
            branch(
                    text,
                    "value",
                    map.value(),
                    " (valueContainsNull = " + map.valueContainsNull() + ")",
                    indent,
                    levels);
        }
    }

    private static void branch(StringBuilder text, String name, DataType type, String note, String indent, int levels) {
        text.append(indent + "-- " + name + ": " + typeName(type) + note + "\n");
        branches(text, type, indent + "    |", levels - 1);
    }
}
