package dev.sinter.storage;

import dev.sinter.context.HeapSizes;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.types.DataType;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;
import org.jspecify.annotations.Nullable;

/** The distinct strings of a column, at least one, numbered from 0. Immutable, and equal only to itself. */
public final class Dictionary {
    /** Stands for the dictionary of a column that has none. It never leaves this package. */
    static final Dictionary EMPTY = new Dictionary(new byte[0], new int[1]);

    /** The entries end to end. */
    public final byte[] data;

    /** Where each entry starts, and then where the last one ends. */
    public final int[] offsets;

    /** A hash table of each code plus one, with 0 where free. */
    private final int[] slots;

    private int @Nullable [] ranks;

    Dictionary(byte[] data, int[] offsets) {
        this.data = data;
        this.offsets = offsets;
        slots = new int[Integer.highestOneBit(offsets.length) * 4];
        for (int code = 0; code < offsets.length - 1; code++) {
            int slot = firstSlot(data, offsets[code], offsets[code + 1] - offsets[code]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = code + 1;
        }
    }

    /** Makes a dictionary of strings that are computed. */
    public static final class Interner {
        private final DictionaryBuilder entries = new DictionaryBuilder();

        /** A string's code; a new one takes the next. */
        public int codeOf(byte[] bytes, int offset, int length) {
            return entries.add(DictionaryBuilder.key(bytes, offset, length), bytes, offset, length);
        }

        public Dictionary toDictionary() {
            return entries.appendedTo(EMPTY);
        }
    }

    public int size() {
        return offsets.length - 1;
    }

    /** A string's code, or -1 if it is absent. */
    public int find(byte[] bytes, int offset, int length) {
        for (int slot = firstSlot(bytes, offset, length); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (Ordering.equal(bytes, offset, length, data, offsets[code], length(code))) {
                return code;
            }
        }
        return -1;
    }

    /** Each code's position in sort order. The array is shared, and must not be changed. */
    public synchronized int[] ranks() {
        if (ranks == null) {
            ranks = EntrySorter.ranks(this);
        }
        return ranks;
    }

    /** The ranks are included, since any query may ask for them. */
    long retainedBytes() {
        return HeapSizes.ofArray(data.length)
                + 2 * HeapSizes.ofArray(4L * offsets.length)
                + HeapSizes.ofArray(4L * slots.length);
    }

    int length(int code) {
        return offsets[code + 1] - offsets[code];
    }

    /** A reader that decodes this dictionary's codes, and chunks of any other kind, to values of a type. */
    ChunkReader reader(DataType type) {
        return new ChunkReader(type, data, offsets);
    }

    private int firstSlot(byte[] bytes, int offset, int length) {
        return (int) Hashing.of(bytes, offset, length) & (slots.length - 1);
    }
}
