package dev.sinter.files.parquet.decode;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.page.PageReader;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A position in part of a page, whose array has {@link PageReader#PADDING} after the end. */
final class PageInput {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] bytes;
    final int end;
    int position;

    PageInput(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        position = start;
    }

    static SinterException cutShort() {
        return Corruption.of("a page has fewer values or levels than its header counts");
    }

    static long word(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    int remaining() {
        return end - position;
    }

    /** Moves past so many bytes, and returns where they start. */
    int take(long count) {
        if (count < 0 || count > end - position) {
            throw cutShort();
        }
        int start = position;
        position += (int) count;
        return start;
    }

    int nextByte() {
        return bytes[take(1)] & 255;
    }

    int nextInt() {
        return (int) word(bytes, take(Integer.BYTES));
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int part = nextByte();
            value |= (part & 127L) << shift;
            if (part < 128) {
                return value;
            }
        }
        throw Corruption.of("a number in a page is longer than 64 bits");
    }

    long signed() {
        long value = unsigned();
        return value >>> 1 ^ -(value & 1);
    }
}
