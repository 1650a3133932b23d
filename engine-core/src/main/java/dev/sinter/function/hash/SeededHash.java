package dev.sinter.function.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A hash that takes the hash so far as its seed. Numbers are hashed as their bytes, lowest first. */
interface SeededHash {
    VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    long ofInt(int value, long seed);

    long ofLong(long value, long seed);

    long ofBytes(byte[] bytes, int offset, int length, long seed);
}
