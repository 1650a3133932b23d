package dev.sinter.vector.dictionary;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** Numbers distinct strings as they first appear. One thread at a time uses it. */
public final class DictionaryBuilder {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The greatest length that a key can tell. */
    private static final int LONG_STRING = 0xFFFF;

    /** A table of this many entries no longer fits the first-level cache. */
    private static final int CACHED_ENTRIES = 2048;

    private byte[] data = new byte[64];
    private int[] offsets = new int[16];
    private int size;

    /** A hash table of pairs: an entry's {@link #key}, then its start in the high half and its code plus one. */
    private long[] table = new long[128];

    /** Keeps the JIT from discarding the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /** A string of under 8 bytes itself, with its length; of a longer one, a negative hash that ends in its length. */
    public static long key(byte[] bytes, int offset, int length) {
        if (length >= 8) {
            return Long.MIN_VALUE | Hashing.of(bytes, offset, length) << 16 | Math.min(length, LONG_STRING);
        }
        long word = 0;
        if (offset <= bytes.length - 8) {
            word = (long) WORDS.get(bytes, offset) & ~(-1L << (8 * length));
        } else {
            for (int i = 0; i < length; i++) {
                word |= (bytes[offset + i] & 0xFFL) << (8 * i);
            }
        }
        return word | (long) length << 56;
    }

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

    /** Touches what looking up these keys will read, so that their cache misses overlap and do not queue. */
    public void prefetch(long[] keys, int from, int count) {
        if (size < CACHED_ENTRIES) {
            return;
        }
        int sum = 0;
        for (int i = from; i < from + count; i++) {
            sum += data[(int) (table[firstPair(keys[i], table) + 1] >>> 32)];
        }
        prefetched = sum;
    }

    /** The code of a string that has this {@link #key}; a new string takes the next code. */
    public int add(long key, byte[] bytes, int offset, int length) {
        long[] pairs = table;
        for (int at = firstPair(key, pairs); ; at = (at + 2) & (pairs.length - 1)) {
            int code = (int) pairs[at + 1] - 1;
            if (code < 0) {
                return insert(at, key, bytes, offset, length);
            }
            if (pairs[at] == key && (key >= 0 || matches(pairs[at + 1], bytes, offset, length))) {
                return code;
            }
        }
    }

    /** Gives a hash of each entry. */
    public void forEachHash(LongConsumer action) {
        for (int at = 0; at < table.length; at += 2) {
            if (table[at + 1] != 0) {
                action.accept(Hashing.of(table[at]));
            }
        }
    }

    /** Compares an entry with a string of 8 bytes or more that has the same key. */
    private boolean matches(long entry, byte[] bytes, int offset, int length) {
        int start = (int) (entry >>> 32);
        if (length >= LONG_STRING && offsets[(int) entry] - start != length) {
            return false;
        }
        long difference = (long) WORDS.get(data, start + length - 8) ^ (long) WORDS.get(bytes, offset + length - 8);
        for (int i = 0; i < length - 8; i += 8) {
            difference |= (long) WORDS.get(data, start + i) ^ (long) WORDS.get(bytes, offset + i);
        }
        return difference == 0;
    }

    private int insert(int at, long key, byte[] bytes, int offset, int length) {
        int start = offsets[size];
        if (length >= data.length - start) {
            data = Arrays.copyOf(data, ColumnVector.grown(data.length, start + 1L + length));
        }
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        System.arraycopy(bytes, offset, data, start, length);
        offsets[++size] = start + length;
        table[at] = key;
        table[at + 1] = (long) start << 32 | size;
        if (size > table.length / 4) {
            growTable();
        }
        return size - 1;
    }

    private void growTable() {
        long[] grown = new long[2 * table.length];
        for (int from = 0; from < table.length; from += 2) {
            if (table[from + 1] != 0) {
                int at = firstPair(table[from], grown);
                while (grown[at + 1] != 0) {
                    at = (at + 2) & (grown.length - 1);
                }
                grown[at] = table[from];
                grown[at + 1] = table[from + 1];
            }
        }
        table = grown;
    }

    private static int firstPair(long key, long[] pairs) {
        return (int) Hashing.of(key) & (pairs.length - 2);
    }
}
