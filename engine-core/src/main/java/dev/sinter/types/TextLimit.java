package dev.sinter.types;

/**
 * The length of a {@code varchar(n)} column, or of a {@code char(n)} column, which is padded. Its values are strings.
 */
public record TextLimit(int length, boolean padded) {
    /** The type as it is declared. */
    public String sql() {
        return (padded ? "char(" : "varchar(") + length + ")";
    }
}
