package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.TemporalCasts;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.RoundingMode;
import java.util.List;

/** The functions between dates or timestamps and counts of time since 1970. */
public final class EpochFunctions {
    public static final String NAMES = "unix_date date_from_unix_date unix_seconds unix_millis unix_micros "
            + "timestamp_seconds timestamp_millis timestamp_micros";

    private static final int MICRO_DIGITS = 6;

    private EpochFunctions() {}

    @SqlFunction(
            names = "unix_date",
            takes = "any",
            returns = "int",
            description = "The days since 1970-01-01 of a date.",
            example = "unix_date(DATE '1970-02-01') => 31")
    public static Expression unixDate(Arguments call) {
        return call.call(AtomicType.INT, CastRules.identity(AtomicType.INT), exactly(call, AtomicType.DATE));
    }

    @SqlFunction(
            names = "date_from_unix_date",
            takes = "int",
            returns = "date",
            description = "The date so many days after 1970-01-01.",
            example = "date_from_unix_date(31) => 1970-02-01")
    public static Expression dateFromUnixDate(Arguments call) {
        return call.call(AtomicType.DATE, CastRules.identity(AtomicType.INT));
    }

    @SqlFunction(
            names = "unix_seconds unix_millis unix_micros",
            takes = "any",
            returns = "bigint",
            description = "The whole seconds, milliseconds or microseconds from 1970-01-01 00:00 UTC to a timestamp.",
            example = "unix_millis(TIMESTAMP '1970-01-01 00:00:01.5Z') => 1500")
    public static Expression unixUnits(Arguments call) {
        Implementation method = Implementation.of(EpochFunctions.class, "toUnits", unitOf(call));
        DataType type = call.type(0) == AtomicType.TIMESTAMP_NTZ ? AtomicType.TIMESTAMP_NTZ : AtomicType.TIMESTAMP;
        return call.call(AtomicType.LONG, method, exactly(call, type));
    }

    @SqlFunction(
            names = "timestamp_seconds",
            takes = "numeric",
            returns = "timestamp",
            description = "The timestamp so many seconds after 1970-01-01 00:00 UTC.",
            example = "unix_micros(timestamp_seconds(1.25)) => 1250000")
    public static Expression timestampSeconds(Arguments call) {
        if (call.type(0) instanceof DecimalType decimal) {
            Expression wide = call.cast(0, new DecimalType(DecimalType.MAX_PRECISION, decimal.scale()));
            Implementation method = Implementation.of(EpochFunctions.class, "fromDecimal", decimal.scale());
            return call.call(AtomicType.TIMESTAMP, method, List.of(wide));
        }
        return call.type(0).isFloating()
                ? call.call(AtomicType.TIMESTAMP, Implementation.of(EpochFunctions.class, "fromReal"))
                : timestampUnits(call);
    }

    @SqlFunction(
            names = "timestamp_millis timestamp_micros",
            takes = "integral",
            returns = "timestamp",
            description = "The timestamp so many milliseconds or microseconds after 1970-01-01 00:00 UTC.",
            example = "unix_seconds(timestamp_millis(61000)) => 61")
    public static Expression timestampUnits(Arguments call) {
        return call.call(AtomicType.TIMESTAMP, Implementation.of(EpochFunctions.class, "fromUnits", unitOf(call)));
    }

    private static long unitOf(Arguments call) {
        return call.name().endsWith("seconds")
                ? Times.MICROS_PER_SECOND
                : call.name().endsWith("millis") ? 1000 : 1;
    }

    private static List<Expression> exactly(Arguments call, DataType type) {
        if (call.type(0) != type && call.type(0) != AtomicType.NULL) {
            throw call.mismatch("it takes a " + type.sql());
        }
        return List.of(call.cast(0, type));
    }

    @Scalar
    public static long toUnits(long timestamp, long unit) {
        return Math.floorDiv(timestamp, unit);
    }

    @Scalar(canFail = true)
    public static long fromUnits(long count, long unit) {
        if (!Decimals.isLong(Math.multiplyHigh(count, unit), count * unit)) {
            throw Times.overflow();
        }
        return count * unit;
    }

    @Scalar(returnsNull = true)
    public static long fromReal(double seconds, Value out) {
        out.isNull = !Double.isFinite(seconds);
        return (long) (seconds * Times.MICROS_PER_SECOND);
    }

    @Scalar(canFail = true)
    public static void fromDecimal(long high, long low, int scale, Value out) {
        TemporalCasts.wideToTimestamp(high, low, scale, out);
        long micros = out.low;
        if (scale > MICRO_DIGITS) {
            int extra = scale - MICRO_DIGITS;
            Decimals.rescale(micros >> 63, micros, 0, RoundingMode.DOWN, extra, DecimalType.MAX_PRECISION, out);
            if (out.high != high || out.low != low) {
                throw new SinterException(
                        "22003", Decimals.toBigDecimal(high, low, scale) + " seconds is finer than a microsecond");
            }
        }
        out.low = micros;
    }
}
