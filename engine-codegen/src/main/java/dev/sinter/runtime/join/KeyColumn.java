package dev.sinter.runtime.join;

import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One integer column of a build side's pages, with its bounds: what an index or a run-time filter is made from. */
public final class KeyColumn {
    private static final int PARALLEL_ROWS = 1 << 17;
    private static final int BLOOM_ROWS_PER_WORD = 4;

    /** Rows are gone through in slices of neighbouring ids, since the JIT compiles a short loop that is called often sooner. */
    static final int SLICE_BITS = 8;

    /** Some values of one slice, and their places in it. */
    static final class Selection {
        final long[] values = new long[1 << SLICE_BITS];
        final int[] rows = new int[1 << SLICE_BITS];
    }

    private final ColumnVector[] pages;
    private final MemoryBudget.Reservation memory;
    private final long[] pageMins;
    private final long[] pageMaxes;
    private long count;
    private boolean hasNull;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private long @Nullable [] bitmap;

    public KeyColumn(ColumnVector[] pages, MemoryBudget.Reservation memory, Workers workers) {
        this.pages = pages;
        this.memory = memory;
        pageMins = new long[pages.length];
        pageMaxes = new long[pages.length];
        int[] nulls = new int[pages.length];
        (pages.length > PARALLEL_ROWS / JoinIndex.PAGE_ROWS ? workers : Workers.SERIAL)
                .forEach(pages.length, page -> nulls[page] = measure(page));
        for (int page = 0; page < pages.length; page++) {
            count += pages[page].size - nulls[page];
            hasNull |= nulls[page] > 0;

            min = Math.min(min, pageMins[page]);
            max = Math.max(max, pageMaxes[page]);
        }
    }

    /** Finds a page's bounds, and returns its number of NULLs. */
    private int measure(int page) {
        pageMins[page] = Long.MAX_VALUE;
        pageMaxes[page] = Long.MIN_VALUE;
        int nulls = 0;
        for (int from = 0, size = pages[page].size; from < size; from += 1 << SLICE_BITS) {
            nulls += measure(page, from, Math.min(size, from + (1 << SLICE_BITS)));
        }
        return nulls;
    }

    private int measure(int page, int from, int to) {
        ColumnVector vector = pages[page];
        long least = pageMins[page];
        long greatest = pageMaxes[page];
        int nulls = 0;
        for (int row = from; row < to; row++) {
            if (vector.isNull(row)) {
                nulls++;
            } else {
                long value = valueAt(vector, row);
                least = value < least ? value : least;
                greatest = value > greatest ? value : greatest;
            }
        }
        pageMins[page] = least;
        pageMaxes[page] = greatest;
        return nulls;
    }

    static long valueAt(ColumnVector vector, int row) {
        return vector instanceof LongVector longs ? longs.values[row] : ((IntVector) vector).values[row];
    }

    /** The value in the row with an id. */
    long at(int id) {
        return valueAt(pages[id >>> JoinIndex.PAGE_BITS], id & (JoinIndex.PAGE_ROWS - 1));
    }

    ColumnVector[] vectors() {
        return pages;
    }

    boolean isOver(ColumnVector[] column) {
        return pages == column;
    }

    int pages() {
        return pages.length;
    }

    /** One more than the greatest row id. */
    int ids() {
        return pages.length == 0 ? 0 : ((pages.length - 1) << JoinIndex.PAGE_BITS) + pages[pages.length - 1].size;
    }

    /** The number of values that are not NULL. */
    long count() {
        return count;
    }

    boolean hasNull() {
        return hasNull;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    /** The number of integers from the least value to the greatest, exact unless it is huge. */
    double span() {
        return count == 0 ? 0 : max - min < 0 ? Double.MAX_VALUE : (double) (max - min) + 1;
    }

    int slices() {
        return (ids() + (1 << SLICE_BITS) - 1) >>> SLICE_BITS;
    }

    /** Selects a slice's values from {@code from} to {@code to} inclusive, and returns how many there are. */
    int select(int slice, long from, long to, Selection into) {
        int page = slice >>> (JoinIndex.PAGE_BITS - SLICE_BITS);
        if (from > to || pageMaxes[page] < from || pageMins[page] > to) {
            return 0;
        }
        ColumnVector vector = pages[page];
        long width = to - from;
        int selected = 0;
        int first = (slice << SLICE_BITS) & (JoinIndex.PAGE_ROWS - 1);
        for (int row = first, end = Math.min(vector.size, first + (1 << SLICE_BITS)); row < end; row++) {
            long value = valueAt(vector, row);
            into.values[selected] = value;
            into.rows[selected] = row - first;
            // The borrow of the unsigned width - (value - from), without a branch that would mispredict.
            long offset = value - from;
            long outside = ((~width & offset) | (~(width ^ offset) & (width - offset))) >>> 63;
            selected += vector.isNull(row) ? 0 : 1 - (int) outside;
        }
        return selected;
    }

    /** A bit for each integer of the span, which must be small. */
    long[] bitmap(QueryContext context) {
        if (bitmap != null) {
            return bitmap;
        }
        int length = (int) ((long) span() / 64) + 1;
        memory.grow(8L * length);
        long[] bits = new long[length];
        int parts = count < PARALLEL_ROWS ? 1 : Math.min(8, context.workers().threads());
        context.workers().forEach(parts, part -> {
            long first = 64 * ((long) length * part / parts);
            long last = Math.min(max - min, 64 * ((long) length * (part + 1) / parts) - 1);
            Selection selection = new Selection();
            for (int slice = 0, slices = slices(); first <= last && slice < slices; slice++) {
                context.cancellation().check();
                setBits(bits, selection.values, select(slice, min + first, min + last, selection));
            }
        });
        bitmap = bits;
        return bits;
    }

    private void setBits(long[] bits, long[] values, int size) {
        for (int i = 0; i < size; i++) {
            int offset = (int) (values[i] - min);
            bits[offset >>> 6] |= 1L << offset;
        }
    }

    /** A filter that keeps every value of this column, for a column at any ordinal; or null if there is no room. */
    @Nullable
    public IntFunction<ScanFilter> filter(QueryContext context) {
        if (count == 0) {
            return ordinal -> new ScanFilter.IntegerRange(ordinal, 1, 0);
        }
        if (span() <= Math.min(1 << 30, 256.0 * count + (1 << 23)) && hasRoomForBitmap()) {
            long[] bits = bitmap(context);
            return ordinal -> new ScanFilter.Bitmap(ordinal, min, max, bits);
        }
        int length = (int) Math.min(1 << 24, 2 * Long.highestOneBit(count / BLOOM_ROWS_PER_WORD + 8));
        if (!memory.tryGrow(8L * length)) {
            return null;
        }
        long[] bloom = new long[length];
        Selection selection = new Selection();
        for (int slice = 0, slices = slices(); slice < slices; slice++) {
            context.cancellation().check();
            setBloomBits(bloom, selection.values, select(slice, min, max, selection));
        }
        return ordinal -> new ScanFilter.Bloom(ordinal, min, max, bloom);
    }

    private boolean hasRoomForBitmap() {
        long bytes = bitmap == null ? (long) span() / 8 : 0;
        boolean room = memory.tryGrow(bytes);
        memory.grow(room ? -bytes : 0);
        return room;
    }

    private static void setBloomBits(long[] bloom, long[] values, int size) {
        for (int i = 0; i < size; i++) {
            bloom[ScanFilter.Bloom.word(values[i], bloom.length)] |= ScanFilter.Bloom.mask(values[i]);
        }
    }
}
