package dev.sinter;

/**
 * Starts a {@link WindowSpec}.
 *
 * <pre>{@code
 * sum("amount").over(Window.partitionBy("city").orderBy("day").rowsBetween(-2, Window.currentRow()));
 * }</pre>
 */
public final class Window {
    private Window() {}

    public static WindowSpec partitionBy(String first, String... rest) {
        return WindowSpec.ALL_ROWS.partitionBy(first, rest);
    }

    public static WindowSpec partitionBy(Column... keys) {
        return WindowSpec.ALL_ROWS.partitionBy(keys);
    }

    public static WindowSpec orderBy(String first, String... rest) {
        return WindowSpec.ALL_ROWS.orderBy(first, rest);
    }

    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.ALL_ROWS.orderBy(keys);
    }

    public static WindowSpec rowsBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rowsBetween(start, end);
    }

    public static WindowSpec rangeBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rangeBetween(start, end);
    }

    /** The bound at the partition's first row. */
    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    /** The bound at the partition's last row. */
    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    public static long currentRow() {
        return 0;
    }
}
