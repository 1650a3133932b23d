package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Implementation;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneId;

/**
 * The casts of text for when ANSI mode is off, which give NULL for what they cannot read. Dirty data is usual there, so
 * text that plainly is no such value is found out without an exception.
 */
public final class LegacyTextCasts {
    private LegacyTextCasts() {}

    static Implementation implement(DataType to, ZoneId zone, Implementation strict) {
        if (to.isIntegral()) {
            return method("toInteger", Domain.of(to).max());
        }
        if (to instanceof DecimalType decimal) {
            return method("toDecimal", decimal.precision(), decimal.scale()).orNull();
        }
        if (to.isFloating()) {
            return method(to == AtomicType.FLOAT ? "toFloat" : "toDouble").orNull();
        }
        if (Coercion.isDatetime(to)) {
            return method("toDatetime", to, Zone.of(zone)).orNull();
        }
        return to == AtomicType.BOOLEAN ? method("toBoolean") : strict.orNull();
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(LegacyTextCasts.class, name, prepared);
    }

    /** A fraction is dropped, and there need be no digit on either side of its point. */
    @Scalar(returnsNull = true)
    public static void toInteger(byte[] bytes, int offset, int length, long max, Value out) {
        int at = TextParsers.trimStart(bytes, offset, offset + length);
        int end = TextParsers.trimEnd(bytes, at, offset + length);
        boolean negative = at < end && bytes[at] == '-';
        if (negative || (at < end && bytes[at] == '+')) {
            at++;
        }
        // Counting downwards reaches the least long, which has no positive counterpart.
        long least = negative ? ~max : -max;
        long value = 0;
        boolean valid = at < end;
        for (; valid && at < end && bytes[at] != '.'; at++) {
            int digit = bytes[at] - '0';
            valid = digit >= 0 && digit <= 9 && value >= Long.MIN_VALUE / 10 && value * 10 >= least + digit;
            value = value * 10 - digit;
        }
        for (at++; valid && at < end; at++) {
            valid = bytes[at] >= '0' && bytes[at] <= '9';
        }
        out.low = negative ? value : -value;
        out.isNull = !valid;
    }

    @Scalar(returnsNull = true)
    public static boolean toBoolean(byte[] bytes, int offset, int length, Value out) {
        int truth = TextParsers.truthOf(bytes, offset, length);
        out.isNull = truth < 0;
        return truth > 0;
    }

    @Scalar(canFail = true, returnsNull = true)
    public static float toFloat(byte[] bytes, int offset, int length, Value out) {
        TryCasts.unlessNoNumber(bytes, offset, length, out);
        return out.isNull ? 0 : TextParsers.parseFloat(bytes, offset, length);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static double toDouble(byte[] bytes, int offset, int length, Value out) {
        TryCasts.unlessNoNumber(bytes, offset, length, out);
        return out.isNull ? 0 : TextParsers.parseDouble(bytes, offset, length);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void toDecimal(byte[] bytes, int offset, int length, int precision, int scale, Value out) {
        TryCasts.unlessNoNumber(bytes, offset, length, out);
        if (!out.isNull) {
            TextParsers.parseWideDecimal(bytes, offset, length, precision, scale, out);
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void toDatetime(byte[] bytes, int offset, int length, DataType type, Zone zone, Value out) {
        TryCasts.unlessNoDatetime(bytes, offset, length, out);
        if (out.isNull) {
            return;
        }
        out.low = switch (type.kind()) {
            case DATE -> TextParsers.parseDate(bytes, offset, length);
            case TIMESTAMP -> TextParsers.parseTimestamp(bytes, offset, length, zone);
            default -> TextParsers.parseTimestampNtz(bytes, offset, length);
        };
    }
}
