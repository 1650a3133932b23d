package dev.sinter.runtime.window;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.Arrays;

/**
 * One worker's memory of the best rows of some partitions, each as the prefix of its first sort key. A row whose prefix is
 * greater than all of a full set ranks below the limit. A partition has one possible entry, which goes to the first to come:
 * most often a large one, where there is most to drop.
 *
 * <p>With a limit of one, even a small partition has rows to drop. The table then grows with the partitions, each of which
 * may also have the entry after its own.
 */
public final class PartitionThresholds {
    /** A table that does not fit the second-level cache costs more than the rows that it drops. */
    private static final int MAX_LONGS = 1 << 16;

    private static final int MAX_GROWN_LONGS = 1 << 21;

    /** The rows in one trial of whether enough are dropped. */
    private static final int TRIAL_ROWS = 1 << 18;

    /** Every long of an entry that no partition has. */
    private static final long FREE = Long.MAX_VALUE;

    private static final long NULL_KEY = Long.MIN_VALUE;

    /** The prefix of a row that passes without being remembered. */
    private static final long EXEMPT = Long.MIN_VALUE;

    private final int[] keyColumns;
    private final SortKeys order;
    private final boolean dense;
    private final int stride;
    private final int maxEntries;
    private final MemoryBudget.Reservation memory;

    /** Each entry is a partition's keys, and then its prefixes from the worst to the best. */
    private long[] table = {};

    private long[][] keys = {};
    private long[] prefixes = {};

    /** For each row of the batch, zero if its entry had its keys when the batch came. */
    private long[] mismatches = {};

    private int[] entries = {};
    private int[] selection = {};
    private int entryCount;
    private int taken;
    private int takenBeforeTrial;
    private boolean grown;
    private long seen;
    private long kept;
    private boolean pays;

    public PartitionThresholds(int[] keyColumns, SortKeys order, int limit, boolean dense, QueryContext context) {
        this.keyColumns = keyColumns;
        this.order = order;
        this.dense = dense;
        this.stride = keyColumns.length + limit;
        long affordable = context.memory().limit() / 256 / context.workers().threads();
        this.entryCount = (int) (Math.min(MAX_LONGS, affordable) / stride);
        this.maxEntries = limit == 1 ? (int) (Math.min(MAX_GROWN_LONGS, affordable) / stride) : entryCount;

        this.memory = context.memory().reservation("a window's best rows");
        this.pays = entryCount > 0;
    }

    /** Whether it is still worth asking. Without the memory for its table it is not. */
    public boolean pays() {
        if (pays && table.length == 0) {
            pays = memory.tryResize(8L * entryCount * stride);
        }
        return pays;
    }

    /** Finds the rows that may be within the limit, and returns how many places of {@link #selection()} they take. */
    public int select(ColumnarBatch batch) {
        if (3 * taken > entryCount && entryCount < maxEntries) {
            grow();
        }
        load(batch);
        int count = selectLoaded(batch.size);
        seen += batch.size;
        kept += count;
        if (seen >= TRIAL_ROWS) {
            // A partition's first row is always kept, which says nothing against a table that has room for more.
            long firsts = grown ? taken - takenBeforeTrial : 0;
            if (kept - firsts >= (seen - firsts) / 5 * 4) {
                release();
            }
            takenBeforeTrial = taken;
            seen = 0;
            kept = 0;
        }
        return count;
    }

    public int[] selection() {
        return selection;
    }

    public void release() {
        pays = false;
        table = new long[0];
        memory.release();
    }

    private void grow() {
        int count = (int) Math.min(maxEntries, 4L * entryCount);
        if (!memory.tryResize(8L * ((long) count + entryCount) * stride)) {
            return;
        }
        long[] old = table;
        entryCount = count;
        grown = true;
        table = freeTable();
        for (int entry = 0; entry < old.length; entry += stride) {
            if (old[entry] != FREE) {
                move(old, entry);
            }
        }
        memory.resize(8L * count * stride);
    }

