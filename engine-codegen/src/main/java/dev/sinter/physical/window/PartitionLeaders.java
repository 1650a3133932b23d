package dev.sinter.physical.window;

import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.physical.sort.SortKeys;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.Arrays;

/**
 * One worker's memory of the best rows of the partitions that it has seen, each as the prefix of its first sort key. A row
 * whose prefix is greater than all of a full set ranks below the limit. The table has a fixed greatest size, and a partition
 * for which there is no place is not remembered.
 */
final class PartitionLeaders {
    /** A table that does not fit the second-level cache costs more than the rows that it drops. */
    private static final int MAX_WORDS = 1 << 16;

    private static final int FIRST_WORDS = 1 << 12;
    private static final int MAX_PROBES = 2;

    /** The rows in one trial of whether enough are dropped. */
    private static final int TRIAL_ROWS = 1 << 17;

    private final int[] keyColumns;
    private final SortKeys order;
    private final int limit;
    private final boolean dense;
    private final int stride;
    private final long maxWords;
    private final MemoryBudget.Reservation memory;

    /** Each entry is a partition's keys, and then its prefixes from the worst to the best; a free one has no best. */
    private long[] table = {};

    private int shift;
    private int used;
    private long[] keys = {};
    private long[] hashes = {};
    private long[] prefixes = {};
    private int[] selection = {};
    private long seen;
    private long kept;
    private boolean pays;

    PartitionLeaders(int[] keyColumns, SortKeys order, int limit, boolean dense, QueryContext context) {
        this.keyColumns = keyColumns;
        this.order = order;
        this.limit = limit;
        this.dense = dense;
        this.stride = keyColumns.length + limit;
        this.maxWords = Math.min(MAX_WORDS, context.memory().limit() / 256 / context.workers().threads());
        this.memory = context.memory().reservation("a window's best rows");
        this.pays = 4L * stride <= maxWords;
    }

    /** Whether it is still worth asking. */
    boolean pays() {
        return pays;
    }

    /** Finds the rows that may be within the limit, and returns how many places of {@link #selection()} they take. */
    int select(ColumnarBatch batch) {
        load(batch);
        int count = 0;
        for (int row = 0; row < batch.size; row++) {
            if (admit(row)) {
                selection[count++] = row;
            }
        }
        seen += batch.size;
        kept += count;
        if (seen >= TRIAL_ROWS) {
            if (kept > seen / 2) {
                release();
            }
            seen = 0;
            kept = 0;
        }
        return count;
    }

    int[] selection() {
        return selection;
    }

    void release() {
        pays = false;
        table = new long[0];
        memory.release();
    }

    private void load(ColumnarBatch batch) {
        if (prefixes.length < batch.size) {
            prefixes = new long[batch.size];
            hashes = new long[batch.size];
            selection = new int[batch.size];
            keys = new long[Math.multiplyExact(batch.size, keyColumns.length)];
        }
        if (2L * used * stride >= table.length && 2L * table.length <= maxWords) {
            grow();
        }
        order.leadingPrefixes(batch, prefixes);
        Arrays.fill(hashes, 0, batch.size, 0);
        for (int key = 0; key < keyColumns.length; key++) {
            loadKey(batch.columns[keyColumns[key]], key, batch.size);
        }
    }

    /** NULL is held as the least long, so a row that has that very key gets the least prefix: it passes unrecorded. */
    private void loadKey(ColumnVector column, int key, int size) {
        int width = keyColumns.length;
        for (int row = 0; row < size; row++) {
            long value = column instanceof IntVector ints ? ints.values[row] : ((LongVector) column).values[row];
            if (column.isNull(row)) {
                value = Long.MIN_VALUE;
            } else if (value == Long.MIN_VALUE) {
                prefixes[row] = Long.MIN_VALUE;
            }
            keys[row * width + key] = value;
            hashes[row] = mix(hashes[row], value);
        }
    }

    private static long mix(long hash, long key) {
        long sum = hash + key;
        return (sum ^ (sum >>> 31)) * 0x9E3779B97F4A7C15L;
    }

    private boolean admit(int row) {
        long prefix = prefixes[row];
        int width = keyColumns.length;
        int entry = prefix == Long.MIN_VALUE ? -1 : find(hashes[row], keys, row * width);
        if (entry < 0) {
            return true;
        }
        long worst = table[entry + width];
        if (prefix < worst) {
            if (isFree(entry)) {
                System.arraycopy(keys, row * width, table, entry, width);
                used++;
            }
            insert(prefix, entry + width, entry + stride - 1);
        }
        return prefix <= worst;
    }

    /** The entry that has these keys, or a free one for them, or -1. */
    private int find(long hash, long[] source, int offset) {
        int entry = (int) (hash >>> shift) * stride;
        for (int probe = 0; probe < MAX_PROBES && entry < table.length; probe++, entry += stride) {
            if (hasKeys(entry, source, offset) || isFree(entry)) {
                return entry;
            }
        }
        return -1;
    }

    private boolean hasKeys(int entry, long[] source, int offset) {
        for (int key = 0; key < keyColumns.length; key++) {
            if (table[entry + key] != source[offset + key]) {
                return false;
            }
        }
        return true;
    }

    private boolean isFree(int entry) {
        return table[entry + stride - 1] == Long.MAX_VALUE;
    }

    private void insert(long prefix, int worst, int best) {
        for (int i = worst; dense && i <= best && table[i] >= prefix; i++) {
            if (table[i] == prefix) {
                return;
            }
        }
        int place = worst;
        for (; place < best && table[place + 1] > prefix; place++) {
            table[place] = table[place + 1];
        }
        table[place] = prefix;
    }

    private void grow() {
        long[] old = table;
        long wanted = Math.min(maxWords, Math.max(FIRST_WORDS, 4L * old.length));
        int entries = Math.max(2, Integer.highestOneBit((int) wanted / stride));
        memory.resize(8L * entries * stride);
        table = new long[entries * stride];
        Arrays.fill(table, Long.MAX_VALUE);
        shift = Long.numberOfLeadingZeros(entries - 1L);
        for (int entry = 0; entry < old.length; entry += stride) {
            if (old[entry + stride - 1] != Long.MAX_VALUE) {
                long hash = 0;
                for (int key = 0; key < keyColumns.length; key++) {
                    hash = mix(hash, old[entry + key]);
                }
                int target = find(hash, old, entry);
                if (target >= 0) {
                    System.arraycopy(old, entry, table, target, stride);
                }
            }
        }
    }
}
