package dev.sinter;

import dev.sinter.types.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row without a schema, as {@link RowFactory} makes them. */
@SuppressWarnings("serial")
public sealed class GenericRow extends Row permits GenericRowWithSchema {
    /** Copies the array. */
    public GenericRow(@Nullable Object[] values) {
        this(null, values);
    }

    GenericRow(@Nullable Schema schema, @Nullable Object[] values) {
        super(schema, Arrays.copyOf(values, values.length, Object[].class));
    }

    /** The values, in a new array. */
    public @Nullable Object[] values() {
        @Nullable Object[] copy = new Object[size()];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = get(i);
        }
        return copy;
    }
}
