package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.cast.SpecialDatetimes;
import dev.sinter.cast.TryCasts;
import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions between text and dates or timestamps. */
public final class PatternFunctions {
    public static final String NAMES = "date_format from_unixtime to_date try_to_date to_timestamp to_timestamp_ltz "
            + "to_timestamp_ntz try_to_timestamp to_unix_timestamp unix_timestamp";

    private static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

    private PatternFunctions() {}

    /** Where a call gets its pattern: a literal is prepared once, so one that is not valid fails before any row is read. */
    public record Patterns(@Nullable DatetimePattern constant, boolean parsing) {
        static Patterns of(Expression pattern, boolean parsing) {
            return new Patterns(
                    pattern instanceof Literal literal && !literal.isNull()
                            ? prepare(literal.value().string(), parsing)
                            : null,
                    parsing);
        }

        private static DatetimePattern prepare(String pattern, boolean parsing) {
            return parsing ? DatetimePattern.forParsing(pattern) : DatetimePattern.forFormatting(pattern);
        }

        DatetimePattern get(byte[] pattern, int at, int length, Value holder) {
            return constant != null ? constant : varying(pattern, at, length, holder);
        }

        private DatetimePattern varying(byte[] pattern, int at, int length, Value holder) {
            Function<String, DatetimePattern> prepare =
                    parsing ? DatetimePattern::forParsing : DatetimePattern::forFormatting;
            return LastValueCache.get(holder, DatetimePattern.class, pattern, at, length, prepare);
        }
    }

    /** What parsed text becomes. */
    public enum Target {
        DATE,
        TIMESTAMP,
        TIMESTAMP_NTZ,
        SECONDS
    }

    @SqlFunction(
            names = "date_format",
            takes = "timestamp, string",
            returns = "string",
            description = "A timestamp as text of a datetime pattern.",
            example = "date_format('2024-02-09 15:30:00', 'EEE d MMM yyyy, h:mm a') => Fri 9 Feb 2024, 3:30 PM")
    public static Expression dateFormat(Arguments call) {
        return formatting(call, "format");
    }

    @SqlFunction(
            names = "from_unixtime",
            takes = "bigint, string = '" + DEFAULT_PATTERN + "'",
            returns = "string",
            nullable = true,
            description = "Seconds since 1970 as text of a datetime pattern, in the session's time zone.",
            example = "from_unixtime(1700000000, 'yyyy-MM') => 2023-11")
    public static Expression fromUnixTime(Arguments call) {
        return formatting(call, "formatSeconds");
    }

    @SqlFunction(
            names = "to_date try_to_date",
            takes = "string|date|timestamp|timestamp_ntz, string?",
            returns = "date",
            description = "The date in text of a pattern, or else as a cast reads it. "
                    + "Where to_date fails on the text, try_to_date gives NULL.",
            example = "to_date('09/02/2024', 'dd/MM/yyyy') => 2024-02-09")
    public static Expression toDate(Arguments call) {
        return convert(call, Target.DATE, AtomicType.DATE);
    }

    @SqlFunction(
            names = "to_timestamp to_timestamp_ltz try_to_timestamp",
            takes = "any, string?",
            returns = "timestamp",
            description = "The timestamp in text of a pattern, or else as a cast reads it. "
                    + "Where to_timestamp fails on the text, try_to_timestamp gives NULL.",
            example = "to_timestamp('09/02/24 10', 'dd/MM/yy HH') => 2024-02-09 10:00:00")
    public static Expression toTimestamp(Arguments call) {
        return convert(call, Target.TIMESTAMP, AtomicType.TIMESTAMP);
    }

    @SqlFunction(
            names = "to_timestamp_ntz",
            takes = "string|date|timestamp|timestamp_ntz, string?",
            returns = "timestamp_ntz",
            description = "The timestamp without a zone in text of a pattern, or else as a cast reads it.",
            example = "to_timestamp_ntz('2024-02-09T10:30:00+05:00') => 2024-02-09 10:30:00")
    public static Expression toTimestampNtz(Arguments call) {
        return convert(call, Target.TIMESTAMP_NTZ, AtomicType.TIMESTAMP_NTZ);
    }

    @SqlFunction(
            names = "to_unix_timestamp unix_timestamp",
            takes = "string|date|timestamp|timestamp_ntz, string = '" + DEFAULT_PATTERN + "'",
            returns = "bigint",
            description = "The seconds since 1970 of a date, a timestamp, or text of a datetime pattern.",
            example = "unix_timestamp('1970-01-02 Z', 'yyyy-MM-dd X') => 86400")
    public static Expression toUnixTimestamp(Arguments call) {
        return convert(call, Target.SECONDS, AtomicType.LONG);
    }

    @SqlFunction(names = "unix_timestamp", takes = "", returns = "bigint")
    public static Expression currentUnixTimestamp(Arguments call) {
        List<Expression> arguments = List.of(
                new CurrentTime("current_timestamp()", AtomicType.TIMESTAMP, call.zone()), Literal.of(DEFAULT_PATTERN));
        return toUnixTimestamp(new Arguments(call.name(), arguments, call.context()));
    }

