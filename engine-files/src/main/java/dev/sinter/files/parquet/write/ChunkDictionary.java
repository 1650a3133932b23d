package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;
import java.util.Arrays;

/** The distinct values of a column chunk in the plain encoding, numbered as they came, with a hash table over them. */
final class ChunkDictionary {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    /** Up to so many entries the table is sparse, since a collision costs more than a lookup. Beyond, the cache does. */
    private static final int SPARSE_ENTRIES = 4096;

    /** The body of the dictionary page. */
    final Bytes page = new Bytes();

    private int size;
    /** An entry's index plus one, or zero where the slot is free. */
    private int[] slots = new int[32];
    /** A number's bits; or up to seven bytes below their count; or, negative, the hash of more bytes. */
    private long[] keys = new long[8];
    /** Where each entry starts in the page, and after the last where it ends. */
    private int[] offsets = new int[9];

    int size() {
        return size;
    }

    /** The entries, if they are numbers. */
    long[] numbers() {
        return keys;
    }

    double bitsPerEntry() {
        return (double) Byte.SIZE * page.size / size;
    }

    long retainedBytes() {
        return page.retainedBytes()
                + HeapSizes.ofArray(4L * slots.length)
                + HeapSizes.ofArray(8L * keys.length)
                + HeapSizes.ofArray(4L * offsets.length);
    }

    void clear() {
        Arrays.fill(slots, 0);
        size = 0;
        page.size = 0;
    }

    /** Replaces numbers of four or eight bytes with their indexes, and enters those that are new. */
    void index(long[] values, int from, int to, int width) {
        for (int i = from; (i = indexKnown(values, i, to)) < to; i++) {
            long value = values[i];
            page.putLong(value);
            page.size -= Long.BYTES - width;
            values[i] = enter(value);
        }
    }

    /** Goes as far as the first number that is new. */
    private int indexKnown(long[] values, int from, int to) {
        int[] table = slots;
        long[] known = keys;
        for (int i = from; i < to; i++) {
            long value = values[i];
            int slot = slotOf(value, table);
            int index = table[slot] - 1;
            while (index >= 0 && known[index] != value) {
                slot = (slot + 1) & (table.length - 1);
                index = table[slot] - 1;
            }
            if (index < 0) {
                return i;
            }
            values[i] = index;
        }
        return to;
    }

    /** The index of bytes, which are entered if new, after their length unless all have the same. */
    int indexOf(byte[] bytes, int offset, int length, boolean withLength) {
        long key = length < Long.BYTES
                ? shortKey(bytes, offset, length)
                : Hashing.of(bytes, offset, length) | Long.MIN_VALUE;
        int[] table = slots;
        for (int slot = slotOf(key, table); table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            int index = table[slot] - 1;
            if (keys[index] == key && (key >= 0 || holds(index, bytes, offset, length, withLength))) {
                return index;
            }
        }
        if (withLength) {
            page.putInt(length);
        }
        page.put(bytes, offset, length);
        return enter(key);
    }

    private static long shortKey(byte[] bytes, int offset, int length) {
        // The array's last word holds a string near its end. A branch that is so seldom taken would cost a compilation.
        int start = Math.min(offset, bytes.length - Long.BYTES);
        long word = start < 0
                ? Bytes.getLong(Arrays.copyOfRange(bytes, offset, offset + Long.BYTES), 0)
                : Bytes.getLong(bytes, start) >>> (Byte.SIZE * (offset - start));
        return (word & Bytes.maskOf(length)) | (long) length << 56;
    }

    private boolean holds(int index, byte[] bytes, int offset, int length, boolean withLength) {
        int start = offsets[index] + (withLength ? Integer.BYTES : 0);
        return Ordering.equal(page.data, start, offsets[index + 1] - start, bytes, offset, length);
    }

    /** The bytes of the values that the indexes stand for. */
    long expandedBytes(Longs indexes) {
        long bytes = 0;
        for (int i = 0; i < indexes.size; i++) {
            int index = (int) indexes.data[i];
            bytes += offsets[index + 1] - offsets[index];
        }
        return bytes;
    }

    /** Writes the values that the indexes stand for in the plain encoding. */
    void expand(Longs indexes, Bytes target) {
        for (int i = 0; i < indexes.size; i++) {
            int index = (int) indexes.data[i];
            target.put(page.data, offsets[index], offsets[index + 1] - offsets[index]);
        }
    }

    private static int slotOf(long key, int[] table) {
        long mixed = (key ^ (key >>> 32)) * GOLDEN;
        return (int) (mixed >>> (Integer.SIZE + 1 + Integer.numberOfLeadingZeros(table.length)));
    }

    private int enter(long key) {
        if (size == keys.length) {
            grow();
        }
        keys[size] = key;
        place(size++);
        offsets[size] = page.size;
        return size - 1;
    }

    private void place(int index) {
        int slot = slotOf(keys[index], slots);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = index + 1;
    }

    private void grow() {
        int capacity = size < SPARSE_ENTRIES / 2 ? 4 * size : 2 * size;
        keys = Arrays.copyOf(keys, capacity);
        offsets = Arrays.copyOf(offsets, capacity + 1);
        slots = new int[capacity <= SPARSE_ENTRIES ? 4 * capacity : 2 * capacity];
        for (int i = 0; i < size; i++) {
            place(i);
        }
    }
}
