package dev.sinter.types;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Named fields in order, any of which may be NULL. Names may repeat. */
public record StructType(List<Field> fields) implements DataType {
    /** Copies the list, and makes every field nullable, so that types which print alike are equal. */
    public StructType {
        List<Field> nullable = new ArrayList<>(fields.size());
        for (Field field : fields) {
            nullable.add(new Field(field.name(), field.type()));
        }
        fields = List.copyOf(nullable);
    }

    /** A struct of these fields. */
    public static StructType of(Field... fields) {
        return new StructType(List.of(fields));
    }

    /** The number of fields. */
    public int size() {
        return fields.size();
    }

    /** The field at a position, counted from 0. */
    public Field field(int ordinal) {
        return fields.get(ordinal);
    }

    @Override
    public List<DataType> children() {
        return new Schema(fields).types();
    }

    @Override
    public Layout layout() {
        return Layout.NESTED;
    }

    @Override
    public String sql() {
        StringJoiner text = new StringJoiner(",", "struct<", ">");
        for (Field field : fields) {
            text.add(field.name() + ":" + field.type().sql());
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return sql();
    }
}
