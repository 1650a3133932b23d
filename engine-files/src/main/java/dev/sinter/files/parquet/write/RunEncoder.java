package dev.sinter.files.parquet.write;

import java.util.Arrays;

/** Parquet's hybrid encoding of small integers: repeats as a count and a value, the rest bit-packed in eights. */
final class RunEncoder {
    private static final int GROUP = 8;
    /** The most values whose count of groups fits a header of one byte. */
    private static final int MAX_PACKED = 63 * GROUP;

    private final int width;
    private final Bytes out = new Bytes();
    private int[] packed = new int[GROUP];
    private int packedCount;
    private int runValue;
    private int runLength;

    /** Takes values from 0 to {@code max}. */
    RunEncoder(int max) {
        width = widthOf(max);
    }

    static int widthOf(int max) {
        return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(max));
    }

    void add(int value, int count) {
        if (value != runValue) {
            endRun();
            runValue = value;
        }
        runLength += count;
    }

    int size() {
        return out.size;
    }

    long retainedBytes() {
        return out.retainedBytes() + 4L * packed.length;
    }

    /** Moves what has been added to {@code target}, after its length if asked, and starts afresh. */
    void drainTo(Bytes target, boolean withLength) {
        endRun();
        while (packedCount % GROUP != 0) {
            pack(0);
        }
        writePacked();
        if (withLength) {
            target.putInt(out.size);
        }
        target.put(out);
        out.size = 0;
    }

    private void endRun() {
        int left = runLength;
        runLength = 0;
        // Only the last group of a page may be padded, so a run first gives up the values that fill the open one.
        for (; left > 0 && (left < GROUP || packedCount % GROUP != 0); left--) {
            pack(runValue);
        }
        if (left > 0) {
            writePacked();
            out.putVarying((long) left << 1);
            for (int shift = 0; shift < width; shift += 8) {
                out.putByte(runValue >>> shift);
            }
        }
    }

    private void pack(int value) {
        if (packedCount == MAX_PACKED) {
            writePacked();
        } else if (packedCount == packed.length) {
            packed = Arrays.copyOf(packed, 2 * packedCount);
        }
        packed[packedCount++] = value;
    }

    private void writePacked() {
        if (packedCount == 0) {
            return;
        }
        out.putByte((packedCount / GROUP) << 1 | 1);
        long bits = 0;
        int held = 0;
        for (int i = 0; i < packedCount; i++) {
            bits |= (long) packed[i] << held;
            held += width;
            if (held >= Integer.SIZE) {
                out.putInt((int) bits);
                bits >>>= Integer.SIZE;
                held -= Integer.SIZE;
            }
        }
        for (; held > 0; held -= 8) {
            out.putByte((int) bits);
            bits >>>= 8;
        }
        packedCount = 0;
    }
}
