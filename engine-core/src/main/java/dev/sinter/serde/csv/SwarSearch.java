package dev.sinter.serde.csv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches of bytes, eight at a time. */
public final class SwarSearch {
    public static final long ONES = 0x0101010101010101L;
    public static final long TOPS = ONES << 7;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SwarSearch() {}

    public static long at(byte[] data, int position) {
        return (long) LONGS.get(data, position);
    }

    /** An ASCII mark in every byte of a word; zero for {@link CsvSplitter#NONE}. */
    public static long repeat(int mark) {
        return (mark & 0x7F) * ONES;
    }

    /** The first position of either of two marks, or {@code to}. */
    public static int find(byte[] data, int from, int to, int first, int second) {
        long firsts = repeat(first);
        long seconds = repeat(second);
        int at = from;
        for (; at < to - 7; at += 8) {
            long word = at(data, at);
            long hits = (((word ^ firsts) - ONES) | ((word ^ seconds) - ONES)) & ~word & TOPS;
            if (hits != 0) {
                at += Long.numberOfTrailingZeros(hits) >>> 3;
                break;
            }
        }
        while (at < to && data[at] != first && data[at] != second) {
            at++;
        }
        return at;
    }

    /** The first position of a byte outside ASCII, or {@code to}. The array has 8 bytes to spare after that. */
    public static int skipAscii(byte[] data, int from, int to) {
        for (int at = from; at < to; at += 8) {
            long tops = at(data, at) & TOPS;
            if (tops != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(tops) >>> 3));
            }
        }
        return to;
    }
}
