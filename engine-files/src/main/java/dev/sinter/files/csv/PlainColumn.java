package dev.sinter.files.csv;

import dev.sinter.datetime.Zone;
import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.WideVector;

/** Stores {@link PlainValues} in a vector, in a loop for each type, as far as they fit it without rounding. */
final class PlainColumn {
    private static final int MAX_POWER = DecimalType.MAX_LONG_PRECISION;

    private final ColumnVector vector;
    private final Zone zone;
    private final int scale;
    private final int wholeDigits;

    PlainColumn(ColumnVector vector, Zone zone) {
        this.vector = vector;
        this.zone = zone;
        scale = vector.type instanceof DecimalType decimal ? decimal.scale() : 0;
        wholeDigits = vector.type instanceof DecimalType decimal ? decimal.precision() - scale : PlainValues.FRACTION;
    }

    static boolean takesNumbers(DataType type) {
        return type == AtomicType.INT
                || type == AtomicType.LONG
                || type == AtomicType.DOUBLE
                || (type instanceof DecimalType decimal && decimal.scale() >= 0 && decimal.scale() <= 30);
    }

    static boolean takesTimes(DataType type) {
        return type == AtomicType.DATE || type == AtomicType.TIMESTAMP;
    }

    /** Stores the rows from {@code from} on, and gives the first that does not fit, or {@code rows}. */
    int store(PlainValues plain, int from, int rows) {
        if (vector instanceof IntVector ints) {
            return plain.times
                    ? dates(plain.values, plain.shapes, from, rows, ints.values)
                    : ints(plain.values, plain.shapes, from, rows, ints.values);
        }
        if (vector instanceof LongVector longs) {
            return plain.times
                    ? timestamps(plain.values, plain.shapes, from, rows, longs.values)
                    : longs(plain.values, plain.shapes, from, rows, longs.values);
        }
        return vector instanceof WideVector wides
                ? wides(plain.values, plain.shapes, from, rows, wides.highs, wides.lows)
                : doubles(plain.values, plain.shapes, from, rows, ((DoubleVector) vector).values);
    }

    private int ints(long[] values, short[] shapes, int from, int rows, int[] out) {
        for (int row = from; row < rows; row++) {
            out[row] = (int) values[row];
            if ((shapes[row] & (PlainValues.LARGE | PlainValues.FRACTION)) != 0 && !storeNull(shapes[row], row)) {
                return row;
            }
        }
        return rows;
    }

    private int dates(long[] values, short[] shapes, int from, int rows, int[] out) {
        for (int row = from; row < rows; row++) {
            out[row] = (int) values[row];
            if (shapes[row] != PlainValues.DATE && !storeNull(shapes[row], row)) {
                return row;
            }
        }
        return rows;
    }

    private int timestamps(long[] values, short[] shapes, int from, int rows, long[] out) {
        boolean fixed = zone.isFixed();
        long offset = zone.offsetSeconds(0) * 1_000_000L;
        for (int row = from; row < rows; row++) {
            int shape = shapes[row];
            if (shape == PlainValues.LOCAL_TIME) {
                out[row] = fixed ? values[row] - offset : zone.fromWallClock(values[row]);
            } else if (shape == PlainValues.ZONED_TIME) {
                out[row] = values[row];
            } else if (!storeNull(shape, row)) {
                return row;
            }
        }
        return rows;
    }

    private int longs(long[] values, short[] shapes, int from, int rows, long[] out) {
        for (int row = from; row < rows; row++) {
            int shape = shapes[row];
            int missing = scale - (shape & PlainValues.FRACTION);
            if (missing >= 0 && PlainValues.wholeDigits(shape) <= wholeDigits) {
                out[row] = values[row] * Decimals.power(missing);
            } else if (!storeNull(shape, row)) {
                return row;
            }
        }
        return rows;
    }

    private int wides(long[] values, short[] shapes, int from, int rows, long[] highs, long[] lows) {
        for (int row = from; row < rows; row++) {
            int shape = shapes[row];
            int missing = scale - (shape & PlainValues.FRACTION);
            if (missing >= 0 && missing <= MAX_POWER && PlainValues.wholeDigits(shape) <= wholeDigits) {
                long factor = Decimals.power(missing);
                highs[row] = Math.multiplyHigh(values[row], factor);
                lows[row] = values[row] * factor;
            } else if (!storeNull(shape, row)) {
                return row;
            }
        }
        return rows;
    }

    private int doubles(long[] values, short[] shapes, int from, int rows, double[] out) {
        for (int row = from; row < rows; row++) {
            int fraction = shapes[row] & PlainValues.FRACTION;
            if (fraction != PlainValues.FRACTION) {
                out[row] = DecimalFloats.toDouble(values[row], fraction);
            } else if (!storeNull(shapes[row], row)) {
                return row;
            }
        }
        return rows;
    }

    private boolean storeNull(int shape, int row) {
        boolean empty = shape == PlainValues.BARE_EMPTY || shape == PlainValues.QUOTED_EMPTY;
        if (empty) {
            vector.setNull(row);
        }
        return empty;
    }
}
