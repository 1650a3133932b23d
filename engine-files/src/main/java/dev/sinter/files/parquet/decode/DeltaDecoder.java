package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;

/** DELTA_BINARY_PACKED: a first value, then blocks of differences that are packed in miniblocks. Sums wrap around. */
final class DeltaDecoder implements ValueDecoder {
    /** A number of so many bits lies in one word, wherever in a byte it starts. */
    private static final int WIDEST_IN_A_WORD = 57;

    private final PageInput input;
    private final int miniblocks;
    private final int miniblockValues;
    private long[] buffer = new long[0];
    private long unread;
    private long value;
    private boolean started;
    private long least;
    private int widthsStart;
    private int miniblock;
    private int left;
    private int width;
    private long bit;

    DeltaDecoder(PageInput input) {
        this.input = input;
        long block = input.unsigned();
        long parts = input.unsigned();
        unread = input.unsigned();
        if (block <= 0 || block > Integer.MAX_VALUE || parts <= 0 || parts > block || block % (8 * parts) != 0) {
            throw Corruption.of("a delta-encoded page has blocks of " + block + " values in " + parts + " parts");
        }
        if (unread < 0 || unread > Integer.MAX_VALUE) {
            throw Corruption.of("a delta-encoded page counts " + unread + " values");
        }
        miniblocks = (int) parts;
        miniblockValues = (int) (block / parts);
        miniblock = miniblocks;
        value = input.signed();
    }

    /** A decoder of the numbers at the input's position, which moves past them. */
    static DeltaDecoder cut(PageInput input) {
        DeltaDecoder numbers = new DeltaDecoder(new PageInput(input.bytes, input.position, input.end));
        DeltaDecoder scout = new DeltaDecoder(input);
        for (scout.unread--; scout.unread > 0; scout.unread -= scout.left) {
            scout.nextMiniblock();
        }
        return numbers;
    }

    @Override
    public void read(ColumnVector out, int count) {
        if (out instanceof LongVector longs) {
            read(longs.values, out.size, count);
            return;
        }
        long[] numbers = next(count);
        int[] values = ((IntVector) out).values;
        for (int i = 0; i < count; i++) {
            values[out.size + i] = (int) numbers[i];
        }
    }

    /** The next numbers, at the start of an array that is reused. */
    long[] next(int count) {
        if (buffer.length < count) {
            buffer = new long[count];
        }
        read(buffer, 0, count);
        return buffer;
    }

    void read(long[] out, int offset, int count) {
        if (count > unread) {
            throw PageInput.cutShort();
        }
        int at = offset;
        int end = offset + count;
        if (!started && count > 0) {
            started = true;
            out[at++] = value;
            unread--;
        }
        while (at < end) {
            if (left == 0) {
                nextMiniblock();
            }
            int step = Math.min(left, end - at);
            if (width <= WIDEST_IN_A_WORD) {
                accumulate(out, at, at + step);
            } else {
                accumulateWide(out, at, at + step);
            }
            at += step;
            left -= step;
            unread -= step;
        }
    }

    private void nextMiniblock() {
        if (miniblock == miniblocks) {
            least = input.signed();
            widthsStart = input.take(miniblocks);
            miniblock = 0;
        }
        width = input.bytes[widthsStart + miniblock++] & 255;
        if (width > Long.SIZE) {
            throw Corruption.of("a delta-encoded page packs numbers in " + width + " bits");
        }
        left = (int) Math.min(miniblockValues, unread);
        // The last miniblock should be padded to its full size, but not every writer does that.
        long needed = ((long) left * width + 7) / 8;
        long padded = (long) miniblockValues / 8 * width;
        bit = 8L * input.take(Math.max(needed, Math.min(padded, input.remaining())));
    }

    private void accumulate(long[] out, int from, int to) {
        byte[] bytes = input.bytes;
        long mask = (1L << width) - 1;
        long sum = value;
        long at = bit;
        for (int i = from; i < to; i++) {
            sum += least + (PageInput.word(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
            out[i] = sum;
            at += width;
        }
        value = sum;
        bit = at;
    }

    private void accumulateWide(long[] out, int from, int to) {
        byte[] bytes = input.bytes;
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long sum = value;
        long at = bit;
        for (int i = from; i < to; i++) {
            int index = (int) (at >>> 3);
            int shift = (int) at & 7;
            long word = PageInput.word(bytes, index) >>> shift;
            if (shift + width > Long.SIZE) {
                word |= (long) bytes[index + Long.BYTES] << (Long.SIZE - shift);
            }
            sum += least + (word & mask);
            out[i] = sum;
            at += width;
        }
        value = sum;
        bit = at;
    }
}
