package dev.sinter.physical.scan;

import dev.sinter.codegen.BatchLoop;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.execution.Execution;
import dev.sinter.execution.meter.OperatorMeter;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.RuntimeFilter;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.runtime.Morsels;
import dev.sinter.source.BatchSource;
import dev.sinter.vector.BatchIterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator that reads a {@link BatchSource}. Fused, it opens its stage's loop. */
public abstract class ScanExec extends PhysicalPlan implements CodegenSupport {
    protected ScanExec(List<Attribute> output, Facts facts) {
        super(List.of(), output, facts);
    }

    protected abstract BatchSource open(Execution execution);

    /** How many rows it reads, or for a file or an application's source about how many. Infinite if nobody knows. */
    public double rowCount() {
        return Double.POSITIVE_INFINITY;
    }

    /** The number of rows to which this scan would apply a run-time filter. */
    public long rowsFilteredBy(RuntimeFilter filter) {
        return 0;
    }

    @Override
    public final Morsels prepare(Execution execution) {
        return Morsels.of(execution.keep(this, open(execution)).morsels());
    }

    @Override
    public BatchIterator batches(Execution execution) {
        return execution.state(this, BatchSource.class).newIterator();
    }

    @Override
    public final Producer produce(CodegenContext context, Downstream downstream) {
        return produce(context, downstream, null);
    }

    /** Produces only the rows for which a condition, if there is one, is true. */
    public final Producer produce(CodegenContext context, Downstream downstream, @Nullable Expression condition) {
        return new BatchLoop(context, output(), facts(), downstream, condition).over("scan", execution -> {
            BatchIterator batches = execution.state(this, BatchSource.class).newIterator();
            OperatorMeter meter = execution.meter(this);
            // Reading a clock would show beside the little that a batch from memory costs.
            BatchIterator timed = WholeStageCodegenExec.canEndIn(this) ? batches : meter.timing(batches);
            return condition == null ? timed : meter.counting(timed);
        });
    }

    @Override
    protected final PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return this;
    }
}
