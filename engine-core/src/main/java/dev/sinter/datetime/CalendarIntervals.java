package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/**
 * The type {@code interval}, whose months, days and microseconds never carry into one another. The high half of a value
 * holds the months above the days, and the low half the microseconds.
 */
public final class CalendarIntervals {
    private CalendarIntervals() {}

    public static int months(long high) {
        return (int) (high >> Integer.SIZE);
    }

    public static int days(long high) {
        return (int) high;
    }

    /** Stores the three parts, or fails if the months or the days do not fit an int. */
    public static void store(long months, long days, long micros, Value out) {
        if ((int) months != months || (int) days != days) {
            throw overflow();
        }
        out.setWide(months << Integer.SIZE | (days & 0xFFFF_FFFFL), micros);
    }

    public static SinterException overflow() {
        return new SinterException("22003", "Arithmetic overflow: the result does not fit an interval")
                .named("ARITHMETIC_OVERFLOW");
    }

    @Scalar(canFail = true)
    public static void add(long high, long low, long otherHigh, long otherLow, int sign, Value out) {
        try {
            store(
                    months(high) + (long) sign * months(otherHigh),
                    days(high) + (long) sign * days(otherHigh),
                    sign > 0 ? Math.addExact(low, otherLow) : Math.subtractExact(low, otherLow),
                    out);
        } catch (ArithmeticException e) {
            throw overflow();
        }
    }

    @Scalar(canFail = true)
    public static void negate(long high, long low, Value out) {
        add(0, 0, high, low, -1, out);
    }

    @Scalar(canFail = true)
    public static void multiply(long high, long low, double factor, Value out) {
        storeScaled(months(high) * factor, days(high) * factor, (double) low * factor, out);
    }

    @Scalar(canFail = true)
    public static void divide(long high, long low, double divisor, Value out) {
        if (divisor == 0) {
            throw NumericErrors.intervalDivisionByZero();
        }
        storeScaled(months(high) / divisor, days(high) / divisor, (double) low / divisor, out);
    }

    /** A fraction of a month is dropped, and one of a day becomes time. */
    private static void storeScaled(double months, double days, double micros, Value out) {
        double fraction = days - (double) (long) days;
        store((long) months, (long) days, Math.round(micros + (double) Times.MICROS_PER_DAY * fraction), out);
    }

    @Scalar(canFail = true)
    public static int addToDate(int date, long high, long low, int sign) {
        if (low != 0) {
            throw new SinterException(
                    "22009", "Cannot add hours, minutes or seconds to a date: cast the date to a timestamp first");
        }
        return Dates.checked(Dates.addMonths(date, (long) sign * months(high)) + (long) sign * days(high));
    }

    @Scalar(canFail = true)
    public static long addToTimestamp(long timestamp, long high, long low, int sign, Zone zone) {
        long moved = DateArithmetic.addMonthsToTimestamp(timestamp, months(high), sign, zone);
        try {
            return Math.addExact(zone.addDays(moved, (long) sign * days(high)), Math.multiplyExact(low, sign));
        } catch (ArithmeticException e) {
            throw Times.overflow();
        }
    }

    /** The whole units among the months that do not make up a larger one. */
    @Scalar
    public static void monthPart(long high, long low, long unit, long perLarger, Value out) {
        out.low = months(high) / unit % perLarger;
    }

    @Scalar(canFail = true)
    public static int dayPart(long high, long low) {
        return Dates.checked(days(high) + low / Times.MICROS_PER_DAY);
    }

    /** The whole units among the microseconds that do not make up a larger one. */
    @Scalar
    public static void timePart(long high, long low, long unit, long perLarger, Value out) {
        out.low = low / unit % perLarger;
    }
}
