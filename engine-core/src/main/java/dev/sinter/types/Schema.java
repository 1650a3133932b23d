package dev.sinter.types;

import java.util.ArrayList;
import java.util.List;

/** The columns of a table or result, in order. */
public record Schema(List<Field> fields) {
    /** Copies the list. */
    public Schema {
        fields = List.copyOf(fields);
    }

    /** The number of columns. */
    public int size() {
        return fields.size();
    }

    /** The column at a position, counted from 0. */
    public Field field(int ordinal) {
        return fields.get(ordinal);
    }

    /** The columns' types, in order. */
    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(fields.size());
        for (Field field : fields) {
            types.add(field.type());
        }
        return types;
    }
}
