package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Appends a Java number to a numeric vector of any type, or fails if that would change the number. */
final class ExactNumbers {
    /** Decimals of up to 15 digits are told apart by their nearest doubles. */
    private static final double DISTINCT_DECIMALS = 1e15;

    private ExactNumbers() {}

    static void append(long number, ColumnVector vector, Value cell) {
        DataType type = vector.type;
        boolean fits;
        if (type instanceof DecimalType decimal) {
            fits = rescale(number, 0, decimal, cell);
        } else if (type.isFloating()) {
            double real = type == AtomicType.FLOAT ? (double) (float) number : (double) number;
            fits = real < 0x1p63 && (long) real == number;
            cell.setDouble(real);
        } else {
            fits = type == AtomicType.LONG
                    || (type == AtomicType.INT && number == (int) number)
                    || (type == AtomicType.SHORT && number == (short) number)
                    || (type == AtomicType.BYTE && number == (byte) number);
            cell.setLong(number);
        }
        if (!fits) {
            throw misfit(number, type);
        }
        vector.append(cell);
    }

    /** In a decimal, a double stands for the digits that print it, so that 0.1 fits. */
    static void append(double number, ColumnVector vector, Value cell) {
        DataType type = vector.type;
        if (type.isFloating()) {
            if (type == AtomicType.FLOAT && (float) number != number && !Double.isNaN(number)) {
                throw misfit(number, type);
            }
            vector.append(cell.setDouble(number));
        } else if (!Double.isFinite(number)) {
            throw misfit(number, type);
        } else if (type instanceof DecimalType decimal) {
            int scale = Math.min(decimal.scale(), DecimalType.MAX_LONG_PRECISION);
            double power = (double) Decimals.power(scale);
            double unscaled = Math.rint(number * power);
            if (Math.abs(unscaled) < DISTINCT_DECIMALS
                    && unscaled / power == number
                    && rescale((long) unscaled, scale, decimal, cell)) {
                vector.append(cell);
            } else {
                append(BigDecimal.valueOf(number), vector, cell);
            }
        } else if (number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63) {
            append((long) number, vector, cell);
        } else {
            throw misfit(number, type);
        }
    }

    static void append(float number, ColumnVector vector, Value cell) {
        if (vector.type instanceof DecimalType && Float.isFinite(number)) {
            append(new BigDecimal(Float.toString(number)), vector, cell);
        } else {
            append((double) number, vector, cell);
        }
    }

    static void append(BigDecimal number, ColumnVector vector, Value cell) {
        DataType type = vector.type;
        if (type instanceof DecimalType decimal) {
            if (!Decimals.storeExactly(number, decimal, cell)) {
                throw misfit(number, type);
            }
            vector.append(cell);
        } else if (type.isFloating()) {
            double real = type == AtomicType.FLOAT ? number.floatValue() : number.doubleValue();
            String digits = type == AtomicType.FLOAT ? Float.toString((float) real) : Double.toString(real);
            if (!Double.isFinite(real)
                    || (new BigDecimal(digits).compareTo(number) != 0 && new BigDecimal(real).compareTo(number) != 0)) {
                throw misfit(number, type);
            }
            vector.append(cell.setDouble(real));
        } else {
            try {
                append(number.longValueExact(), vector, cell);
            } catch (ArithmeticException e) {
                throw misfit(number, type);
            }
        }
    }

    private static boolean rescale(long unscaled, int scale, DecimalType type, Value out) {
        return Decimals.rescale(
                unscaled >> 63, unscaled, 0, RoundingMode.DOWN, type.scale() - scale, type.precision(), out);
    }

    private static SinterException misfit(Number number, DataType type) {
        return new SinterException("22003", number + " does not fit " + type.sql() + " exactly");
    }
}
