package dev.sinter.database.table;

import dev.sinter.vector.ColumnVector;
import java.util.Arrays;

/** Bytes on their way into the log. A number takes seven bits in each byte, lowest first; the eighth says that more follow. */
final class RecordOutput {
    private byte[] bytes;
    private int size;

    RecordOutput(int capacity) {
        bytes = new byte[capacity];
    }

    int size() {
        return size;
    }

    void flag(int value) {
        room(1);
        bytes[size++] = (byte) value;
    }

    void number(long value) {
        room(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    /** A number that may be negative, with its sign in the lowest bit. */
    void signed(long value) {
        number((value << 1) ^ (value >> 63));
    }

    /** So many of a value's bytes, lowest first. */
    void fixed(long value, int width) {
        room(width);
        size += width;
        fixedAt(size - width, value, width);
    }

    void fixedAt(int position, long value, int width) {
        for (int i = 0; i < width; i++) {
            bytes[position + i] = (byte) (value >>> (8 * i));
        }
    }

    /** Bytes after their count. */
    void bytes(byte[] source, int offset, int length) {
        number(length);
        room(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    void bytes(byte[] source) {
        bytes(source, 0, source.length);
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void room(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, ColumnVector.grown(bytes.length, (long) size + more));
        }
    }
}
