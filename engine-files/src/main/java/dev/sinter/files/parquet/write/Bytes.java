package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable array of bytes that takes little-endian numbers. */
final class Bytes {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    byte[] data = new byte[16];
    int size;

    static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void setInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    static void setLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    /** The bits of a word's first bytes, all if there are eight or more. */
    static long maskOf(int bytes) {
        int half = 4 * Math.min(bytes, Long.BYTES);
        return ~(-1L << half << half);
    }

    void reserve(long count) {
        if (count > data.length - size) {
            data = Arrays.copyOf(data, ColumnVector.grown(data.length, size + count));
        }
    }

    long retainedBytes() {
        return HeapSizes.ofArray(data.length);
    }

    /** Lets go of the room that is not in use. */
    void trim() {
        data = Arrays.copyOf(data, Math.max(16, size));
    }

    void putByte(int value) {
        reserve(1);
        data[size++] = (byte) value;
    }

    void putInt(int value) {
        reserve(4);
        setInt(data, size, value);
        size += 4;
    }

    void putLong(long value) {
        reserve(8);
        setLong(data, size, value);
        size += 8;
    }

    /** Adds the first {@code count} numbers in four or eight bytes each. */
    void putNumbers(long[] values, int count, int width) {
        reserve((long) count * width);
        if (width == Long.BYTES) {
            ByteBuffer.wrap(data, size, count * width)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .put(values, 0, count);
        } else {
            narrow(values, count, data, size);
        }
        size += count * width;
    }

    private static void narrow(long[] values, int count, byte[] out, int at) {
        for (int i = 0; i < count; i++) {
            setInt(out, at + Integer.BYTES * i, (int) values[i]);
        }
    }

    /** Seven bits to a byte, the lowest first. */
    void putVarying(long value) {
        reserve(10);
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            data[size++] = (byte) (rest | 0x80);
        }
        data[size++] = (byte) rest;
    }

    void put(byte[] bytes, int offset, int length) {
        reserve(length);
        System.arraycopy(bytes, offset, data, size, length);
        size += length;
    }

    void put(Bytes other) {
        put(other.data, 0, other.size);
    }

    byte[] toArray() {
        return Arrays.copyOf(data, size);
    }
}
