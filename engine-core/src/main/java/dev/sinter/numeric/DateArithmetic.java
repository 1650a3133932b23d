package dev.sinter.numeric;

import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Scalar;
import dev.sinter.types.AtomicType;

/** Moves dates and timestamps, and measures between them. {@code sign} is 1 to add and -1 to subtract. */
public final class DateArithmetic {
    private DateArithmetic() {}

    /** A call that adds or subtracts an int number of days. */
    public static Call shift(String name, Expression date, int sign, Expression days) {
        Implementation method = Implementation.of(DateArithmetic.class, sign > 0 ? "addDays" : "subtractDays");
        Bounds bounds = sign > 0 ? Bounds.Derived.SUM : Bounds.Derived.DIFFERENCE;
        return new Operation(name, Operation.Notation.CALL, method, bounds).call(AtomicType.DATE, date, days);
    }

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
