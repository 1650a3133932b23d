package dev.sinter.vectorized;

import dev.sinter.expression.Literal;
import java.util.Arrays;

/** The words of a literal. */
final class Constant extends WordColumn {
    final long word;
    final boolean isNull;

    Constant(Literal literal, BatchInterpreter owner) {
        super(owner, true);
        isNull = literal.isNull();
        word = isNull ? 0 : of(literal.value(), literal.type().layout());
    }

    @Override
    void compute(int[] rows, int count, int size) {
        if (values.length < size) {
            values = owner.context.room(values, size);
            Arrays.fill(values, word);
            if (isNull) {
                nulls = new boolean[values.length];
                Arrays.fill(nulls, true);
            }
        }
    }
}
