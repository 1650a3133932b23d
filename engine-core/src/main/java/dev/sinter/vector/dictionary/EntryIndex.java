package dev.sinter.vector.dictionary;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ShortBytes;

/**
 * Finds the entries that a {@link DictionaryBuilder} had at one moment. It reads the builder's arrays, which another
 * thread may be adding to, and so takes a slot with a later code for a free one.
 *
 * <p>A large dictionary misses the cache three times for a string: in the table, the offsets and the bytes. So a batch is
 * looked up in passes without unpredictable branches, within each of which the misses overlap and do not queue.
 */
public final class EntryIndex {
    /** So many entries no longer fit the first-level cache. */
    private static final int CACHED_ENTRIES = 2048;

    /** Each slot has the high half of an entry's hash, and its code plus one; or 0 where free. */
    private final long[] table;

    private final byte[] data;
    private final int[] offsets;
    private final int size;

    /** Keeps the JIT from discarding the reads of {@link #touch}. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    EntryIndex(long[] table, byte[] data, int[] offsets, int size) {
        this.table = table;
        this.data = data;
        this.offsets = offsets;
        this.size = size;
    }

    /** The entries end to end. */
    public byte[] data() {
        return data;
    }

    /** Where each entry starts, and then where the last one ends. */
    public int[] offsets() {
        return offsets;
    }

    /** For each of some rows, with its {@link ShortBytes#hash} at the same place, gives its code or -1. */
    public void findAll(BytesVector strings, int[] rows, long[] hashes, int count, int[] codes) {
        guess(hashes, count, codes);
        if (size >= CACHED_ENTRIES) {
            touched = touch(codes, count);
        }
        check(strings, rows, hashes, count, codes);
    }

    static int home(long hash, int slots) {
        return (int) (((hash >>> 32) * slots) >>> 32);
    }

    /** Whether a slot that is not free holds a string. */
    static boolean holds(long slot, long hash, byte[] data, int[] offsets, byte[] bytes, int offset, int length) {
        return (slot ^ hash) >>> 32 == 0 && isEntry((int) slot - 1, data, offsets, bytes, offset, length);
    }

    private static boolean isEntry(int code, byte[] data, int[] offsets, byte[] bytes, int offset, int length) {
        int start = offsets[code];
        return offsets[code + 1] - start == length && ShortBytes.equal(data, start, bytes, offset, length);
    }

    /** The code in the first slot of each hash if that fits, and otherwise in the second; or 0 if there is none. */
    private void guess(long[] hashes, int count, int[] codes) {
        long[] slots = table;
        for (int i = 0; i < count; i++) {
            int home = home(hashes[i], slots.length);
            long first = slots[home];
            long second = slots[(home + 1) & (slots.length - 1)];
            long fits = (((first ^ hashes[i]) >>> 32) - 1) >> 63;
            int code = (int) ((first & fits) | (second & ~fits)) - 1;
            codes[i] = code & ~(code >> 31) & ((code - size) >> 31);
        }
    }

    private int touch(int[] codes, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += data[offsets[codes[i]]] + data[offsets[codes[i] + 1]];
        }
        return sum;
    }

    private void check(BytesVector strings, int[] rows, long[] hashes, int count, int[] codes) {
        for (int i = 0; i < count; i++) {
            int start = strings.starts[rows[i]];
            int length = strings.lengths[rows[i]];
            if (size == 0 || !isEntry(codes[i], data, offsets, strings.data, start, length)) {
                codes[i] = find(hashes[i], strings.data, start, length);
            }
        }
    }

    private int find(long hash, byte[] bytes, int offset, int length) {
        for (int slot = home(hash, table.length); ; slot = (slot + 1) & (table.length - 1)) {
            long entry = table[slot];
            int code = (int) entry - 1;
            if (code < 0 || code >= size) {
                return -1;
            }
            if (holds(entry, hash, data, offsets, bytes, offset, length)) {
                return code;
            }
        }
    }
}
