package dev.sinter.runtime.sort;

import dev.sinter.expression.SortOrder;
import dev.sinter.runtime.Operator;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.WideVector;
import java.util.List;

/** The sort keys of some batches: which columns, and how each orders. Immutable. */
public final class SortKeys {
    /** The bytes of a string that one prefix holds. Its last byte says how many there were, or 8 for more. */
    static final int PREFIX_BYTES = 7;

    private final int[] columns;
    private final List<SortOrder> order;

    /** For each key, all ones if it descends. */
    private final long[] flips;

    /** Each of {@code order} gives the direction of the column at the same place. */
    public SortKeys(int[] columns, List<SortOrder> order) {
        this.columns = columns;
        this.order = order;
        this.flips = new long[columns.length];
        for (int key = 0; key < flips.length; key++) {
            flips[key] = order.get(key).ascending() ? 0 : -1;
        }
    }

    /** The keys for an order by output columns of an operator. */
    public static SortKeys of(List<SortOrder> order, Operator input) {
        return new SortKeys(input.positionsOf(SortOrder.keysOf(order)), order);
    }

    public int count() {
        return columns.length;
    }

    public ColumnVector column(ColumnarBatch batch, int key) {
        return batch.columns[columns[key]];
    }

    SortOrder order(int key) {
        return order.get(key);
    }

    /** Compares two rows by the keys from {@code firstKey} on. */
    public int compare(ColumnarBatch left, int leftRow, ColumnarBatch right, int rightRow, int firstKey) {
        for (int key = firstKey; key < columns.length; key++) {
            ColumnVector a = left.columns[columns[key]];
            ColumnVector b = right.columns[columns[key]];
            boolean aNull = a.isNull(leftRow);
            boolean bNull = b.isNull(rightRow);
            if (aNull != bNull) {
                return aNull == order.get(key).nullsFirst() ? -1 : 1;
            }
            int sign = aNull ? 0 : a.compare(leftRow, b, rightRow);
            if (sign != 0) {
                return order.get(key).ascending() ? sign : -sign;
            }
        }
        return 0;
    }

    /** Whether two rows are equal in so many of the first keys. */
    boolean agree(ColumnarBatch batch, int left, int right, int count) {
        for (int key = 0; key < count; key++) {
            ColumnVector column = column(batch, key);
            boolean isNull = column.isNull(left);
            if (isNull != column.isNull(right) || (!isNull && column.compare(left, column, right) != 0)) {
                return false;
            }
        }
        return true;
    }

    /** For each row a long such that a row with a smaller one sorts earlier. Equal ones say nothing. */
    public void leadingPrefixes(ColumnarBatch batch, long[] prefixes) {
        ColumnVector column = column(batch, 0);
        long flip = flips[0];
        if (column instanceof LongVector longs) {
            flipped(longs.values, flip, prefixes, batch.size);
        } else if (column instanceof BytesVector strings) {
            ofStrings(strings, flip, prefixes, batch.size);
        } else {
            ofAny(column, flip, prefixes, batch.size);
        }
        if (column.nulls != null) {
            markNulls(column.nulls, prefixOfNull(0), prefixes, batch.size);
        }
    }

    private static void flipped(long[] values, long flip, long[] prefixes, int rows) {
        for (int row = 0; row < rows; row++) {
            prefixes[row] = values[row] ^ flip;
        }
    }

    private static void ofStrings(BytesVector strings, long flip, long[] prefixes, int rows) {
        for (int row = 0; row < rows; row++) {
            prefixes[row] = bytesPrefix(strings.data, strings.starts[row], strings.lengths[row]) ^ flip;
        }
    }

    private static void ofAny(ColumnVector column, long flip, long[] prefixes, int rows) {
        for (int row = 0; row < rows; row++) {
            prefixes[row] = prefix(column, row, 0) ^ flip;
        }
    }

    private static void markNulls(boolean[] nulls, long ofNull, long[] prefixes, int rows) {
        for (int row = 0; row < rows; row++) {
            prefixes[row] = nulls[row] ? ofNull : prefixes[row];
        }
    }

    private long prefixOfNull(int key) {
        return order(key).nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** As {@link #leadingPrefixes}, for one row, and for any key and depth. */
    long prefix(ColumnarBatch batch, int row, int key, int depth) {
        ColumnVector column = column(batch, key);
        return column.isNull(row) ? prefixOfNull(key) : prefix(column, row, depth) ^ flips[key];
    }

    /** Whether values that are not NULL, and for which {@link #prefix(ColumnarBatch, int, int, int)} gives this, are equal. */
    boolean isDecisive(ColumnarBatch batch, int key, long prefix, int depth) {
        return isDecisive(column(batch, key), prefix ^ flips[key], depth);
    }

    /** All ones if one prefix is less than another, and otherwise zero, without a branch. */
    public static long lessMask(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >> 63;
    }

    /** A long that orders values which are not NULL, and whose prefixes at all lower depths are equal. */
    static long prefix(ColumnVector column, int row, int depth) {
        if (column instanceof IntVector ints) {
            return ints.values[row];
        }
        if (column instanceof LongVector longs) {
            return longs.values[row];
        }
        if (column instanceof DoubleVector doubles) {
            return Ordering.sortableBits(doubles.values[row]);
        }
        if (column instanceof BytesVector strings) {
            int skipped = depth * PREFIX_BYTES;
            return bytesPrefix(strings.data, strings.starts[row] + skipped, strings.lengths[row] - skipped);
        }
        if (column instanceof WideVector wides) {
            long high = wides.highs[row];
            long low = wides.lows[row];
            if (depth > 0) {
                return depth == 1 ? high : low ^ Long.MIN_VALUE;
            }
            return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        if (column instanceof FloatVector floats) {
            return Ordering.sortableBits(floats.values[row]);
        }
        return column instanceof BooleanVector booleans && booleans.values[row] ? 1 : 0;
    }

    /** Whether values that share this prefix, at this depth, are equal. */
    static boolean isDecisive(ColumnVector column, long prefix, int depth) {
        if (column instanceof BytesVector) {
            return (prefix & 0xFF) <= PREFIX_BYTES;
        }
        if (column instanceof WideVector) {
            return depth == 2 || (depth == 0 && prefix != Long.MIN_VALUE && prefix != Long.MAX_VALUE);
        }
        return true;
    }

    static long bytesPrefix(byte[] bytes, int start, int length) {
        long leading = ShortBytes.leadingBytes(bytes, start, Math.min(length, PREFIX_BYTES));
        return (leading | Math.min(length, PREFIX_BYTES + 1)) ^ Long.MIN_VALUE;
    }
}
