package dev.sinter.types;

import dev.sinter.SinterException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The columns of a table or result, in order. */
public record Schema(List<Field> fields) implements Serializable {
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

    /** The position of the one column with exactly this name, or else of the one that has it in another case. */
    public int indexOf(String name) {
        int found = find(name, true);
        if (found < 0) {
            found = find(name, false);
        }
        if (found < 0) {
            throw new SinterException(
                            "42703",
                            "There is no column `" + name + "` in "
                                    + StructType.of(this).sql())
                    .named("UNRESOLVED_COLUMN.WITH_SUGGESTION");
        }
        return found;
    }

    private int find(String name, boolean exactly) {
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            if (exactly ? field(i).name().equals(name) : field(i).name().equalsIgnoreCase(name)) {
                if (found >= 0) {
                    throw new SinterException("42702", "Several columns are named `" + name + "`");
                }
                found = i;
            }
        }
        return found;
    }
}
