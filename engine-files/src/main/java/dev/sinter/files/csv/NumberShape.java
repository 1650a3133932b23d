package dev.sinter.files.csv;

import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;

/** How large and how fine a column's numbers are, which decides the type that holds them all. */
final class NumberShape {
    private static final int DOUBLE_DIGITS = 17;
    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final int DOUBLE_EXPONENT = 309;

    private int wholeDigits;
    private int scale;
    private boolean fractional;
    private boolean beyondInt;
    private boolean beyondLong;
    private boolean beyondDouble;
    private boolean hasExponent;

    /** Whether there is a NaN or an infinity. */
    boolean special;

    void add(NumberText number, boolean percentIsFraction) {
        int power = number.exponent - (number.percent && percentIsFraction ? 2 : 0);
        wholeDigits = Math.max(wholeDigits, number.wholeDigits + power);
        scale = Math.max(scale, number.fractionDigits - power);
        fractional |= number.hasMark || number.hasExponent || power != 0;
        hasExponent |= number.hasExponent;
        beyondInt |= number.whole < 0 || number.whole > Integer.MAX_VALUE + (number.negative ? 1L : 0);
        beyondLong |= number.whole < 0 && !isLeastLong(number);
        // A printed double has up to 17 digits, but a long whole part with as many is an amount or an identifier.
        beyondDouble |= number.significantDigits > (number.wholeDigits > 11 ? EXACT_DOUBLE_DIGITS : DOUBLE_DIGITS);
    }

    void merge(NumberShape other) {
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        fractional |= other.fractional;
        beyondInt |= other.beyondInt;
        beyondLong |= other.beyondLong;
        beyondDouble |= other.beyondDouble;
        hasExponent |= other.hasExponent;
        special |= other.special;
    }

    /** The narrowest type that loses no digit. Spark's rules prefer a double for fractions, and detection a decimal. */
    DataType type(boolean detect) {
        if (!fractional && !special && !beyondLong) {
            return beyondInt ? AtomicType.LONG : AtomicType.INT;
        }
        int precision = Math.max(1, wholeDigits + scale);
        boolean fitsDecimal = !special && precision <= DecimalType.MAX_PRECISION;
        boolean fitsDouble = !beyondDouble && wholeDigits <= DOUBLE_EXPONENT;
        boolean prefersDouble = !detect || (hasExponent && precision > DecimalType.MAX_LONG_PRECISION);
        if (fitsDouble && (prefersDouble || !fitsDecimal)) {
            return AtomicType.DOUBLE;
        }
        return fitsDecimal ? new DecimalType(precision, scale) : AtomicType.STRING;
    }

    private static boolean isLeastLong(NumberText number) {
        return number.negative && number.length == 20 && TextParsers.spells(number.plain, 1, 20, "9223372036854775808");
    }
}
