package dev.sinter;

import org.jspecify.annotations.Nullable;

/** Makes rows for {@code createDataFrame}, as in {@code RowFactory.create(1L, "Oslo", null)}. */
public final class RowFactory {
    private RowFactory() {}

    /** A row without a schema. A bare {@code null} is one NULL. */
    public static Row create(@Nullable Object @Nullable ... values) {
        return new GenericRow(values == null ? new Object[1] : values);
    }
}
