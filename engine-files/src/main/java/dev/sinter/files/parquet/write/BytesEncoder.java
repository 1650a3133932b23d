package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.CodeTranslation;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings and binary values, which order by unsigned bytes. */
final class BytesEncoder extends ValueEncoder {
    /** One byte more than a bound holds tells whether it is exact. */
    private static final int KEPT = ChunkBounds.MAX_LENGTH + 1;
    /** Of a larger dictionary, too few entries come twice in a chunk. */
    private static final int MOST_CODES = 1 << 16;

    private final boolean text;
    private CodeTranslation translation = new CodeTranslation(MOST_CODES);
    private byte @Nullable [] min;
    private byte[] max = {};

    BytesEncoder(boolean text, WriteOptions options) {
        super(options);
        this.text = text;
    }

    @Override
    void addValues(ColumnVector vector, int[] rows, int count) {
        BytesVector strings = (BytesVector) vector;
        plain.reserve(plainLength(strings.lengths, rows, count));
        byte[] out = plain.data;
        int at = plain.size;
        for (int i = 0; i < count; i++) {
            int length = strings.lengths[rows[i]];
            Bytes.setInt(out, at, length);
            System.arraycopy(strings.data, strings.starts[rows[i]], out, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
        plain.size = at;
    }

    private static long plainLength(int[] lengths, int[] rows, int count) {
        long total = (long) Integer.BYTES * count;
        for (int i = 0; i < count; i++) {
            total += lengths[rows[i]];
        }
        return total;
    }

    @Override
    void addIndexes(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary) {
        BytesVector strings = (BytesVector) vector;
        int at = numbers.take(count);
        int[] known = translation.of(strings);
        if (known == null) {
            lookUp(strings, rows, count, dictionary, numbers.data, at);
        } else {
            translate(strings, rows, count, dictionary, known, numbers.data, at);
        }
    }

    private static void lookUp(
            BytesVector strings, int[] rows, int count, ChunkDictionary dictionary, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = dictionary.indexOf(strings.data, strings.starts[rows[i]], strings.lengths[rows[i]], true);
        }
    }

    private static void translate(
            BytesVector strings, int[] rows, int count, ChunkDictionary dictionary, int[] known, long[] out, int at) {
        int[] codes = strings.codes();
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int index = known[codes[row]];
            if (index == CodeTranslation.UNKNOWN) {
                index = dictionary.indexOf(strings.data, strings.starts[row], strings.lengths[row], true);
                known[codes[row]] = index;
            }
            out[at + i] = index;
        }
    }

    @Override
    void cover(ChunkDictionary dictionary) {
        cover(dictionary.page);
    }

    @Override
    PageEncoding drainValues(PageWriter writer) {
        cover(plain);
        return super.drainValues(writer);
    }

    /** Widens the bounds to cover strings in the plain encoding. */
    private void cover(Bytes strings) {
        strings.reserve(Integer.BYTES + Long.BYTES);
        byte[] data = strings.data;
        int least = 0;
        int greatest = 0;
        long leastHead = head(data, 0);
        long greatestHead = leastHead;
        for (int at = 0; (at = nextOutside(data, at, strings.size, leastHead, greatestHead)) < strings.size; ) {
            long head = head(data, at);
            if (head >= greatestHead && compare(data, at, greatest) > 0) {
                greatest = at;
                greatestHead = head;
            } else if (head <= leastHead && compare(data, at, least) < 0) {
                least = at;
                leastHead = head;
            }
            at += Integer.BYTES + Bytes.getInt(data, at);
        }
        if (strings.size > 0) {
            byte[] low = kept(data, least);
            byte[] high = kept(data, greatest);
            min = min == null || Arrays.compareUnsigned(low, min) < 0 ? low : min;
            max = Arrays.compareUnsigned(high, max) > 0 ? high : max;
        }
    }

    /** Passes over the strings that their heads show to lie between two others. */
    private static int nextOutside(byte[] data, int from, int end, long leastHead, long greatestHead) {
        int at = from;
        while (at < end) {
            long head = head(data, at);
            if (head <= leastHead || head >= greatestHead) {
                break;
            }
            at += Integer.BYTES + Bytes.getInt(data, at);
        }
        return at;
    }

    /** The first eight bytes of a string, as a number that orders as they do. */
    private static long head(byte[] data, int at) {
        long bytes = Bytes.getLong(data, at + Integer.BYTES) & Bytes.maskOf(Bytes.getInt(data, at));
        return Long.reverseBytes(bytes) ^ Long.MIN_VALUE;
    }

    private static int compare(byte[] data, int left, int right) {
        int leftStart = left + Integer.BYTES;
        int rightStart = right + Integer.BYTES;
        int leftEnd = leftStart + Bytes.getInt(data, left);
        return Arrays.compareUnsigned(
                data, leftStart, leftEnd, data, rightStart, rightStart + Bytes.getInt(data, right));
    }

    private static byte[] kept(byte[] data, int at) {
        int start = at + Integer.BYTES;
        return Arrays.copyOfRange(data, start, start + Math.min(KEPT, Bytes.getInt(data, at)));
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        return min == null ? null : ChunkBounds.shortened(min, max, text);
    }

    @Override
    void startChunk() {
        translation.forget();
        min = null;
        max = new byte[0];
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes() + translation.retainedBytes();
    }

    @Override
    void release() {
        super.release();
        translation = new CodeTranslation(MOST_CODES);
    }
}
