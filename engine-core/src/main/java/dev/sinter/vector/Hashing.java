package dev.sinter.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** 64-bit hashes for hash tables, partitioning and sketches. Values that {@link Ordering} finds equal hash alike. */
public final class Hashing {
    /** The hash of NULL. */
    public static final long NULL = 0x5bd1e9955bd1e995L;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Hashing() {}

    /** A one-to-one scramble in which every bit of the result depends on every bit of the value. */
    public static long of(long value) {
        long mixed = (value ^ (value >>> 32)) * GOLDEN;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 32);
    }

    public static long of(double value) {
        return of(Ordering.sortableBits(value));
    }

    public static long of(long high, long low) {
        return combine(of(high), of(low));
    }

    public static long of(byte[] bytes, int offset, int length) {
        long hash = length;
        long last = 0;
        if (length >= 8) {
            int end = offset + length - 8;
            for (int at = offset; at < end; at += 8) {
                hash = (hash ^ (long) LONGS.get(bytes, at)) * GOLDEN;
                hash ^= hash >>> 29;
            }
            last = (long) LONGS.get(bytes, end);
        } else {
            for (int i = 0; i < length; i++) {
                last = last << 8 | (bytes[offset + i] & 0xFF);
            }
        }
        return of(hash * GOLDEN + last);
    }

    public static long of(ColumnVector vector, int row) {
        return vector.hash(row);
    }

    /** The hash of a sequence, from the hash of what came before and of its next value. */
    public static long combine(long before, long next) {
        return Long.rotateLeft(before, 23) * GOLDEN + next;
    }
}
