package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.LegacyPattern;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** The methods of {@link PatternFunctions} under the policies for which the patterns of Spark 2 matter. */
public final class LegacyPatternFunctions {
    private LegacyPatternFunctions() {}

    /** One worker's patterns at a call site. Each is prepared when it is first needed, and again when its text changes. */
    private static final class Prepared {
        private final Value ofLegacy = new Value();
        private final Value ofCorrected = new Value();

        static Prepared in(Value holder) {
            if (!(holder.state instanceof Prepared)) {
                holder.state = new Prepared();
            }
            return (Prepared) holder.state;
        }

        LegacyPattern legacy(byte[] pattern, int at, int length, Zone zone) {
            return LastValueCache.get(
                    ofLegacy, LegacyPattern.class, pattern, at, length, text -> new LegacyPattern(text, zone));
        }

        DatetimePattern corrected(byte[] pattern, int at, int length) {
            return LastValueCache.get(
                    ofCorrected, DatetimePattern.class, pattern, at, length, DatetimePattern::forParsing);
        }
    }

    @Scalar(canFail = true)
    public static void format(long timestamp, byte[] pattern, int at, int length, Zone zone, Value out) {
        out.setString(Prepared.in(out).legacy(pattern, at, length, zone).format(timestamp));
    }

    @Scalar(canFail = true)
    public static void formatSeconds(long seconds, byte[] pattern, int at, int length, Zone zone, Value out) {
        format(Times.micros(seconds, 0), pattern, at, length, zone, out);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void parse(
            byte[] text,
            int start,
            int size,
            byte[] pattern,
            int at,
            int length,
            PatternFunctions.Target target,
            Zone zone,
            boolean lenient,
            Value out) {
        Prepared.in(out).legacy(pattern, at, length, zone).parse(Utf8.string(text, start, size), out);
        if (!out.isNull) {
            PatternFunctions.store(out.low, target, zone, out);
        } else if (!lenient) {
            throw new SinterException(
                            "22007",
                            Utf8.excerpt(Utf8.string(text, start, size))
                                    + " is not a valid date or time of the pattern '" + Utf8.string(pattern, at, length)
                                    + "'")
                    .named("CANNOT_PARSE_TIMESTAMP");
        }
    }

    /** As today's parser, but text that only Spark 2 reads is an error even where other bad text gives NULL. */
    @Scalar(canFail = true, returnsNull = true)
    public static void parseUnambiguous(
            byte[] text,
            int start,
            int size,
            byte[] pattern,
            int at,
            int length,
            PatternFunctions.Target target,
            Zone zone,
            boolean lenient,
            Value out) {
        Prepared.in(out).corrected(pattern, at, length).tryParse(text, start, size, zone, out);
        if (!out.isNull) {
            PatternFunctions.store(out.low, target, zone, out);
            return;
        }
        try {
            parse(text, start, size, pattern, at, length, target, zone, lenient, out);
        } catch (SinterException unknownToBoth) {
            DatetimeConstructors.nullIf(lenient, unknownToBoth, out);
        }
        if (!out.isNull) {
            throw new SinterException(
                            "42K0B",
                            "Only the parser of Spark 2 reads " + Utf8.excerpt(Utf8.string(text, start, size))
                                    + " with the pattern '" + Utf8.string(pattern, at, length)
                                    + "'; set time_parser_policy to legacy or to corrected")
                    .named("INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER");
        }
    }
}
