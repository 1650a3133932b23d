package dev.sinter.planner;

import dev.sinter.expression.Comparison;
import dev.sinter.vector.ByteRange;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The comparison of a string with a constant. */
final class TextComparison implements BytesPredicate {
    private final Comparison.Operator operator;
    private final Value text;

    TextComparison(Comparison.Operator operator, Value text) {
        this.operator = operator;
        this.text = text;
    }

    @Override
    public boolean test(byte[] bytes, int offset, int length) {
        return operator == Comparison.Operator.EQUAL
                ? Ordering.equal(bytes, offset, length, text.bytes, text.offset, text.length)
                : operator.holds(Ordering.compare(bytes, offset, length, text.bytes, text.offset, text.length));
    }

    @Override
    public boolean mayPassWithin(ByteRange range) {
        return (operator.holds(-1) && range.mayBeBelow(text.bytes, text.offset, text.length, false))
                || (operator.holds(1) && range.mayBeAbove(text.bytes, text.offset, text.length, false))
                || (operator.holds(0) && range.mayHold(text.bytes, text.offset, text.length));
    }

    @Override
    public @Nullable List<byte[]> candidates(int most) {
        return operator == Comparison.Operator.EQUAL && most > 0
                ? List.of(Arrays.copyOfRange(text.bytes, text.offset, text.offset + text.length))
                : null;
    }
}
