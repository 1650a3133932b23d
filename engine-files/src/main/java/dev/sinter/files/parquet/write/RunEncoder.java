package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.write.BitPacker.GROUP;

import java.util.Arrays;

/** Parquet's hybrid encoding of small integers: long repeats as a count and a value, the rest bit-packed in eights. */
final class RunEncoder {
    private RunEncoder() {}

    static int widthOf(int max) {
        return Math.max(1, BitPacker.widthOf(max));
    }

    /** Moves all numbers to the target. */
    static void drain(Longs numbers, int width, Bytes target) {
        long[] values = numbers.data;
        int count = numbers.size;
        // A run costs about four bytes, with the header that follows it, and a reader some time.
        int shortest = width > 4 ? GROUP : width > 2 ? 2 * GROUP : 4 * GROUP;
        int packed = 0;
        for (int at = 0; (at = nextCandidate(values, at, count, shortest)) + shortest <= count; ) {
            int end = runEnd(values, at, count);
            if (end - at < shortest) {
                at += shortest;
                continue;
            }
            writePacked(values, packed, at, width, target);
            writeRun((int) values[at], end - at, width, target);
            packed = end;
            at = end;
        }
        if (packed < count) {
            Arrays.fill(values, count, count + GROUP, 0);
            writePacked(values, packed, count + GROUP - 1, width, target);
        }
        numbers.size = 0;
    }

    static void writeRun(int value, int count, int width, Bytes target) {
        target.putVarying((long) count << 1);
        target.putInt(value);
        target.size -= (Integer.SIZE - width) / Byte.SIZE;
    }

    /** Moves on in strides until one looks like a run, by eight of its values, or until less than one is left. */
    private static int nextCandidate(long[] values, int from, int count, int stride) {
        int step = stride / GROUP;
        int at = from;
        for (; at <= count - stride; at += stride) {
            long first = values[at];
            long differences = (first ^ values[at + step])
                    | (first ^ values[at + 2 * step])
                    | (first ^ values[at + 3 * step])
                    | (first ^ values[at + 4 * step])
                    | (first ^ values[at + 5 * step])
                    | (first ^ values[at + 6 * step])
                    | (first ^ values[at + stride - 1]);
            if (differences == 0) {
                break;
            }
        }
        return at;
    }

    private static int runEnd(long[] values, int from, int count) {
        int end = from + 1;
        while (end < count && values[end] == values[from]) {
            end++;
        }
        return end;
    }

    private static void writePacked(long[] values, int from, int to, int width, Bytes target) {
        int groups = (to - from) / GROUP;
        if (groups > 0) {
            target.putVarying((long) groups << 1 | 1);
            BitPacker.pack(values, from, groups, width, target);
        }
    }
}
