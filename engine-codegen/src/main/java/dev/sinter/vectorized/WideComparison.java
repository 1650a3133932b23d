package dev.sinter.vectorized;

import dev.sinter.aggregate.Sums;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.vector.Ordering;

/** Compares two wide decimals by their words. */
final class WideComparison extends Condition {
    private final WordColumn leftHigh;
    private final WordColumn leftLow;
    private final Comparison.Operator operator;
    private final WordColumn rightHigh;
    private final WordColumn rightLow;

    WideComparison(Expression left, Comparison.Operator operator, Expression right, BatchInterpreter owner) {
        leftHigh = owner.words(Sums.half(left, true));
        leftLow = owner.words(Sums.half(left, false));
        this.operator = operator;
        rightHigh = owner.words(Sums.half(right, true));
        rightLow = owner.words(Sums.half(right, false));
    }

    @Override
    int test(int[] rows, int count, int[] out) {
        leftLow.owner.context.looped(4L * count);
        leftLow.evaluate(rows, count);
        leftHigh.evaluate(rows, count);
        int known = present(leftLow.nulls, rows, count, out);
        int[] from = leftLow.nulls == null ? rows : out;
        rightLow.evaluate(from, known);
        rightHigh.evaluate(from, known);
        int kept = 0;
        for (int i = 0; i < known; i++) {
            int row = from[i];
            int order = Ordering.compare(
                    leftHigh.values[row], leftLow.values[row], rightHigh.values[row], rightLow.values[row]);
            out[kept] = row;
            kept += operator.holds(order) ? 1 : 0;
        }
        return present(rightLow.nulls, out, kept, out);
    }
}