    private static Expression formatting(Arguments call, String name) {
        Zone zone = Zone.of(call.zone());
        return call.call(
                AtomicType.STRING,
                call.dialect().timeParserPolicy().equals("legacy")
                        ? Implementation.of(LegacyPatternFunctions.class, name, zone)
                        : Implementation.of(PatternFunctions.class, name, Patterns.of(call.get(1), false), zone));
    }

    private static Expression convert(Arguments call, Target target, DataType type) {
        boolean lenient = !call.failsOnError();
        Zone zone = Zone.of(type, call.zone());
        DataType source = call.type(0);
        boolean converts = Coercion.isDatetime(source) || (source.isNumeric() && call.size() == 1);
        if (!converts && !Coercion.canImplicitlyCast(source, AtomicType.STRING)) {
            throw call.mismatch("argument 1 must be a string, a date, a timestamp or a number");
        }
        Expression value = converts ? call.get(0) : call.cast(0, AtomicType.STRING);
        if (call.size() == 1) {
            return asCast(call, value, type, lenient);
        }
        if (converts) {
            // The pattern goes unused, and Spark takes a timestamp of either kind as it is stored.
            DataType timestamp = type == AtomicType.TIMESTAMP_NTZ ? type : AtomicType.TIMESTAMP;
            Expression time = source == AtomicType.DATE ? call.cast(0, timestamp) : value;
            Implementation method = Implementation.of(PatternFunctions.class, "store", target, zone);
            return call.call(type, method, List.of(time, call.get(1)));
        }
        String policy = call.dialect().timeParserPolicy();
        if (!policy.equals("corrected") && target != Target.TIMESTAMP_NTZ) {
            String name = policy.equals("legacy") ? "parse" : "parseUnambiguous";
            return call.call(
                    type,
                    Implementation.of(LegacyPatternFunctions.class, name, target, zone, lenient),
                    List.of(value, call.get(1)));
        }
        Patterns patterns = Patterns.of(call.get(1), true);
        Implementation method =
                Implementation.of(PatternFunctions.class, lenient ? "tryParse" : "parse", patterns, target, zone);
        return call.call(type, method, List.of(value, call.get(1)));
    }

    private static Expression asCast(Arguments call, Expression value, DataType type, boolean lenient) {
        Expression special = SpecialDatetimes.cast(value, type, call.zone());
        if (special != null) {
            return Operation.call(call.name(), Notation.CALL, CastRules.identity(type), type, special);
        }
        Implementation method = CastRules.implement(value.type(), type, call.zone());
        if (lenient && !call.name().startsWith("try_")) {
            method = Casts.method(value.type(), type, call.dialect());
        } else if (lenient && value.type() == AtomicType.STRING) {
            method = Implementation.of(PatternFunctions.class, "tryCast", type, Zone.of(call.zone()));
        } else if (lenient && value.type().isFloating()) {
            method = Implementation.of(EpochFunctions.class, "fromReal");
        }
        return call.call(type, method.nullsIf(value.type() == AtomicType.STRING, "null"), List.of(value));
    }

    @Scalar(canFail = true)
    public static void format(
            long timestamp, byte[] pattern, int offset, int length, Patterns patterns, Zone zone, Value out) {
        patterns.get(pattern, offset, length, out).format(timestamp, zone, out);
    }

    @Scalar(canFail = true)
    public static void formatSeconds(
            long seconds, byte[] pattern, int offset, int length, Patterns patterns, Zone zone, Value out) {
        format(Times.micros(seconds, 0), pattern, offset, length, patterns, zone, out);
    }

    @Scalar(canFail = true)
    public static void parse(
            byte[] text,
            int start,
            int size,
            byte[] pattern,
            int at,
            int length,
            Patterns patterns,
            Target target,
            Zone zone,
            Value out) {
        DatetimePattern prepared = patterns.get(pattern, at, length, out);
        long timestamp = target == Target.TIMESTAMP_NTZ
                ? prepared.parseWithoutZone(text, start, size)
                : prepared.parse(text, start, size, zone);
        store(timestamp, target, zone, out);
    }

    /** It can still fail on the pattern. */
    @Scalar(canFail = true, returnsNull = true)
    public static void tryParse(
            byte[] text,
            int start,
            int size,
            byte[] pattern,
            int at,
            int length,
            Patterns patterns,
            Target target,
            Zone zone,
            Value out) {
        patterns.get(pattern, at, length, out)
                .tryParse(text, start, size, target == Target.TIMESTAMP_NTZ ? null : zone, out);
        if (!out.isNull) {
            store(out.low, target, zone, out);
        }
    }

    /** Spark cuts seconds toward zero here. */
    @Scalar
    public static void store(long timestamp, Target target, Zone zone, Value out) {
        out.low = target == Target.DATE
                ? zone.date(timestamp)
                : target == Target.SECONDS ? timestamp / Times.MICROS_PER_SECOND : timestamp;
    }

    @Scalar(returnsNull = true)
    public static void tryCast(byte[] text, int offset, int length, DataType type, Zone zone, Value out) {
        TryCasts.unlessNoDatetime(text, offset, length, out);
        if (out.isNull) {
            return;
        }
        try {
            out.low = type == AtomicType.DATE
                    ? TextParsers.parseDate(text, offset, length)
                    : TextParsers.parseTimestamp(text, offset, length, zone);
        } catch (SinterException malformed) {
            out.setNull();
        }
    }
}
