package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of each batch that pass a condition. */
public final class FilterStep extends Step {
    private final StepContext context;
    private final BatchInterpreter interpreter;
    private final Condition condition;
    private final Gather gather;
    private final ColumnarBatch output;
    private int[] passed = {};

    public FilterStep(
            BatchIterator input, List<Attribute> columns, Expression test, Set<Attribute> wanted, StepContext context) {
        super(input);
        this.context = context;
        interpreter = new BatchInterpreter(columns, context);
        condition = interpreter.condition(test);
        gather = new Gather(columns, wanted, context);
        output = gather.newBatch(0);
    }

    @Override
    public @Nullable ColumnarBatch next() {
        for (ColumnarBatch batch = pull(); batch != null; batch = pull()) {
            interpreter.start(batch);
            passed = context.room(passed, batch.size);
            int count = condition.select(interpreter.everyRow(), batch.size, passed);
            if (count == batch.size) {
                return batch;
            }
            if (count > 0) {
                gather.some(batch, passed, count, output);
                return output;
            }
        }
        return null;
    }
}
