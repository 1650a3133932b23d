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

    /** Passes over {@code count} numbers that are in runs, and writes only those at some rising positions, each to its own. */
    public void pick(int[] out, int count, int[] positions, int wanted) {
        int picked = 0;
        for (int at = 0; at < count; ) {
            if (left == 0) {
                nextRun();
            }
            int step = (int) Math.min(left, count - at);
            picked = pickInRun(out, at, at + step, positions, picked, wanted);
            bit += (long) step * width;
            left -= step;
            at += step;
        }
    }

    private int pickInRun(int[] out, int from, int to, int[] positions, int first, int wanted) {
        byte[] bytes = input.bytes;
        long mask = (1L << width) - 1;
        int next = first;
        for (; next < wanted && positions[next] < to; next++) {
            int position = positions[next];
            long at = bit + (long) (position - from) * width;
            out[position] = packed ? (int) (PageInput.word(bytes, (int) (at >>> 3)) >>> (at & 7) & mask) : value;
        }
        return next;
    }

    /** Passes over the next {@code count} numbers if one run shows that all of them are {@code expected}. */
    public boolean skipIfAll(int expected, int count) {
        if (left == 0 && !legacy) {
            nextRun();
        }
        boolean all = !packed && value == expected && left >= count;
        left -= all ? count : 0;
        return all;
    }

    /** Passes over numbers that are in runs. */
    public void skip(int count) {
        for (long rest = count; rest > 0; ) {
            if (left == 0) {
                nextRun();
            }
            long step = Math.min(left, rest);
            bit += step * width;
            left -= step;
            rest -= step;
        }
    }

    /** Whether nothing but padding follows the current run. */
    public boolean isInLastRun() {
        return legacy || Corruption.isPadding(input.bytes, input.position, input.end);
    }

    private void nextRun() {
        long header = input.unsigned();
        if (header >>> Integer.SIZE != 0 || header == 0) {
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
            value = (int) (PageInput.word(input.bytes, input.take(length)) & ((1L << (8 * length)) - 1));
        }
    }

    private void unpack(int[] out, int from, int to) {
        int at = from;
        if (width <= Short.SIZE && to - from >= 16) {
            for (; (bit & 7) != 0; at++) {
                unpackEach(out, at, at + 1);
            }
            int groups = (to - at) >> 3;
            unpackGroups(input.bytes, (int) (bit >>> 3), width, groups, out, at);
            at += 8 * groups;
            bit += 8L * groups * width;
        }
        unpackEach(out, at, to);
    }

    /** Eight numbers end on a byte, and four of up to 16 bits lie within one word. */
    private static void unpackGroups(byte[] bytes, int start, int width, int groups, int[] out, int first) {
        int mask = (1 << width) - 1;
        int half = width >> 1;
        int halfShift = 4 * (width & 1);
        int twice = 2 * width;
        int thrice = 3 * width;
        int from = start;
        for (int at = first, last = first + 8 * groups; at < last; at += 8) {
            long low = PageInput.word(bytes, from);
            long high = PageInput.word(bytes, from + half) >>> halfShift;
            from += width;
            out[at] = (int) low & mask;
            out[at + 1] = (int) (low >>> width) & mask;
            out[at + 2] = (int) (low >>> twice) & mask;
            out[at + 3] = (int) (low >>> thrice) & mask;
            out[at + 4] = (int) high & mask;
            out[at + 5] = (int) (high >>> width) & mask;
            out[at + 6] = (int) (high >>> twice) & mask;
            out[at + 7] = (int) (high >>> thrice) & mask;
        }
    }

    private void unpackEach(int[] out, int from, int to) {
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
