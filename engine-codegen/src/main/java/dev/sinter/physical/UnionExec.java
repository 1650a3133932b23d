package dev.sinter.physical;

import dev.sinter.expression.Attribute;
import dev.sinter.plan.Union;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The morsels of all inputs, one input after another. */
public final class UnionExec extends PhysicalPlan implements Stateful<int[]> {
    public UnionExec(List<PhysicalPlan> inputs, List<Attribute> output) {
        super(
                inputs,
                output,
                Union.factsOf(
                        output, inputs, inputs.stream().map(PhysicalPlan::facts).toList()));
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        Morsels all = Morsels.of(0);
        int[] ends = new int[children().size()];
        for (int i = 0; i < ends.length; i++) {
            all = all.plus(child(i).prepare(driver));
            ends[i] = all.count();
        }
        driver.keep(this, ends);
        return all;
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        int[] ends = worker.state(this);
        return new BatchIterator() {
            private int input;
            private @Nullable BatchIterator current;

            @Override
            public void open(int morsel) {
                for (; morsel >= ends[input]; input++) {
                    close();
                }
                if (current == null) {
                    current = worker.batches(child(input));
                }
                current.open(input == 0 ? morsel : morsel - ends[input - 1]);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                return Objects.requireNonNull(current).next();
            }

            @Override
            public void close() {
                if (current != null) {
                    current.close();
                    current = null;
                }
            }
        };
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        if (filter.strict()) {
            return this;
        }
        int position = output().indexOf(column);
        return mapChildren(input -> input.withRuntimeFilter(input.output().get(position), filter));
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new UnionExec(children, output());
    }

    @Override
    public String describe() {
        return "Union " + output();
    }
}
