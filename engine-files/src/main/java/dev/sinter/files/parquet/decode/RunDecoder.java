package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import java.util.Arrays;

/** Small numbers in runs that repeat one value or pack several: levels, dictionary positions and booleans. */
public final class RunDecoder {
    private final PageInput input;
    private final int width;
    private final boolean legacy;
    private long left;
    private boolean packed;
    private int value;
    private long bit;

    /** A decoder of runs, or if {@code legacy} of BIT_PACKED levels, which have no runs and start at a byte's top. */
    public RunDecoder(byte[] bytes, int start, int end, int width, boolean legacy) {
        if (width > Integer.SIZE) {
            throw Corruption.of("a page packs numbers in " + width + " bits, and at most 32 are possible");
        }
        input = new PageInput(bytes, start, end);
        this.width = width;
        this.legacy = legacy;
        bit = 8L * start;
    }

    public void read(int[] out, int offset, int count) {
        if (legacy) {
            readLegacy(out, offset, count);
            return;
        }
        int at = offset;
        int end = offset + count;
        while (at < end) {
            if (left == 0) {
                nextRun();
            }
            int step = (int) Math.min(left, end - at);
            if (packed) {
                unpack(out, at, at + step);
            } else {
                Arrays.fill(out, at, at + step, value);
            }
            left -= step;
            at += step;
        }
    }

    private void nextRun() {
        long header = input.unsigned();
        if (header >>> Integer.SIZE != 0) {
            throw Corruption.of("a run in a page has an impossible length");
        }
        packed = (header & 1) != 0 && width > 0;
        left = (header & 1) == 0 ? header >>> 1 : 8 * (header >>> 1);
        if (packed) {
            // Some writers leave out the padding of the last group of eight.
            long length = Math.min(left / 8 * width, input.remaining());
            left = Math.min(left, 8 * length / width);
            bit = 8L * input.take(length);
        } else {
            int length = (width + 7) / 8;
            value = (int) (PageInput.word(input.bytes, input.take(length)) & ((1L << 8 * length) - 1));
        }
    }

    private void unpack(int[] out, int from, int to) {
        byte[] bytes = input.bytes;
        long mask = (1L << width) - 1;
        long at = bit;
        for (int i = from; i < to; i++) {
            out[i] = (int) (PageInput.word(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
            at += width;
        }
        bit = at;
    }

    private void readLegacy(int[] out, int offset, int count) {
        if (bit + (long) count * width > 8L * input.end) {
            throw PageInput.cutShort();
        }
        for (int i = 0; i < count; i++) {
            long word = Long.reverseBytes(PageInput.word(input.bytes, (int) (bit >>> 3)));
            out[offset + i] = (int) (word << (bit & 7) >>> (Long.SIZE - width));
            bit += width;
        }
    }
}
