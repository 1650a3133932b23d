package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable array of bytes that takes little-endian numbers. */
final class Bytes {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    byte[] data = new byte[16];
    int size;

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
        INTS.set(data, size, value);
        size += 4;
    }

    void putLong(long value) {
        reserve(8);
        LONGS.set(data, size, value);
        size += 8;
    }

    /** Seven bits to a byte, the lowest first. */
    void putVarying(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            putByte((int) rest | 0x80);
        }
        putByte((int) rest);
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
