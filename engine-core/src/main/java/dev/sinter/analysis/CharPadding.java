package dev.sinter.analysis;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.text.LimitedText;
import dev.sinter.types.AtomicType;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** A {@code char(n)} column is compared with constants, and with other such columns, padded to the same length. */
final class CharPadding {
    private CharPadding() {}

    /** The operands of a comparison or of IN, padded if one is such a column and all have a known length. */
    static List<Expression> apply(List<Expression> operands) {
        if (declaredLength(operands.get(0)) < 0 && (operands.size() > 2 || declaredLength(operands.get(1)) < 0)) {
            return operands;
        }
        List<Expression> known = new ArrayList<>();
        int longest = 0;
        for (Expression operand : operands) {
            boolean text = operand.type() == AtomicType.STRING || operand.type() == AtomicType.NULL;
            if (text && operand.foldable()) {
                known.add(Constants.fold(operand));
            } else if (declaredLength(operand) >= 0 && (known.isEmpty() || operands.size() == 2)) {
                known.add(operand);
            } else {
                return operands;
            }
            longest = Math.max(longest, length(known.get(known.size() - 1)));
        }
        for (int i = 0; i < known.size(); i++) {
            int length = length(known.get(i));
            if (length >= 0 && length < longest) {
                Expression padded = LimitedText.padded(known.get(i), longest);
                known.set(i, padded.foldable() ? Constants.fold(padded) : padded);
            }
        }
        return known;
    }

    private static int length(Expression operand) {
        if (operand instanceof Literal literal && !literal.isNull()) {
            Value text = literal.value();
            return LimitedText.length(text.bytes, text.offset, text.length);
        }
        return declaredLength(operand);
    }

    private static int declaredLength(Expression operand) {
        TextLimit limit = operand instanceof Attribute column ? column.limit() : null;
        return limit != null && limit.padded() ? limit.length() : -1;
    }
}
