package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.text.Names;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** The lengths of {@code char(n)} and {@code varchar(n)} columns, in characters. */
public final class LimitedText {
    private LimitedText() {}

    /** Text as a column stores it. Spaces past the limit are dropped, and anything else there is an error. */
    public static Expression stored(Expression text, TextLimit limit, String column) {
        Expression fitted = Call.of(Implementation.of(LimitedText.class, "fit", limit, column), text.type(), text);
        return limit.padded() ? padded(fitted, limit.length()) : fitted;
    }

    /** Text with spaces added up to a length. */
    public static Expression padded(Expression text, int length) {
        return Call.of(Implementation.of(LimitedText.class, "pad", length), text.type(), text);
    }

    /** Whether an expression is one of those that this class makes. */
    public static boolean isFitting(Expression node) {
        return node instanceof Call call && call.implementation().method().getDeclaringClass() == LimitedText.class;
    }

    /** The characters in text. */
    public static int length(byte[] bytes, int offset, int length) {
        int count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    @Scalar(canFail = true)
    public static void fit(byte[] bytes, int offset, int length, TextLimit limit, String column, Value out) {
        int kept = length;
        if (length > limit.length()) {
            for (int excess = length(bytes, offset, length) - limit.length(); excess > 0; excess--) {
                if (bytes[offset + --kept] != ' ') {
                    throw new SinterException(
                            "54006", "A value is too long for the " + limit.sql() + " column " + Names.quote(column));
                }
            }
        }
        out.setBytes(bytes, offset, kept);
    }

    @Scalar
    public static void pad(byte[] bytes, int offset, int length, int characters, Value out) {
        int missing = characters - length(bytes, offset, length);
        if (missing <= 0) {
            out.setBytes(bytes, offset, length);
            return;
        }
        byte[] padded = out.buffer((long) length + missing);
        System.arraycopy(bytes, offset, padded, 0, length);
        Arrays.fill(padded, length, length + missing, (byte) ' ');
        out.setBytes(padded, 0, length + missing);
    }
}
