package dev.sinter.types;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or result, or a field of a struct. A table refuses NULL in a column that is not {@code nullable},
 * and text longer than its {@code limit}.
 */
public record Field(
        String name,
        DataType type,
        boolean nullable,
        @Nullable TextLimit limit) implements Serializable {
    /** A column without a limit. */
    public Field(String name, DataType type, boolean nullable) {
        this(name, type, nullable, null);
    }

    /** A column that takes NULLs. */
    public Field(String name, DataType type) {
        this(name, type, true);
    }
}
