package dev.sinter.types;

import java.io.Serializable;

/**
 * The length of a {@code varchar(n)} column, or of a {@code char(n)} column, which is padded. Its values are strings.
 */
public record TextLimit(int length, boolean padded) implements Serializable {
    /** The type as it is declared. */
    public String sql() {
        return (padded ? "char(" : "varchar(") + length + ")";
    }
}
