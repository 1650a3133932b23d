package dev.sinter.connect.arrow;

import dev.sinter.vector.ColumnVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One of a column's Arrow buffers while it grows. */
final class OutputBuffer {
    private static final int MOST_KEPT_BYTES = 4 << 20;

    byte[] bytes = {};
    int size;

    /** Adds bytes for the caller to fill, and returns a view of just those. */
    ByteBuffer extend(long count) {
        reserve(count);
        ByteBuffer added = ByteBuffer.wrap(bytes, size, (int) count).slice().order(ByteOrder.LITTLE_ENDIAN);
        size += (int) count;
        return added;
    }

    /** Keeps the room for the next batch, unless one huge value has made it. */
    void clear() {
        size = 0;
        if (bytes.length > MOST_KEPT_BYTES) {
            bytes = new byte[0];
        }
    }

    void reserve(long count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, ColumnVector.grown(bytes.length, size + count));
        }
    }

    void append(byte[] source, int from, int count) {
        reserve(count);
        System.arraycopy(source, from, bytes, size, count);
        size += count;
    }

    /** Makes this a bitmap of so many bits, of which the new ones are {@code set} or not. */
    void extendBits(long bits, boolean set) {
        int before = size;
        reserve((bits + 7) / 8 - size);
        size = (int) ((bits + 7) / 8);
        Arrays.fill(bytes, before, size, set ? (byte) -1 : 0);
    }

    /** Flips the bits from {@code first} on whose marks are true, and returns how many those are. */
    int flipBits(int first, boolean[] marks, int from, int count) {
        int flipped = 0;
        for (int i = 0; i < count; i++) {
            int mark = marks[from + i] ? 1 : 0;
            bytes[(first + i) >>> 3] ^= (byte) (mark << ((first + i) & 7));
            flipped += mark;
        }
        return flipped;
    }
}
