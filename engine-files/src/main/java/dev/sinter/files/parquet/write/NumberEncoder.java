package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.column.ParquetTypes;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Integers and floating-point numbers of four or eight bytes, handled as their bits. Integers that lie close together are
 * packed as differences, which takes a fraction of the time that a codec needs to squeeze out their unused bytes.
 */
final class NumberEncoder extends ValueEncoder {
    /** So many values of a chunk are tried both ways. */
    private static final int SAMPLE = 2048;
    /** Fewer are not worth the trial. */
    private static final int LEAST_SAMPLE = 128;

    private final int width;
    private final boolean floating;
    private final boolean mayPack;
    private final long divisor;
    /** The bits to invert in a negative number, so that the bits order as the numbers do. */
    private final long inverted;

    private @Nullable PageEncoding encoding;

    /** What the codec is told about the plain pages of this chunk, or 0 before that is known. */
    private int unit;

    private long min;
    private long max;
    private long nanCount;

    NumberEncoder(ParquetTypes.Storage storage, WriteOptions options) {
        super(options);
        PhysicalType physical = storage.physical();
        divisor = storage.divisor();
        width = physical == PhysicalType.INT32 || physical == PhysicalType.FLOAT ? Integer.BYTES : Long.BYTES;
        floating = physical == PhysicalType.FLOAT || physical == PhysicalType.DOUBLE;
        mayPack = !floating && options.differences();
        inverted = !floating ? 0 : width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
    }

    @Override
    void addValues(ColumnVector vector, int[] rows, int count) {
        int at = numbers.take(count);
        if (vector instanceof LongVector longs) {
            gather(longs.values, rows, count, numbers.data, at);
        } else if (vector instanceof IntVector ints) {
            gather(ints.values, rows, count, numbers.data, at);
        } else if (vector instanceof DoubleVector doubles) {
            nanCount += gather(doubles.values, rows, count, numbers.data, at);
        } else {
            nanCount += gather(((FloatVector) vector).values, rows, count, numbers.data, at);
        }
        for (int i = at; divisor != 1 && i < numbers.size; i++) {
            numbers.data[i] /= divisor;
        }
    }

    private static void gather(long[] values, int[] rows, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[rows[i]];
        }
    }

    private static void gather(int[] values, int[] rows, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[rows[i]];
        }
    }

    /** Returns how many are NaN. */
    private static int gather(double[] values, int[] rows, int count, long[] out, int at) {
        int nans = 0;
        for (int i = 0; i < count; i++) {
            double value = values[rows[i]];
            out[at + i] = Double.doubleToLongBits(value);
            nans += Double.isNaN(value) ? 1 : 0;
        }
        return nans;
    }

    private static int gather(float[] values, int[] rows, int count, long[] out, int at) {
        int nans = 0;
        for (int i = 0; i < count; i++) {
            float value = values[rows[i]];
            out[at + i] = Float.floatToIntBits(value);
            nans += Float.isNaN(value) ? 1 : 0;
        }
        return nans;
    }

    @Override
    void addIndexes(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary) {
        addValues(vector, rows, count);
        dictionary.index(numbers.data, numbers.size - count, numbers.size, width);
    }

    @Override
    void expand(ChunkDictionary dictionary) {
        long[] entries = dictionary.numbers();
        long[] values = numbers.data;
        for (int i = 0; i < numbers.size; i++) {
            values[i] = entries[(int) values[i]];
        }
    }

    @Override
    double bitsPerValue(ChunkDictionary dictionary) {
        cover(dictionary);
        // A difference may have either sign, which takes one bit more than the range.
        return Math.min(Byte.SIZE * width, mayPack ? BitPacker.widthOf(max - min) + 1 : Long.SIZE);
    }

    @Override
    void cover(ChunkDictionary dictionary) {
        cover(dictionary.numbers(), dictionary.size());
    }

    private void cover(long[] values, int count) {
        long least = min;
        long greatest = max;
        for (int i = 0; i < count; i++) {
            long value = ordered(values[i]);
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
        }
        min = least;
        max = greatest;
    }

    /** It is its own inverse. */
    private long ordered(long bits) {
        return bits ^ (bits >> 63 & inverted);
    }

    @Override
    PageEncoding drainValues(PageWriter writer) {
        int count = numbers.size;
        numbers.size = 0;
        cover(numbers.data, count);
        if (encoding == null && mayPack && count >= LEAST_SAMPLE) {
            encoding = packingPays(Math.min(count, SAMPLE), writer)
                    ? PageEncoding.DELTA_BINARY_PACKED
                    : PageEncoding.PLAIN;
        }
        if (encoding == PageEncoding.DELTA_BINARY_PACKED && count > 0) {
            writer.differences.write(numbers.data, count, Byte.SIZE * width, writer.body);
            return PageEncoding.DELTA_BINARY_PACKED;
        }
        // Hashes and random keys share no parts, so seven of eight searches for one would be in vain.
        if (unit == 0 && width == Long.BYTES && count >= 2 * SAMPLE) {
            int start = writer.body.size;
            writer.body.putNumbers(numbers.data, SAMPLE, width);
            unit = writer.repeatsOnlyWords(start) ? width : 1;
        }
        writer.unit = Math.max(1, unit);
        writer.body.putNumbers(numbers.data, count, width);
        return PageEncoding.PLAIN;
    }

    /** A codec does better than packing where large values come again, or a few outliers widen every difference. */
    private boolean packingPays(int count, PageWriter writer) {
        Bytes body = writer.body;
        int start = body.size;
        writer.differences.write(numbers.data, count, Byte.SIZE * width, body);
        if (body.size - start > count * width / 8 * 7) {
            body.size = start;
            return false;
        }
        int packed = writer.takeBack(start);
        body.putNumbers(numbers.data, count, width);
        return packed - packed / 16 <= writer.takeBack(start);
    }

    @Override
    long pageBytes() {
        return (long) width * numbers.size;
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        // Bounds may not hold NaN, but readers that sort it above all numbers would skip it by bounds that leave it
        // out.
        if (min > max || nanCount > 0) {
            return null;
        }
        // In this order -0.0 is -1 and 0.0 is 0. A bound at either zero must cover both.
        long least = floating && min == 0 ? -1 : min;
        long greatest = floating && max == -1 ? 0 : max;
        return new ChunkBounds(bytesOf(ordered(least)), true, bytesOf(ordered(greatest)), true);
    }

    private byte[] bytesOf(long value) {
        Bytes bytes = new Bytes();
        bytes.putLong(value);
        bytes.size = width;
        return bytes.toArray();
    }

    @Override
    long nanCount() {
        return floating ? nanCount : -1;
    }

    @Override
    void startChunk() {
        encoding = null;
        unit = 0;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        nanCount = 0;
    }
}
