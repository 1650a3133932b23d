package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.cast.DecimalCasts;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.numeric.Decimals;
import dev.sinter.text.CastErrors;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The functions that make times of day, or take only those. */
public final class TimeFunctions {
    public static final String NAMES = "time current_time localtime make_time to_time try_to_time time_trunc time_diff "
            + "time_from_seconds time_from_millis time_from_micros time_to_seconds time_to_millis time_to_micros";

    private static final String UNITS = "HOUR, MINUTE, SECOND, MILLISECOND or MICROSECOND";

    private TimeFunctions() {}

    @SqlFunction(
            names = "time",
            takes = "time",
            returns = "time",
            description = "The value cast to time.",
            example = "time('9:30 PM') => 21:30:00")
    public static Expression asTime(Arguments call) {
        return call.cast(0, TimeType.DEFAULT);
    }

    @SqlFunction(
            names = "current_time localtime",
            takes = "int = 6",
            returns = "time",
            description = "The time in the session's time zone when the query starts, with so many digits of a second.",
            example = "isnull(current_time(0)) => false")
    public static Expression currentTime(Arguments call) {
        Literal digits = call.constant(0);
        if (digits.isNull() || digits.value().low < 0 || digits.value().low > TimeType.MAX_PRECISION) {
            throw call.mismatch("the precision must be from 0 to " + TimeType.MAX_PRECISION);
        }
        TimeType type = new TimeType((int) digits.value().low);
        Expression now = new CurrentTime("current_time(" + type.precision() + ")", AtomicType.TIMESTAMP, call.zone());
        return Casts.to(now, type, call.zone());
    }

    @SqlFunction(
            names = "make_time",
            takes = "int, int, any",
            returns = "time",
            nullable = true,
            description = "The time of an hour, a minute and a second.",
            example = "make_time(9, 30, 15.5) => 09:30:15.5")
    public static Expression makeTime(Arguments call) {
        List<Expression> fields = List.of(call.get(0), call.get(1), DatetimeConstructors.seconds(call, 2, 16));
        return call.call(TimeType.DEFAULT, Implementation.of(TimeFunctions.class, "fromFields"), fields);
    }

    @Scalar(canFail = true)
    public static long fromFields(int hour, int minute, long micros) {
        DatetimeConstructors.check("hour", hour, 0, 23);
        DatetimeConstructors.check("minute", minute, 0, 59);
        if (micros < 0 || micros >= Times.MICROS_PER_MINUTE) {
            throw new SinterException(
                            "22023",
                            "The seconds must be at least 0 and below 60, not " + BigDecimal.valueOf(micros, 6))
                    .named("DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION");
        }
        return hour * TimesOfDay.NANOS_PER_HOUR
                + minute * TimesOfDay.NANOS_PER_MINUTE
                + micros * TimesOfDay.NANOS_PER_MICRO;
    }

    @SqlFunction(
            names = "to_time try_to_time",
            takes = "string, string?",
            returns = "time",
            nullable = true,
            description = "The time in text of a pattern, or else as a cast reads it. "
                    + "Where to_time fails on the text, try_to_time gives NULL.",
            example = "to_time('9.30', 'H.mm') => 09:30:00")
    public static Expression toTime(Arguments call) {
        boolean lenient = call.name().startsWith("try_");
        if (call.size() == 1) {
            Implementation cast = CastRules.implement(AtomicType.STRING, TimeType.DEFAULT, call.zone());
            return call.call(TimeType.DEFAULT, lenient ? cast.orNull() : cast);
        }
        return call.call(TimeType.DEFAULT, Implementation.of(TimeFunctions.class, "parse", lenient));
    }

    /** Even when lenient, it fails on the pattern. */
    @Scalar(canFail = true, returnsNull = true)
    public static void parse(
            byte[] text, int start, int size, byte[] pattern, int at, int length, boolean lenient, Value out) {
        DatetimePattern prepared =
                LastValueCache.get(out, DatetimePattern.class, pattern, at, length, DatetimePattern::forParsing);
        try {
            out.low = prepared.parseTime(text, start, size, TimeType.DEFAULT);
        } catch (SinterException malformed) {
            DatetimeConstructors.nullIf(lenient, malformed, out);
        }
    }

    @SqlFunction(
            names = "time_trunc",
            takes = "string, time",
            returns = "time",
            nullable = true,
            description = "A time cut to a whole " + UNITS + ".",
            example = "time_trunc('minute', TIME '09:30:15') => 09:30:00")
    public static Expression timeTrunc(Arguments call) {
        return call.call(call.type(1), Implementation.of(TimeFunctions.class, "truncate"));
    }

    @Scalar(canFail = true)
    public static long truncate(byte[] unit, int offset, int length, long time) {
        return TimesOfDay.truncate(time, nanosIn(unit, offset, length));
    }

    @SqlFunction(
            names = "time_diff",
            takes = "string, time, time",
            returns = "bigint",
            nullable = true,
            description = "The whole units from the first time to the second: " + UNITS + ".",
            example = "time_diff('hour', TIME '09:30', TIME '17:00') => 7")
    @Scalar(canFail = true)
    public static long difference(byte[] unit, int offset, int length, long start, long end) {
        return (end - start) / nanosIn(unit, offset, length);
    }

