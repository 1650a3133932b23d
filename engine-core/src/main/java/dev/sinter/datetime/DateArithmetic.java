package dev.sinter.datetime;

import dev.sinter.numeric.NumericErrors;
import dev.sinter.vector.Scalar;

/** Moves dates and timestamps, and measures between them. {@code sign} is 1 to add and -1 to subtract. */
public final class DateArithmetic {
    private DateArithmetic() {}

    @Scalar(canFail = true)
    public static int addDays(int date, int days) {
        return Dates.checked((long) date + days);
    }

    @Scalar(canFail = true)
    public static int subtractDays(int date, int days) {
        return Dates.checked((long) date - days);
    }

    @Scalar(canFail = true)
    public static int addDayInterval(int date, long micros, int sign) {
        return Dates.checked(date + sign * (micros / Times.MICROS_PER_DAY));
    }

    @Scalar(canFail = true)
    public static int addMonths(int date, int months, int sign) {
        return Dates.checked(Dates.addMonths(date, (long) sign * months));
    }

    /** Whole days keep the time on the wall clock; the rest is elapsed time. */
    @Scalar(canFail = true)
    public static long addMicros(long timestamp, long micros, int sign, Zone zone) {
        long moved = zone.addDays(timestamp, sign * (micros / Times.MICROS_PER_DAY));
        try {
            return Math.addExact(moved, sign * (micros % Times.MICROS_PER_DAY));
        } catch (ArithmeticException e) {
            throw Times.overflow();
        }
    }

    @Scalar(canFail = true)
    public static long addMonthsToTimestamp(long timestamp, int months, int sign, Zone zone) {
        int date = zone.date(timestamp);
        return zone.addDays(timestamp, Dates.addMonths(date, (long) sign * months) - date);
    }

    @Scalar(canFail = true)
    public static long subtractDates(int end, int start) {
        try {
            return Math.multiplyExact((long) end - start, Times.MICROS_PER_DAY);
        } catch (ArithmeticException e) {
            throw NumericErrors.intervalOverflow();
        }
    }

    /** The difference on the wall clock, so that a day with a change of offset still counts 24 hours. */
    @Scalar(canFail = true)
    public static long subtractTimestamps(long end, long start, Zone zone) {
        long change = (zone.offsetSeconds(end) - zone.offsetSeconds(start)) * Times.MICROS_PER_SECOND;
        try {
            return Math.addExact(Math.subtractExact(end, start), change);
        } catch (ArithmeticException e) {
            throw NumericErrors.intervalOverflow();
        }
    }
}
