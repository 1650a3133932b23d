package dev.sinter.physical.scan;

import dev.sinter.codegen.BatchLoop;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.StepSupport;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vectorized.StepContext;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator that reads a {@link BatchSource}. Fused, it opens its stage's loop. */
public abstract class ScanExec extends PhysicalPlan implements CodegenSupport, StepSupport, Stateful<BatchSource> {
    protected ScanExec(List<Attribute> output, Facts facts) {
        super(List.of(), output, facts);
    }

    protected abstract BatchSource open(PrepareContext driver);

    /** How many rows it reads, or for a file or an application's source about how many. Infinite if nobody knows. */
    public double rowCount() {
        return Double.POSITIVE_INFINITY;
    }

    /** The number of rows to which this scan would apply a run-time filter. */
    public long rowsFilteredBy(RuntimeFilter filter) {
        return 0;
    }

    @Override
    public final Morsels prepare(PrepareContext driver) {
        return Morsels.of(driver.keep(this, open(driver)).morsels());
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.of();
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        return context.input(needsLoop() ? batches(worker) : worker.timedBatches(this), output(), wanted);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return worker.state(this).newIterator();
    }

    @Override
    public final Producer produce(CodegenContext context, Downstream downstream) {
        return produce(context, downstream, null);
    }

    /** Produces only the rows for which a condition, if there is one, is true. */
    final Producer produce(CodegenContext context, Downstream downstream, @Nullable Expression condition) {
        return new BatchLoop(context, output(), facts(), downstream, condition).over("scan", worker -> {
            BatchIterator batches = worker.state(this).newIterator();
            OperatorMeter meter = worker.meter(this);
            // Reading a clock would show beside the little that a batch from memory costs.
            BatchIterator timed = needsLoop() ? batches : meter.timing(batches);
            return condition == null ? timed : meter.counting(timed);
        });
    }

    @Override
    protected final PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return this;
    }
}
