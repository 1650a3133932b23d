package dev.sinter.table;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a struct that a query reads, by position, each with a selection of its own. The selection of an array is
 * that of its elements, and of a map that of its values.
 *
 * @param all whether the value is used as a whole, and then {@code fields} is empty
 */
public record FieldSelection(boolean all, Map<Integer, FieldSelection> fields) {
    public static final FieldSelection ALL = new FieldSelection(true, Map.of());

    /** No field, though it still matters whether the struct is NULL. */
    public static final FieldSelection NONE = new FieldSelection(false, Map.of());

    public static FieldSelection of(int ordinal, FieldSelection field) {
        return new FieldSelection(false, Map.of(ordinal, field));
    }

    /** What is read of a field, or null if nothing is. */
    public @Nullable FieldSelection field(int ordinal) {
        return all ? ALL : fields.get(ordinal);
    }

    public FieldSelection union(FieldSelection other) {
        if (all || other.all) {
            return ALL;
        }
        Map<Integer, FieldSelection> both = new HashMap<>(fields);
        other.fields.forEach((ordinal, field) -> both.merge(ordinal, field, FieldSelection::union));
        return new FieldSelection(false, both);
    }
}
