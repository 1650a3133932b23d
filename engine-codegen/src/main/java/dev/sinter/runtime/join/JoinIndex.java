package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a build side by their packed key. A row's id is its page's number and its place in the page.
 * The index takes one of three forms, by how densely the packed keys lie, and is built in parts that no two threads share.
 */
public final class JoinIndex implements RowIndex {
    public static final int PAGE_BITS = 14;
    public static final int PAGE_ROWS = 1 << PAGE_BITS;

    private static final int PARALLEL_ROWS = 1 << 15;
    private static final int MAX_PARTS = 8;

    /** The JIT compiles a short loop that is called often sooner than one long loop. */
    private static final int RANKED_AT_ONCE = 64;

    /** An array with a place for each packed key from the least to the greatest. */
    private static final int DIRECT = 0;
    /** A bitmap of the packed keys, in which the number of bits before a packed key's is its place in an array. */
    private static final int RANKED = 1;
    /** Open addressing, partitioned by hash. */
    private static final int HASHED = 2;

    private final KeyColumn packedKeys;
    private final MemoryBudget.Reservation memory;
    private final int form;
    private final long min;
    private final long max;

    /** For each place, the id of its first row plus one. */
    private int[] heads = {};

    private long[] bitmap = {};
    private int[] ranks = {};
    private final HashedSlots slots;

    /** For each row, the id of the next with its packed key plus one. Absent while all packed keys are different. */
    private int @Nullable [] successors;

    JoinIndex(KeyColumn packedKeys, MemoryBudget.Reservation memory, QueryContext context) {
        this.packedKeys = packedKeys;
        this.memory = memory;
        min = packedKeys.min();
        max = packedKeys.max();
        int parts = packedKeys.count() < PARALLEL_ROWS
                ? 1
                : Integer.highestOneBit(Math.min(MAX_PARTS, context.workers().threads()));
        slots = new HashedSlots(packedKeys, parts);
        form = formOf(packedKeys);
        if (form == DIRECT) {
            memory.grow(4 * (long) packedKeys.span());
            heads = new int[(int) packedKeys.span()];
        } else if (form == RANKED) {
            rank(packedKeys.bitmap(context));
        }
        context.workers().forEach(parts, part -> {
            if (form == HASHED) {
                insertByHash(part, context.cancellation());
            } else {
                insertByRange(part, parts, context.cancellation());
            }
        });
    }

    private static int formOf(KeyColumn packedKeys) {
        if (packedKeys.span() <= Math.min(1 << 30, 3.0 * packedKeys.count() + 4096)) {
            return DIRECT;
        }
        return packedKeys.span() <= Math.min(1 << 30, 256.0 * packedKeys.count() + (1 << 18)) ? RANKED : HASHED;
    }

    /** About the most that an index of these packed keys takes, with marks. */
    static long bytesFor(KeyColumn packedKeys) {
        long heads = switch (formOf(packedKeys)) {
            case DIRECT -> 4 * (long) packedKeys.span();
            case RANKED -> 12 * ((long) packedKeys.span() / 64) + 4 * packedKeys.count();
            default -> HashedSlots.bytesFor(packedKeys.count());
        };
        return heads + 5L * packedKeys.ids();
    }

    @Override
    public int first(long packedKey) {
        if (form == HASHED) {
            return slots.first(packedKey);
        }
        if (packedKey < min || packedKey > max) {
            return -1;
        }
        int offset = (int) (packedKey - min);
        if (form == DIRECT) {
            return heads[offset] - 1;
        }
        return (bitmap[offset >>> 6] & (1L << offset)) == 0 ? -1 : heads[rankOf(offset)] - 1;
    }

    @Override
    public int next(int row) {
        return successors == null ? -1 : successors[row] - 1;
    }

    @Override
    public boolean isUnique() {
        return successors == null;
    }

    @Override
    public void first(long[] keys, int[] rows, int count, int[] out) {
        if (form == DIRECT) {
            firstDirect(keys, rows, count, out);
        } else if (form == RANKED) {
            firstRanked(keys, rows, count, out);
        } else {
            firstHashed(keys, rows, count, out);
        }
    }

