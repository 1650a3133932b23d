package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type as the log declares it. Unlike a {@link DataType} it keeps all that a writer must hand on unchanged. */
public sealed interface DeltaType {
    /** The type as queries see it. */
    DataType toType();

    /** The type as a value of a {@link JsonObject}. */
    Object tree();

    /** A type in which everything may be NULL. */
    static DeltaType of(DataType type) {
        if (type instanceof StructType struct) {
            return Struct.of(new Schema(struct.fieldList()));
        } else if (type instanceof ArrayType array) {
            return new ListOf(of(array.element()), true);
        } else if (type instanceof MapType map) {
            return new MapOf(of(map.key()), of(map.value()), true);
        }
        return new Flat(type.typeName());
    }

    static DeltaType parse(@Nullable Object tree) {
        if (tree instanceof String name) {
            return new Flat(name);
        }
        JsonObject type = JsonObject.from(tree);
        return switch (type.text("type")) {
            case "struct" -> Struct.of(type);
            case "array" -> new ListOf(parse(type.get("elementType")), type.flag("containsNull", true));
            case "map" ->
                new MapOf(
                        parse(type.get("keyType")), parse(type.get("valueType")), type.flag("valueContainsNull", true));
            case "udt" -> parse(type.get("sqlType"));
            default -> throw SinterException.unsupported("the type `" + type.text("type") + "` in a Delta table");
        };
    }

    /** A type without parts, such as {@code long} or {@code decimal(10,2)}. */
    record Flat(String name) implements DeltaType {
        private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");

        @Override
        public DataType toType() {
            for (AtomicType type : AtomicType.values()) {
                if (type.typeName().equals(name)) {
                    return type;
                }
            }
            Matcher decimal = DECIMAL.matcher(name);
            if (decimal.matches()) {
                return new DecimalType(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
            } else if (name.matches("(var)?char\\(\\d+\\)")) {
                return AtomicType.STRING;
            } else if (name.matches("interval [a-z ]+|time\\(\\d\\)")) {
                return DataType.fromDDL(name);
            }
            throw SinterException.unsupported("the type `" + name + "` in a Delta table");
        }

        @Override
        public Object tree() {
            return name;
        }
    }

    /** A struct, or a table's columns. */
    record Struct(List<DeltaField> fields) implements DeltaType {
        public static Struct of(Schema columns) {
            List<DeltaField> fields = new ArrayList<>();
            for (Field column : columns.fields()) {
                fields.add(DeltaField.of(column));
            }
            return new Struct(fields);
        }

        static Struct of(JsonObject tree) {
            List<DeltaField> fields = new ArrayList<>();
            for (Object field : tree.list("fields")) {
                fields.add(DeltaField.of(JsonObject.from(field)));
            }
            return new Struct(fields);
        }

        @Override
        public DataType toType() {
            List<Field> parts = new ArrayList<>();
            for (DeltaField field : fields) {
                parts.add(field.toField());
            }
            return new StructType(parts);
        }

        @Override
        public Object tree() {
            return JsonObject.of(
                    "type",
                    "struct",
                    "fields",
                    fields.stream().map(DeltaField::tree).toList());
        }
    }

    /** An array. */
    record ListOf(DeltaType element, boolean containsNull) implements DeltaType {
        @Override
        public DataType toType() {
            return new ArrayType(element.toType());
        }

        @Override
        public Object tree() {
            return JsonObject.of("type", "array", "elementType", element.tree(), "containsNull", containsNull);
        }
    }

    /** A map. */
    record MapOf(DeltaType key, DeltaType value, boolean valueContainsNull) implements DeltaType {
        @Override
        public DataType toType() {
            return new MapType(key.toType(), value.toType());
        }

        @Override
        public Object tree() {
            return JsonObject.of(
                    "type",
                    "map",
                    "keyType",
                    key.tree(),
                    "valueType",
                    value.tree(),
                    "valueContainsNull",
                    valueContainsNull);
        }
    }
}
