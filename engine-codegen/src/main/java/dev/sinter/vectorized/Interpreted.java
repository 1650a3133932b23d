package dev.sinter.vectorized;

import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.List;

/** The words of an expression that has no loop. */
final class Interpreted extends WordColumn {
    private final InterpretedRows rowsOfBatch;
    private final Evaluator evaluator;
    private final Layout layout;

    Interpreted(Expression expression, BatchInterpreter owner) {
        super(owner, false);
        rowsOfBatch = new InterpretedRows(List.of(expression), owner);
        evaluator = rowsOfBatch.evaluators[0];
        layout = expression.type().layout();
    }

    @Override
    void compute(int[] rows, int count, int size) {
        values = owner.context.room(values, size);
        if (nulls != null) {
            nulls = owner.context.room(nulls, size);
        }
        owner.context.interpreted((long) count * rowsOfBatch.nodes);
        for (int i = 0; i < count; i++) {
            compute(rows[i]);
        }
    }

    private void compute(int row) {
        Value value = evaluator.evaluate(rowsOfBatch.read(row));
        values[row] = of(value, layout);
        if (value.isNull && nulls == null) {
            nulls = new boolean[values.length];
        }
        if (nulls != null) {
            nulls[row] = value.isNull;
        }
    }
}
