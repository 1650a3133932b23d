package dev.sinter.database.table;

import java.util.Arrays;
import java.util.Objects;

/** Reads what a {@link RecordOutput} wrote. */
final class RecordInput {
    final byte[] bytes;
    int position;

    RecordInput(byte[] bytes) {
        this.bytes = bytes;
    }

    int flag() {
        return bytes[position++];
    }

    long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    int count() {
        return Math.toIntExact(number());
    }

    long signed() {
        long value = number();
        return (value >>> 1) ^ -(value & 1);
    }

    long fixed(int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (bytes[position++] & 0xFFL) << (8 * i);
        }
        return value;
    }

    byte[] bytes() {
        int length = count();
        Objects.checkFromIndexSize(position, length, bytes.length);
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }
}
