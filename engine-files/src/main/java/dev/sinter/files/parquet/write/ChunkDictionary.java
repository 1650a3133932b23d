package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.Hashing;
import java.util.Arrays;

/** The distinct values of a column chunk in the plain encoding, with a hash table over them. */
final class ChunkDictionary {
    /** The body of the dictionary page. */
    final Bytes page = new Bytes();

    private int size;
    /** An entry's index plus one, or zero where the slot is free. */
    private int[] slots = new int[16];
    /** A number's bits, or the hash of bytes. */
    private long[] keys = new long[8];
    /** Where each entry starts in the page, and after the last where it ends. */
    private int[] offsets = new int[9];

    int size() {
        return size;
    }

    long retainedBytes() {
        return page.retainedBytes()
                + HeapSizes.ofArray(4L * slots.length)
                + HeapSizes.ofArray(8L * keys.length)
                + HeapSizes.ofArray(4L * offsets.length);
    }

    /** The index of a number of four or eight bytes, which is entered if new. */
    int indexOf(long bits, int width) {
        int mask = slots.length - 1;
        int slot = (int) Hashing.of(bits) & mask;
        for (int entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
            if (keys[entry - 1] == bits) {
                return entry - 1;
            }
        }
        if (width == Long.BYTES) {
            page.putLong(bits);
        } else {
            page.putInt((int) bits);
        }
        return enter(slot, bits);
    }

    /** The index of bytes, which are entered if new, after their length unless all have the same. */
    int indexOf(byte[] bytes, int offset, int length, boolean withLength) {
        long hash = Hashing.of(bytes, offset, length);
        int mask = slots.length - 1;
        int slot = (int) Hashing.of(hash) & mask;
        int skipped = withLength ? Integer.BYTES : 0;
        for (int entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
            if (keys[entry - 1] == hash
                    && Arrays.equals(
                            page.data, offsets[entry - 1] + skipped, offsets[entry], bytes, offset, offset + length)) {
                return entry - 1;
            }
        }
        if (withLength) {
            page.putInt(length);
        }
        page.put(bytes, offset, length);
        return enter(slot, hash);
    }

    /** Whether the page and these indexes together are smaller than the values that the indexes stand for. */
    boolean savesSpace(int[] indexes, int count) {
        long plainBytes = 0;
        for (int i = 0; i < count; i++) {
            plainBytes += offsets[indexes[i] + 1] - offsets[indexes[i]];
        }
        return page.size + (long) count * RunEncoder.widthOf(size - 1) / Byte.SIZE < plainBytes;
    }

    /** Writes the values that the indexes stand for in the plain encoding. */
    void expand(int[] indexes, int count, Bytes target) {
        for (int i = 0; i < count; i++) {
            int start = offsets[indexes[i]];
            target.put(page.data, start, offsets[indexes[i] + 1] - start);
        }
    }

    private int enter(int slot, long key) {
        keys[size++] = key;
        offsets[size] = page.size;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        offsets = Arrays.copyOf(offsets, 2 * size + 1);
        slots = new int[4 * size];
        int mask = slots.length - 1;
        for (int i = 0; i < size; i++) {
            int slot = (int) Hashing.of(keys[i]) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = i + 1;
        }
    }
}
