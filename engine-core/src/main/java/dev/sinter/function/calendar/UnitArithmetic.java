package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.DateArithmetic;
import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import java.util.List;

/** The functions that move a timestamp by a unit of time, or count units between two. */
public final class UnitArithmetic {
    public static final String NAMES = "timestampadd timestampdiff months_between";

    private static final double SECONDS_PER_LONG_MONTH = 31.0 * Times.SECONDS_PER_DAY;

    private UnitArithmetic() {}

    /** Each is so many months or so many microseconds. */
    private enum Unit {
        YEAR(12),
        QUARTER(3),
        MONTH(1),
        WEEK(7 * Times.MICROS_PER_DAY),
        DAY(Times.MICROS_PER_DAY),
        DAYOFYEAR(Times.MICROS_PER_DAY),
        HOUR(Times.MICROS_PER_HOUR),
        MINUTE(Times.MICROS_PER_MINUTE),
        SECOND(Times.MICROS_PER_SECOND),
        MILLISECOND(1000),
        MICROSECOND(1);

        private final long size;

        Unit(long size) {
            this.size = size;
        }

        static Unit of(Arguments call) {
            Literal name = call.constant(0);
            for (Unit unit : values()) {
                if (!name.isNull() && unit.name().equalsIgnoreCase(name.value().string())) {
                    return unit;
                }
            }
            throw new SinterException("22023", "The unit must be one of " + List.of(values()) + ", not " + name)
                    .named("INVALID_PARAMETER_VALUE.DATETIME_UNIT");
        }

        String kind() {
            return compareTo(MONTH) <= 0 ? "Months" : "Time";
        }
    }

    @SqlFunction(
            names = "timestampadd",
            takes = "string, bigint, timestamp|timestamp_ntz",
            returns = "timestamp",
            description = "A timestamp so many units later. The unit, from YEAR to MICROSECOND, has no quotes. "
                    + "Days and larger units keep the time on the wall clock; smaller ones are elapsed time. "
                    + "With a unit, dateadd and date_add do the same.",
            example = "timestampadd(MONTH, 1, '2024-01-31 10:00:00') => 2024-02-29 10:00:00")
    public static Expression add(Arguments call) {
        Unit unit = Unit.of(call);
        // Hours and smaller units are elapsed time, even where they add up to days. In UTC, all time is.
        Zone zone = unit.compareTo(Unit.HOUR) >= 0 ? Zone.UTC : Zone.of(call.type(2), call.zone());
        Implementation method = Implementation.of(UnitArithmetic.class, "add" + unit.kind(), unit.size, zone);
        return Operation.call(
                call.name(), Notation.REVERSED, method, call.type(2), call.get(1), call.get(2), call.get(0));
    }

    @SqlFunction(
            names = "timestampdiff",
            takes = "string, timestamp, timestamp",
            returns = "bigint",
            description = "The whole units on the wall clock from one timestamp to another. The unit has no quotes. "
                    + "With a unit, datediff, date_diff and timediff do the same.",
            example = "timestampdiff(MONTH, '2024-01-31', '2024-03-30') => 1")
    public static Expression difference(Arguments call) {
        Unit unit = Unit.of(call);
        if (unit == Unit.DAYOFYEAR) {
            throw new SinterException("22023", "DAYOFYEAR is no unit of a difference: write DAY");
        }
        Implementation method =
                Implementation.of(UnitArithmetic.class, "count" + unit.kind(), unit.size, Zone.of(call.zone()));
        return Operation.call(
                call.name(), Notation.REVERSED, method, AtomicType.LONG, call.get(1), call.get(2), call.get(0));
    }

    @SqlFunction(
            names = "months_between",
            takes = "timestamp, timestamp, boolean = true",
            returns = "double",
            description = "The months from the second timestamp to the first: whole if they share a day of the month "
                    + "or both end one, and else with months of 31 days. Unless told not to, it rounds to 8 digits.",
            example = "months_between('2024-03-31', '2024-02-29') => 1.0")
    public static Expression monthsBetween(Arguments call) {
        Zone zone = Zone.of(call.zone());
        return call.call(AtomicType.DOUBLE, Implementation.of(UnitArithmetic.class, "fractionalMonths", zone));
    }

    @Scalar(canFail = true)
    public static long addMonths(long count, long timestamp, long size, Zone zone) {
        int months = Dates.checked(EpochFunctions.fromUnits(count, size));
        return DateArithmetic.addMonthsToTimestamp(timestamp, months, 1, zone);
    }

    @Scalar(canFail = true)
    public static long addTime(long count, long timestamp, long size, Zone zone) {
        return DateArithmetic.addMicros(timestamp, EpochFunctions.fromUnits(count, size), 1, zone);
    }

    @Scalar(canFail = true)
    public static long countTime(long start, long end, long size, Zone zone) {
        return DateArithmetic.subtractTimestamps(end, start, zone) / size;
    }

    @Scalar
    public static long countMonths(long start, long end, long size, Zone zone) {
        int first = zone.date(start);
        int last = zone.date(end);
        // The last day counts only once its time of day has come.
        long later = microOfDay(end, zone) - microOfDay(start, zone);
        last += last > first && later < 0 ? -1 : last < first && later > 0 ? 1 : 0;
        return (monthsApart(last, first) * 32 + Dates.dayOfMonth(last) - Dates.dayOfMonth(first)) / 32 / size;
    }

    private static long microOfDay(long timestamp, Zone zone) {
        return zone.secondOfDay(timestamp) * Times.MICROS_PER_SECOND + Times.microOfSecond(timestamp);
    }

    private static long monthsApart(int last, int first) {
        return (Dates.year(last) - Dates.year(first)) * 12L + Dates.month(last) - Dates.month(first);
    }

    @Scalar(canFail = true)
    public static double fractionalMonths(long end, long start, boolean rounds, Zone zone) {
        int last = zone.date(end);
        int first = zone.date(start);
        double whole = (double) monthsApart(last, first);
        long days = (long) Dates.dayOfMonth(last) - Dates.dayOfMonth(first);
        if (days == 0 || (Dates.lastDay(last) == last && Dates.lastDay(first) == first)) {
            return whole;
        }
        long seconds = days * Times.SECONDS_PER_DAY
                + Times.seconds(end - zone.startOfDay(last))
                - Times.seconds(start - zone.startOfDay(first));
        double months = whole + (double) seconds / SECONDS_PER_LONG_MONTH;
        return rounds ? (double) Math.round(months * 1e8) / 1e8 : months;
    }
}
