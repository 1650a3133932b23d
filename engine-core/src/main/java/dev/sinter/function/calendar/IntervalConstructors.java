package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** The functions that make an interval from its fields. */
public final class IntervalConstructors {
    public static final String NAMES = "make_interval try_make_interval make_dt_interval make_ym_interval";

    private IntervalConstructors() {}

    @SqlFunction(
            names = "make_interval try_make_interval",
            takes = "int = 0, int = 0, int = 0, int = 0, int = 0, int = 0, any?",
            returns = "interval",
            description = "The calendar interval of years, months, weeks, days, hours, minutes and seconds. "
                    + "On overflow try_make_interval gives NULL.",
            example = "make_interval(1, 2, 1, 1, 0, 90, 0.5) => 1 years 2 months 8 days 1 hours 30 minutes 0.5 seconds")
    public static Expression makeInterval(Arguments call) {
        boolean lenient = !call.failsOnError();
        Implementation method = Implementation.of(IntervalConstructors.class, "calendar", lenient)
                .nullsIf(!lenient, "present");
        return call.call(AtomicType.INTERVAL, method.safeIf(lenient), withSeconds(call, 6));
    }

    @SqlFunction(
            names = "make_dt_interval",
            takes = "int = 0, int = 0, int = 0, any?",
            returns = "day-time",
            description = "The interval of days, hours, minutes and seconds.",
            example = "make_dt_interval(1, 25) => 2 01:00:00.000000000")
    public static Expression makeDayTime(Arguments call) {
        Implementation method = Implementation.of(IntervalConstructors.class, "dayTime");
        return call.call(DayTimeIntervalType.DAY_TO_SECOND, method, withSeconds(call, 3));
    }

    @SqlFunction(
            names = "make_ym_interval",
            takes = "int = 0, int = 0",
            returns = "year-month",
            description = "The interval of years and months.",
            example = "make_ym_interval(1, 14) => 2-2")
    @Scalar(canFail = true)
    public static int yearMonth(int years, int months) {
        long total = years * 12L + months;
        if ((int) total != total) {
            throw NumericErrors.intervalOverflow();
        }
        return (int) total;
    }

    private static List<Expression> withSeconds(Arguments call, int index) {
        List<Expression> arguments = new ArrayList<>(call.list().subList(0, index));
        arguments.add(
                call.size() > index
                        ? DatetimeConstructors.seconds(call, index, DecimalType.MAX_LONG_PRECISION)
                        : Literal.of(0, new DecimalType(DecimalType.MAX_LONG_PRECISION, 6)));
        return arguments;
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void calendar(
            int years,
            int months,
            int weeks,
            int days,
            int hours,
            int minutes,
            long micros,
            boolean lenient,
            Value out) {
        try {
            CalendarIntervals.store(years * 12L + months, weeks * 7L + days, dayTime(0, hours, minutes, micros), out);
        } catch (SinterException e) {
            DatetimeConstructors.nullIf(lenient, e, out);
        }
    }

    @Scalar(canFail = true)
    public static long dayTime(int days, int hours, int minutes, long micros) {
        try {
            return Math.addExact(
                    Math.multiplyExact((days * 24L + hours) * 60 + minutes, Times.MICROS_PER_MINUTE), micros);
        } catch (ArithmeticException e) {
            throw NumericErrors.intervalOverflow();
        }
    }
}
