package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.column.ParquetTypes;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Integers and floating-point numbers of four or eight bytes, handled as their bits. */
final class NumberEncoder extends ValueEncoder {
    private final int width;
    private final boolean floating;
    private final long divisor;
    private long[] bits = {};
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private double realMin = Double.POSITIVE_INFINITY;
    private double realMax = Double.NEGATIVE_INFINITY;
    private long nanCount;

    NumberEncoder(ParquetTypes.Storage storage) {
        PhysicalType physical = storage.physical();
        this.divisor = storage.divisor();
        this.width = physical == PhysicalType.INT32 || physical == PhysicalType.FLOAT ? Integer.BYTES : Long.BYTES;
        this.floating = physical == PhysicalType.FLOAT || physical == PhysicalType.DOUBLE;
    }

    @Override
    void addPlain(ColumnVector vector, int[] rows, int count) {
        long[] values = gather(vector, rows, count);
        for (int i = 0; i < count; i++) {
            put(values[i], plain);
        }
    }

    @Override
    void addIndexed(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary, int[] indexes, int at) {
        long[] values = gather(vector, rows, count);
        for (int i = 0; i < count; i++) {
            indexes[at + i] = dictionary.indexOf(values[i], width);
        }
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        if (!floating) {
            return min > max ? null : new ChunkBounds(bytesOf(min), true, bytesOf(max), true);
        }
        // ChunkBounds may not hold NaN, but readers that sort it above all numbers would skip it by bounds that leave
        // it
        // out.
        if (nanCount > 0 || realMin > realMax) {
            return null;
        }
        return new ChunkBounds(
                bytesOfReal(realMin == 0 ? -0.0 : realMin), true, bytesOfReal(realMax == 0 ? 0.0 : realMax), true);
    }

    @Override
    long nanCount() {
        return floating ? nanCount : -1;
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes() + 8L * bits.length;
    }

    private long[] gather(ColumnVector vector, int[] rows, int count) {
        if (bits.length < count) {
            bits = new long[ColumnVector.grown(bits.length, count)];
        }
        long[] out = bits;
        if (vector instanceof IntVector ints) {
            for (int i = 0; i < count; i++) {
                out[i] = note(ints.values[rows[i]]);
            }
        } else if (vector instanceof LongVector longs && divisor != 1) {
            for (int i = 0; i < count; i++) {
                out[i] = note(longs.values[rows[i]] / divisor);
            }
        } else if (vector instanceof LongVector longs) {
            for (int i = 0; i < count; i++) {
                out[i] = note(longs.values[rows[i]]);
            }
        } else if (vector instanceof FloatVector floats) {
            for (int i = 0; i < count; i++) {
                noteReal(floats.values[rows[i]]);
                out[i] = Float.floatToIntBits(floats.values[rows[i]]);
            }
        } else {
            double[] doubles = ((DoubleVector) vector).values;
            for (int i = 0; i < count; i++) {
                noteReal(doubles[rows[i]]);
                out[i] = Double.doubleToLongBits(doubles[rows[i]]);
            }
        }
        return out;
    }

    private long note(long value) {
        min = Math.min(min, value);
        max = Math.max(max, value);
        return value;
    }

    private void noteReal(double value) {
        if (value < realMin) {
            realMin = value;
        }
        if (value > realMax) {
            realMax = value;
        }
        if (Double.isNaN(value)) {
            nanCount++;
        }
    }

    private void put(long value, Bytes target) {
        if (width == Long.BYTES) {
            target.putLong(value);
        } else {
            target.putInt((int) value);
        }
    }

    private byte[] bytesOfReal(double value) {
        return bytesOf(width == Long.BYTES ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value));
    }

    private byte[] bytesOf(long value) {
        Bytes bytes = new Bytes();
        put(value, bytes);
        return bytes.toArray();
    }
}
