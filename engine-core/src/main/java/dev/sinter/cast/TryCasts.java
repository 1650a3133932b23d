package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Try;
import dev.sinter.expression.operation.Operation;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneId;

/** {@code try_cast}: a value that does not convert is NULL, and so is such an element of a nested value. */
public final class TryCasts {
    private TryCasts() {}

    /** The cast must exist. */
    public static Expression of(Expression value, DataType to, ZoneId zone) {
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        Cast cast = Casts.explicit(from == AtomicType.STRING ? screened(value, to) : value, to, zone);
        if ((to.layout() == Layout.NESTED || from == AtomicType.VARIANT) && cast.nodeCanFail()) {
            Implementation method = from == AtomicType.VARIANT
                    ? VariantCasts.implement(from, to, zone, true)
                    : NestedCasts.implement(from, to, zone, true);
            return Operation.call("try_cast", Operation.Notation.CALL, method, to, value);
        }
        return Try.of("try_cast", cast);
    }

    /** Text that plainly is no such value becomes NULL first, so that a dirty column costs no exception per row. */
    private static Expression screened(Expression text, DataType to) {
        Implementation method;
        if (to.isNumeric()) {
            method = Implementation.of(TryCasts.class, to.isIntegral() ? "unlessNoInteger" : "unlessNoNumber");
        } else if (Coercion.isDatetime(to)) {
            method = Implementation.of(TryCasts.class, "unlessNoDatetime");
        } else {
            return text;
        }
        return Operation.call("screen", Operation.Notation.HIDDEN, method, AtomicType.STRING, text);
    }

    @Scalar(returnsNull = true)
    public static void unlessNoInteger(byte[] bytes, int offset, int length, Value out) {
        int at = afterSign(bytes, offset, length);
        int end = TextParsers.trimEnd(bytes, at, offset + length);
        boolean digits = at < end;
        for (; digits && at < end; at++) {
            digits = isDigit(bytes[at]);
        }
        out.setBytes(bytes, offset, length).isNull = !digits;
    }

    /** Lets through what has a digit and only a number's characters, and whatever is not ASCII or is hexadecimal. */
    @Scalar(returnsNull = true)
    public static void unlessNoNumber(byte[] bytes, int offset, int length, Value out) {
        out.setBytes(bytes, offset, length);
        int start = afterSign(bytes, offset, length);
        int end = TextParsers.trimEnd(bytes, start, offset + length);
        boolean digit = false;
        for (int at = start; at < end; at++) {
            byte next = bytes[at];
            if (isDigit(next)) {
                digit = true;
            } else if (next < 0 || (digit && (next | 0x20) == 'x')) {
                return;
            } else if (next != '.' && ".+-eEdDfF".indexOf(next) < 0) {
                digit = false;
                break;
            }
        }
        out.isNull = !digit
                && !TextParsers.spells(bytes, start, end, "nan")
                && !TextParsers.spells(bytes, start, end, "inf")
                && !TextParsers.spells(bytes, start, end, "infinity");
    }

    /** A date begins with four digits, and a time alone with a T or has a colon. */
    @Scalar(returnsNull = true)
    public static void unlessNoDatetime(byte[] bytes, int offset, int length, Value out) {
        int start = afterSign(bytes, offset, length);
        int end = offset + length;
        int at = start;
        while (at < end && at < start + 4 && isDigit(bytes[at])) {
            at++;
        }
        boolean possible = at == start + 4 || (at < end && bytes[at] == (at == start ? 'T' : ':'));
        out.setBytes(bytes, offset, length).isNull = !possible;
    }

    private static int afterSign(byte[] bytes, int offset, int length) {
        int at = TextParsers.trimStart(bytes, offset, offset + length);
        return at < offset + length && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
