package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The functions that make a date or a timestamp from its fields. */
public final class DatetimeConstructors {
    public static final String NAMES = "make_date make_timestamp make_timestamp_ltz make_timestamp_ntz "
            + "try_make_timestamp try_make_timestamp_ltz try_make_timestamp_ntz";

    private static final String WITH_ZONE =
            "make_timestamp make_timestamp_ltz try_make_timestamp try_make_timestamp_ltz";
    private static final String WITHOUT_ZONE = "make_timestamp_ntz try_make_timestamp_ntz";

    /** Just beyond the years that a date can have. */
    private static final int YEAR_LIMIT = 5_900_000;

    private DatetimeConstructors() {}

    @SqlFunction(
            names = "make_date",
            nullOutsideAnsi = true,
            takes = "int, int, int",
            returns = "date",
            description = "The date of a year, a month and a day.",
            example = "make_date(2024, 2, 29) => 2024-02-29")
    @Scalar(canFail = true)
    public static int makeDate(int year, int month, int day) {
        check("year", year, -YEAR_LIMIT, YEAR_LIMIT);
        check("month", month, 1, 12);
        check("day", day, 1, Dates.lengthOfMonth(year, month));
        return Dates.checked(Dates.of(year, month, day));
    }

    @SqlFunction(
            names = WITH_ZONE,
            takes = "int, int, int, int, int, any, string?",
            returns = "timestamp",
            description = "The timestamp of a year, month, day, hour, minute and second, in a zone or else the "
                    + "session's. The try_ forms give NULL for a field that is out of range.",
            example = "make_timestamp(2024, 2, 9, 10, 30, 15.5) => 2024-02-09 10:30:15.5")
    public static Expression makeTimestamp(Arguments call) {
        return fromFields(call, AtomicType.TIMESTAMP);
    }

    @SqlFunction(
            names = WITHOUT_ZONE,
            takes = "int, int, int, int, int, any",
            returns = "timestamp_ntz",
            description = "The timestamp without a zone of a year, month, day, hour, minute and second. "
                    + "The try_ form gives NULL for a field that is out of range.",
            example = "make_timestamp_ntz(2024, 2, 9, 10, 30, 60) => 2024-02-09 10:31:00")
    public static Expression makeTimestampNtz(Arguments call) {
        return fromFields(call, AtomicType.TIMESTAMP_NTZ);
    }

    @SqlFunction(
            names = WITH_ZONE + " " + WITHOUT_ZONE,
            takes = "date, any?, string?",
            returns = "timestamp",
            description = "A date and a time may stand for the six fields.")
    public static Expression fromDate(Arguments call) {
        DataType type = call.name().endsWith("ntz") ? AtomicType.TIMESTAMP_NTZ : AtomicType.TIMESTAMP;
        if (call.size() == 1) {
            return call.call(type, CastRules.implement(AtomicType.DATE, type, call.zone()));
        }
        if (call.type(1) == AtomicType.NULL) {
            return Literal.nullOf(type);
        }
        if (!(call.type(1) instanceof TimeType) || (call.size() == 3 && type != AtomicType.TIMESTAMP)) {
            throw call.mismatch("after a date comes a time, and then a zone if the result has one");
        }
        boolean lenient = !call.failsOnError();
        if (call.size() == 3) {
            return call.call(
                    type,
                    Implementation.of(DatetimeConstructors.class, "timeInNamedZone", lenient)
                            .nullsIf(!lenient, "present"));
        }
        Implementation method = Implementation.of(TimesOfDay.class, "onDate", Zone.of(type, call.zone()));
        return call.call(type, lenient ? method.orNull() : method);
    }

    /** As in Spark, even the lenient form fails on the zone. */
    @Scalar(canFail = true, returnsNull = true)
    public static void timeInNamedZone(
            int date, long time, byte[] name, int offset, int length, boolean lenient, Value out) {
        Zone zone = ZoneFunctions.zone(name, offset, length, out);
        try {
            out.low = TimesOfDay.onDate(date, time, zone);
        } catch (SinterException e) {
            nullIf(lenient, e, out);
        }
    }

    private static Expression fromFields(Arguments call, DataType type) {
        List<Expression> arguments = new ArrayList<>(call.list());
        arguments.set(5, seconds(call, 5, 16));
        boolean lenient = !call.failsOnError();
        boolean takesAnyZone = call.name().startsWith("try_");
        Implementation method = call.size() == 7
                ? Implementation.of(DatetimeConstructors.class, "inNamedZone", lenient, takesAnyZone)
                : Implementation.of(DatetimeConstructors.class, "inZone", Zone.of(type, call.zone()), lenient);
        return call.call(
                type,
                method.safeIf(call.size() == 7 ? takesAnyZone : lenient).nullsIf(!lenient && !takesAnyZone, "present"),
                arguments);
    }

    /** An argument as a decimal whose unscaled value is microseconds. */
    static Expression seconds(Arguments call, int index, int precision) {
        DecimalType type = new DecimalType(precision, 6);
        if (!Coercion.canImplicitlyCast(call.type(index), type)) {
            throw call.mismatch("the seconds must be a number");
        }
        return call.cast(index, type);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void inZone(
            int year, int month, int day, int hour, int minute, long micros, Zone zone, boolean lenient, Value out) {
        try {
            check("hour", hour, 0, 23);
            check("minute", minute, 0, 59);
            // A leap second stands for the start of the next minute.
            if (micros < 0 || micros > Times.MICROS_PER_MINUTE) {
                throw new SinterException(
                                "22023", "The seconds must be from 0 to 60, not " + BigDecimal.valueOf(micros, 6))
                        .named("DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION");
            }
            long midnight = (long) makeDate(year, month, day) * Times.SECONDS_PER_DAY;
            long wall = midnight + hour * 3600L + minute * 60L + Times.seconds(micros);
            out.low = zone.timestamp(wall, Times.microOfSecond(micros));
        } catch (SinterException e) {
            nullIf(lenient, e, out);
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void inNamedZone(
            int year,
            int month,
            int day,
            int hour,
            int minute,
            long micros,
            byte[] zone,
            int offset,
            int length,
            boolean lenient,
            boolean takesAnyZone,
            Value out) {
        try {
            inZone(year, month, day, hour, minute, micros, ZoneFunctions.zone(zone, offset, length, out), lenient, out);
        } catch (SinterException e) {
            nullIf(takesAnyZone, e, out);
        }
    }

    static void nullIf(boolean lenient, SinterException failure, Value out) {
        if (!lenient) {
            throw failure;
        }
        out.setNull();
    }

    static void check(String field, int value, int min, int max) {
        if (value < min || value > max) {
            throw new SinterException(
                            "22023", "The " + field + " must be from " + min + " to " + max + ", not " + value)
                    .named("DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION");
        }
    }
}
