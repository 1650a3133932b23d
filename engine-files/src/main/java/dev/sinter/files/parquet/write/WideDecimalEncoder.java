package dev.sinter.files.parquet.write;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decimals of more than 18 digits, as big-endian two's complement of a fixed length. */
final class WideDecimalEncoder extends ValueEncoder {
    private static final int FULL = 2 * Long.BYTES;

    private final int width;
    private final Bytes value = new Bytes();
    private long minHigh;
    private long minLow;
    private long maxHigh;
    private long maxLow;

    WideDecimalEncoder(int width, WriteOptions options) {
        super(options);
        this.width = width;
    }

    @Override
    void addValues(ColumnVector vector, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            plain.put(take((WideVector) vector, rows[i]), FULL - width, width);
        }
    }

    @Override
    void addIndexes(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary) {
        int at = numbers.take(count);
        for (int i = 0; i < count; i++) {
            numbers.data[at + i] = dictionary.indexOf(take((WideVector) vector, rows[i]), FULL - width, width, false);
        }
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        if (minHigh > maxHigh) {
            return null;
        }
        byte[] min = Arrays.copyOfRange(bigEndian(minHigh, minLow), FULL - width, FULL);
        byte[] max = Arrays.copyOfRange(bigEndian(maxHigh, maxLow), FULL - width, FULL);
        return new ChunkBounds(min, true, max, true);
    }

    @Override
    void startChunk() {
        minHigh = Long.MAX_VALUE;
        maxHigh = Long.MIN_VALUE;
    }

    private byte[] take(WideVector vector, int row) {
        long high = vector.highs[row];
        long low = vector.lows[row];
        if (Ordering.compare(high, low, minHigh, minLow) < 0) {
            minHigh = high;
            minLow = low;
        }
        if (Ordering.compare(high, low, maxHigh, maxLow) > 0) {
            maxHigh = high;
            maxLow = low;
        }
        return bigEndian(high, low);
    }

    private byte[] bigEndian(long high, long low) {
        value.size = 0;
        value.putLong(Long.reverseBytes(high));
        value.putLong(Long.reverseBytes(low));
        return value.data;
    }
}