    private void firstDirect(long[] keys, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            long key = keys[rows[i]];
            out[rows[i]] = key < min || key > max ? -1 : heads[(int) (key - min)] - 1;
        }
    }

    private void firstRanked(long[] keys, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            long key = keys[rows[i]];
            int offset = (int) (key - min);
            boolean absent = key < min || key > max || (bitmap[offset >>> 6] & (1L << offset)) == 0;
            out[rows[i]] = absent ? -1 : heads[rankOf(offset)] - 1;
        }
    }

    private void firstHashed(long[] keys, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = slots.first(keys[rows[i]]);
        }
    }

    /** {@link #first(long)} for each packed key. Unless it has to be exact, it may now and then give another's row. */
    void firstOfEach(long[] keys, int count, int[] rows, boolean exact) {
        if (form == HASHED) {
            slots.firstOfEach(keys, count, rows, exact);
            return;
        }
        for (int i = 0; i < count; i++) {
            rows[i] = first(keys[i]);
        }
    }

    private int rankOf(int offset) {
        return ranks[offset >>> 6] + Long.bitCount(bitmap[offset >>> 6] & ((1L << offset) - 1));
    }

    private void rank(long[] bits) {
        bitmap = bits;
        memory.grow(4L * bits.length + 4 * packedKeys.count());
        ranks = new int[bits.length];
        int count = 0;
        for (int from = 0; from < bits.length; from += RANKED_AT_ONCE) {
            count = rank(from, Math.min(bits.length, from + RANKED_AT_ONCE), count);
        }
        heads = new int[count];
    }

    private int rank(int from, int to, int before) {
        int count = before;
        for (int i = from; i < to; i++) {
            ranks[i] = count;
            count += Long.bitCount(bitmap[i]);
        }
        return count;
    }

    /** Rows go in last first, so that each packed key's rows come out in their order. */
    private void insertByRange(int part, int parts, Cancellation cancellation) {
        long span = (long) packedKeys.span();
        long from = min + span * part / parts;
        long to = min + (span * (part + 1) / parts - 1);
        KeyColumn.Selection selection = new KeyColumn.Selection();
        for (int slice = packedKeys.slices() - 1; slice >= 0; slice--) {
            cancellation.check();
            insertByRange(selection, packedKeys.select(slice, from, to, selection), slice << KeyColumn.SLICE_BITS);
        }
    }

    private void insertByRange(KeyColumn.Selection selection, int count, int firstId) {
        for (int i = count - 1; i >= 0; i--) {
            int offset = (int) (selection.values[i] - min);
            int place = form == DIRECT ? offset : rankOf(offset);
            int id = firstId + selection.rows[i];
            if (heads[place] != 0) {
                chain(id, heads[place]);
            }
            heads[place] = id + 1;
        }
    }

    private void insertByHash(int part, Cancellation cancellation) {
        KeyColumn.Selection selection = new KeyColumn.Selection();
        long rows = 0;
        for (int slice = 0; slice < packedKeys.slices(); slice++) {
            rows += selectPart(slice, part, selection);
        }
        reserve(HashedSlots.bytesFor(rows));
        slots.allocate(part, rows);
        for (int slice = packedKeys.slices() - 1; slice >= 0; slice--) {
            cancellation.check();
            insertByHash(part, selection, selectPart(slice, part, selection), slice << KeyColumn.SLICE_BITS);
        }
    }

    private void insertByHash(int part, KeyColumn.Selection selection, int count, int firstId) {
        for (int i = count - 1; i >= 0; i--) {
            int id = firstId + selection.rows[i];
            int successor = slots.put(part, selection.values[i], id);
            if (successor >= 0) {
                chain(id, successor + 1);
            }
        }
    }

    private int selectPart(int slice, int part, KeyColumn.Selection selection) {
        int count = packedKeys.select(slice, min, max, selection);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long packedKey = selection.values[i];
            selection.values[kept] = packedKey;
            selection.rows[kept] = selection.rows[i];
            kept += ((slots.partOf(packedKey) ^ part) - 1) >>> 31;
        }
        return kept;
    }

    private void chain(int id, int successor) {
        int[] known = successors;
        (known != null ? known : createSuccessors())[id] = successor;
    }

    private synchronized int[] createSuccessors() {
        if (successors == null) {
            memory.grow(4L * packedKeys.ids());
            successors = new int[packedKeys.ids()];
        }
        return successors;
    }

    private synchronized void reserve(long bytes) {
        memory.grow(bytes);
    }
}
