package dev.sinter.files.parquet.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteOrder;

/**
 * What the compression library calls in place of {@code sun.misc.Unsafe} once it is shaded: the same few methods, over
 * byte arrays and with their bounds checked. So no corrupt page reaches other memory, and no JDK prints a warning.
 */
public final class HeapAccess {
    public static final int ARRAY_BYTE_BASE_OFFSET = 16;

    /** The library looks this field up by name. */
    @SuppressWarnings("checkstyle:ConstantName")
    public static final HeapAccess theUnsafe = new HeapAccess();

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private HeapAccess() {}

    /** The library asks for the address field of direct buffers as it starts, but is never given such a buffer. */
    public long objectFieldOffset(Field field) {
        return -1;
    }

    public byte getByte(Object array, long address) {
        return ((byte[]) array)[index(address)];
    }

    public short getShort(Object array, long address) {
        return (short) SHORTS.get((byte[]) array, index(address));
    }

    public int getInt(Object array, long address) {
        return (int) INTS.get((byte[]) array, index(address));
    }

    /** The library copies in whole words, of which the last may reach past the array. */
    public long getLong(Object array, long address) {
        byte[] bytes = (byte[]) array;
        int index = index(address);
        return index <= bytes.length - Long.BYTES ? (long) LONGS.get(bytes, index) : lastWord(bytes, index);
    }

    public void putByte(Object array, long address, byte value) {
        ((byte[]) array)[index(address)] = value;
    }

    public void putShort(Object array, long address, short value) {
        SHORTS.set((byte[]) array, index(address), value);
    }

    public void putInt(Object array, long address, int value) {
        INTS.set((byte[]) array, index(address), value);
    }

    public void putLong(Object array, long address, long value) {
        LONGS.set((byte[]) array, index(address), value);
    }

    public void copyMemory(Object source, long from, Object target, long to, long length) {
        System.arraycopy(source, index(from), target, index(to), (int) length);
    }

    private static long lastWord(byte[] bytes, int index) {
        long word = 0;
        for (int i = bytes.length - 1; i >= index; i--) {
            word = word << 8 | (bytes[i] & 255);
        }
        return word;
    }

    private static int index(long address) {
        return (int) address - ARRAY_BYTE_BASE_OFFSET;
    }
}
