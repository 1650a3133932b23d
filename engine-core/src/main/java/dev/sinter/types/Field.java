package dev.sinter.types;

/** A column of a table or result. A table refuses NULL in a column that is not {@code nullable}. */
public record Field(String name, DataType type, boolean nullable) {
    /** A column that takes NULLs. */
    public Field(String name, DataType type) {
        this(name, type, true);
    }
}