    private void move(long[] old, int from) {
        int hash = 0;
        for (int key = 0; key < keyColumns.length; key++) {
            hash = hash(hash, old[from + key]);
        }
        int entry = entryOf(hash);
        entry += table[entry] == FREE ? 0 : stride;
        System.arraycopy(old, from, table, entry, stride);
    }

    private long[] freeTable() {
        long[] free = new long[(entryCount + 1) * stride];
        Arrays.fill(free, FREE);
        return free;
    }

    private void load(ColumnarBatch batch) {
        int size = batch.size;
        if (table.length == 0) {
            table = freeTable();
        }

        if (prefixes.length < size) {
            prefixes = new long[size];
            mismatches = new long[size];
            entries = new int[size];
            selection = new int[size];
            keys = new long[keyColumns.length][size];
        }
        order.leadingPrefixes(batch, prefixes);
        Arrays.fill(entries, 0, size, 0);

        for (int key = 0; key < keys.length; key++) {
            loadKey(batch.columns[keyColumns[key]], keys[key], size);
            hashKey(keys[key], size);
        }
        locate(size);
        match(size);
        if (grown) {
            stepPastOthers(size);
            match(size);
        }
    }

    private void locate(int size) {
        for (int row = 0; row < size; row++) {
            entries[row] = entryOf(entries[row]);
        }
    }

    private int entryOf(int hash) {
        return (int) ((Integer.toUnsignedLong(hash) * entryCount) >>> 32) * stride;
    }

    private void match(int size) {
        Arrays.fill(mismatches, 0, size, 0);
        for (int key = 0; key < keys.length; key++) {
            matchKey(key, size);
        }
    }

    private void stepPastOthers(int size) {
        for (int row = 0; row < size; row++) {
            long usable = zeroMask(mismatches[row]) | zeroMask(table[entries[row]] ^ FREE);
            entries[row] += stride & ~(int) usable;
        }
    }

    private void loadKey(ColumnVector column, long[] values, int size) {
        for (int row = 0; row < size; row++) {
            long value = column instanceof IntVector ints ? ints.values[row] : ((LongVector) column).values[row];
            values[row] = value;
            if (value == NULL_KEY || value == FREE) {
                prefixes[row] = EXEMPT;
            }
        }
        boolean[] nulls = column.nulls;
        for (int row = 0; nulls != null && row < size; row++) {
            values[row] = nulls[row] ? NULL_KEY : values[row];
        }
    }

    private void hashKey(long[] values, int size) {
        for (int row = 0; row < size; row++) {
            entries[row] = hash(entries[row], values[row]);
        }
    }

    private static int hash(int before, long value) {
        long sum = before + value;
        return (int) (((sum ^ (sum >>> 31)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private void matchKey(int key, int size) {
        long[] values = keys[key];
        for (int row = 0; row < size; row++) {
            mismatches[row] |= table[entries[row] + key] ^ values[row];
        }
    }

    /** Whether a row is dropped cannot be predicted, so only the rare change of an entry takes a branch. */
    private int selectLoaded(int size) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            int entry = entries[row];
            long prefix = prefixes[row];
            long worst = table[entry + keys.length];
            long own = zeroMask(mismatches[row]);
            if (((own | zeroMask(table[entry] ^ FREE)) & SortKeys.lessMask(prefix, worst)) != 0) {
                remember(row, entry);
            }
            selection[count] = row;
            count += 1 + (int) (own & SortKeys.lessMask(worst, prefix));
        }
        return count;
    }

    private static long zeroMask(long value) {
        return ~(value | -value) >> 63;
    }

    private void remember(int row, int entry) {
        long prefix = prefixes[row];
        if (prefix == EXEMPT) {
            return;
        }
        taken += table[entry] == FREE ? 1 : 0;
        for (int key = 0; key < keys.length; key++) {
            table[entry + key] = keys[key][row];
        }
        int place = entry + keys.length;
        int best = entry + stride - 1;
        for (int i = place; dense && i <= best && table[i] >= prefix; i++) {
            if (table[i] == prefix) {
                return;
            }
        }
        for (; place < best && table[place + 1] > prefix; place++) {
            table[place] = table[place + 1];
        }
        table[place] = prefix;
    }
}
