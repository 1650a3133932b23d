package dev.sinter.vector.dictionary;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ShortBytes;
import java.util.Arrays;

/** Numbers distinct strings as they first appear. One thread at a time uses it, while any may read an {@link EntryIndex}. */
public final class DictionaryBuilder {
    private byte[] data = new byte[64];
    private int[] offsets = new int[16];
    private int size;
    private int longestEntry;

    /** A hash table, at most half full, as {@link EntryIndex} describes it. */
    private long[] table = new long[16];

    public int size() {
        return size;
    }

    /** The entries end to end, in an array that may be longer. */
    public byte[] data() {
        return data;
    }

    /** Where each entry starts, and then where the last one ends, in an array that may be longer. */
    public int[] offsets() {
        return offsets;
    }

    public int textBytes() {
        return offsets[size];
    }

    public long retainedBytes() {
        return data.length + 4L * offsets.length + 8L * table.length;
    }

    /** The entries so far. */
    public EntryIndex index() {
        return new EntryIndex(table, data, offsets, size);
    }

    /** Adds the strings in some rows, and replaces the {@link ShortBytes#hash} of each by its code. */
    public void addAll(BytesVector strings, int[] rows, long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = add(hashes[i], strings.data, strings.starts[rows[i]], strings.lengths[rows[i]]);
        }
    }

    /** A string's code; a new string takes the next. */
    public int add(byte[] bytes, int offset, int length) {
        return add(ShortBytes.hash(bytes, offset, length), bytes, offset, length);
    }

    int longestEntry() {
        return longestEntry;
    }

    /** The table with only each code plus one. */
    int[] slots() {
        int[] slots = new int[table.length];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = (int) table[slot];
        }
        return slots;
    }

    private int add(long hash, byte[] bytes, int offset, int length) {
        int slot = EntryIndex.home(hash, table.length);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            if (EntryIndex.holds(table[slot], hash, data, offsets, bytes, offset, length)) {
                return (int) table[slot] - 1;
            }
        }
        int start = offsets[size];
        if (length >= data.length - start || size + 1 == offsets.length) {
            growEntries(start + 1L + length);
        }
        System.arraycopy(bytes, offset, data, start, length);
        offsets[++size] = start + length;
        longestEntry = Math.max(longestEntry, length);
        table[slot] = (hash & (-1L << 32)) | size;
        if (size > table.length / 2) {
            table = doubled(table);
        }
        return size - 1;
    }

    private void growEntries(long bytes) {
        if (bytes > data.length) {
            data = Arrays.copyOf(data, ColumnVector.grown(data.length, bytes));
        }
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
    }

    /** Slots go by the leading bits of a hash, so the new table is filled from end to end. */
    private static long[] doubled(long[] table) {
        long[] grown = new long[2 * table.length];
        for (long entry : table) {
            if (entry != 0) {
                int slot = EntryIndex.home(entry, grown.length);
                while (grown[slot] != 0) {
                    slot = (slot + 1) & (grown.length - 1);
                }
                grown[slot] = entry;
            }
        }
        return grown;
    }
}
