package dev.sinter.cast;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Scalar;
import dev.sinter.expression.Try;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.numeric.Operation;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.List;

/** {@code try_cast}: a value that does not convert is NULL, and so is such an element of a nested value. */
public final class TryCasts {
    private TryCasts() {}

    /** The cast must exist. */
    public static Expression of(Expression value, DataType to, ZoneId zone) {
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        Cast cast = new Cast(from == AtomicType.STRING ? screened(value, to) : value, to, zone, false);
        if (from instanceof ArrayType source && to instanceof ArrayType target && cast.nodeCanFail()) {
            Implementation method = Implementation.of(TryCasts.class, "toArray", source, target, zone);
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

    @Scalar
    public static void toArray(
            ColumnVector vector, int position, ArrayType from, ArrayType to, ZoneId zone, Value out) {
        if (out.state == null) {
            out.state = new PartCast(from.element(), to.element(), zone);
        }
        PartCast cast = (PartCast) out.state;
        ArrayVector arrays = (ArrayVector) vector;
        ArrayVector result = (ArrayVector) out.ownVector(to);
        for (int i = 0; i < arrays.lengths[position]; i++) {
            result.elements.append(cast.apply(arrays.elements, arrays.starts[position] + i));
        }
        result.appendArray(0);
        out.setNested(result, 0);
    }

    /** The cast of one part of a nested value. It has holders of its own, so each call site and worker keeps one. */
    private static final class PartCast {
        private final Value[] row = Value.row(1);
        private final Evaluator evaluator;

        PartCast(DataType from, DataType to, ZoneId zone) {
            Attribute part = new Attribute("part", from);
            evaluator = new Interpreter(List.of(part)).bind(of(part, to, zone));
        }

        Value apply(ColumnVector parts, int index) {
            parts.read(index, row[0]);
            return evaluator.evaluate(row);
        }
    }
}
