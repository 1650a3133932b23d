package dev.sinter.datetime;

import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** The operators on the type {@code interval} for when ANSI mode is off. Sums wrap around, and products saturate. */
public final class WrappingIntervals {
    private WrappingIntervals() {}

    @Scalar
    public static void add(long high, long low, long otherHigh, long otherLow, int sign, Value out) {
        int months = CalendarIntervals.months(high) + sign * CalendarIntervals.months(otherHigh);
        int days = CalendarIntervals.days(high) + sign * CalendarIntervals.days(otherHigh);
        CalendarIntervals.store(months, days, low + sign * otherLow, out);
    }

    @Scalar
    public static void negate(long high, long low, Value out) {
        add(0, 0, high, low, -1, out);
    }

    @Scalar
    public static void multiply(long high, long low, double factor, Value out) {
        store(
                CalendarIntervals.months(high) * factor,
                CalendarIntervals.days(high) * factor,
                (double) low * factor,
                out);
    }

    @Scalar(returnsNull = true)
    public static void divide(long high, long low, double divisor, Value out) {
        store(
                CalendarIntervals.months(high) / divisor,
                CalendarIntervals.days(high) / divisor,
                (double) low / divisor,
                out);
        out.isNull = divisor == 0;
    }

    private static void store(double months, double days, double micros, Value out) {
        double fraction = days - (int) days;
        CalendarIntervals.store(
                (int) months, (int) days, Math.round(micros + (double) Times.MICROS_PER_DAY * fraction), out);
    }

    /** Hours are added to the date's midnight, and the result is the day on which they end. */
    @Scalar(canFail = true)
    public static int addToDate(int date, long high, long low, int sign, Zone zone) {
        return low == 0
                ? CalendarIntervals.addToDate(date, high, low, sign)
                : zone.date(CalendarIntervals.addToTimestamp(zone.startOfDay(date), high, low, sign, zone));
    }
}