    private static long nanosIn(byte[] unit, int offset, int length) {
        int end = offset + length;
        if (TextParsers.spells(unit, offset, end, "hour")) {
            return TimesOfDay.NANOS_PER_HOUR;
        } else if (TextParsers.spells(unit, offset, end, "minute")) {
            return TimesOfDay.NANOS_PER_MINUTE;
        } else if (TextParsers.spells(unit, offset, end, "second")) {
            return TimesOfDay.NANOS_PER_SECOND;
        } else if (TextParsers.spells(unit, offset, end, "millisecond")) {
            return TimesOfDay.NANOS_PER_MILLI;
        } else if (TextParsers.spells(unit, offset, end, "microsecond")) {
            return TimesOfDay.NANOS_PER_MICRO;
        }
        throw new SinterException(
                        "22023", "The unit of a time is " + UNITS + ", not " + CastErrors.quoted(unit, offset, length))
                .named("INVALID_PARAMETER_VALUE.TIME_UNIT");
    }

    @SqlFunction(
            names = "time_from_seconds",
            takes = "numeric",
            returns = "time",
            nullable = true,
            description = "The time that is so many seconds after midnight.",
            example = "time_from_seconds(3600.5) => 01:00:00.5")
    public static Expression fromSeconds(Arguments call) {
        if (call.type(0).isFloating()) {
            return call.call(TimeType.DEFAULT, Implementation.of(TimeFunctions.class, "fromDouble"));
        }
        int scale = Domains.scaleOf(call.type(0));
        Expression wide = call.cast(0, new DecimalType(DecimalType.MAX_PRECISION, scale));
        return call.call(TimeType.DEFAULT, Implementation.of(TimeFunctions.class, "fromDecimal", scale), List.of(wide));
    }

    /** Rounding to the nanosecond first keeps 1.001 from becoming 1.000999. */
    @Scalar(canFail = true)
    public static long fromDouble(double seconds) {
        if (!(seconds >= 0 && seconds < Times.SECONDS_PER_DAY)) {
            throw outsideDay(seconds + " seconds");
        }
        long nanos = Math.min(Math.round(seconds * TimesOfDay.NANOS_PER_SECOND), TimesOfDay.NANOS_PER_DAY - 1);
        return TimesOfDay.truncate(nanos, TimesOfDay.NANOS_PER_MICRO);
    }

    @Scalar(canFail = true)
    public static void fromDecimal(long high, long low, int scale, Value out) {
        int change = TimeType.DEFAULT.precision() - scale;
        boolean fits = high >= 0
                && Decimals.rescale(
                        high,
                        low,
                        Math.max(0, -change),
                        RoundingMode.DOWN,
                        Math.max(0, change),
                        DecimalType.MAX_LONG_PRECISION,
                        out);
        if (!fits || out.low >= Times.MICROS_PER_DAY) {
            throw outsideDay(Decimals.toBigDecimal(high, low, scale).toPlainString() + " seconds");
        }
        out.low *= TimesOfDay.NANOS_PER_MICRO;
    }

    @SqlFunction(
            names = "time_from_millis time_from_micros",
            takes = "integral",
            returns = "time",
            nullable = true,
            description = "The time that is so many milliseconds or microseconds after midnight.",
            example = "time_from_millis(1500) => 00:00:01.5")
    public static Expression fromUnits(Arguments call) {
        return call.call(
                TimeType.DEFAULT,
                Implementation.of(TimeFunctions.class, "fromCount", unitOf(call)),
                List.of(call.cast(0, AtomicType.LONG)));
    }

    @Scalar(canFail = true)
    public static long fromCount(long count, long unit) {
        if (count < 0 || count >= TimesOfDay.NANOS_PER_DAY / unit) {
            throw outsideDay(count + (unit == TimesOfDay.NANOS_PER_MILLI ? " milliseconds" : " microseconds"));
        }
        return count * unit;
    }

    private static SinterException outsideDay(String amount) {
        return new SinterException("22023", "No time of day is " + amount + " after midnight")
                .named("DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION");
    }

    @SqlFunction(
            names = "time_to_seconds",
            takes = "time",
            returns = "decimal(14,6)",
            nullable = true,
            description = "The seconds since midnight.",
            example = "time_to_seconds(TIME '01:00:00.5') => 3600.500000")
    public static Expression toSeconds(Arguments call) {
        DecimalType type = new DecimalType(14, 6);
        return call.call(
                type, CastRules.implement(call.type(0), type, call.zone()).safeIf(true));
    }

    @SqlFunction(
            names = "time_to_millis time_to_micros",
            takes = "time",
            returns = "bigint",
            nullable = true,
            description = "The whole milliseconds or microseconds since midnight.",
            example = "time_to_millis(TIME '00:00:01.5') => 1500")
    public static Expression toUnits(Arguments call) {
        return call.call(AtomicType.LONG, Implementation.of(DecimalCasts.class, "toLong", unitOf(call)));
    }

    private static long unitOf(Arguments call) {
        return call.name().endsWith("millis") ? TimesOfDay.NANOS_PER_MILLI : TimesOfDay.NANOS_PER_MICRO;
    }
}
