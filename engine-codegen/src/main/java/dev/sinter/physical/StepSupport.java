package dev.sinter.physical;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vectorized.StepContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An operator of a stage that can also run in precompiled steps, a batch at a time. */
public interface StepSupport {
    /** All that its steps evaluate on each row. */
    List<Expression> stepExpressions();

    /** False where a batch at a time could show: in an error that no row need raise, or in the memory for large values. */
    default boolean canStep() {
        return true;
    }

    /** One worker's batches, in which only the wanted columns need hold anything. */
    BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted);

    /** The batches of an operator in a stage, or of the stage's input. */
    static BatchIterator of(PhysicalPlan operator, WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        if (!(operator instanceof StepSupport stepped)) {
            return context.input(worker.batches(operator), operator.output(), wanted);
        }
        BatchIterator batches = stepped.steps(worker, context, wanted);
        return operator.keepsRows() ? batches : worker.meter(operator).counting(batches);
    }

    /** Some columns, and those that some expressions read. */
    static Set<Attribute> with(Set<Attribute> columns, List<? extends Expression> readers) {
        Set<Attribute> all = new HashSet<>(columns);
        for (Expression reader : readers) {
            reader.addReferences(all);
        }
        return all;
    }
}
