package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.codegen.Variable;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.ExpandStep;
import dev.sinter.vectorized.StepContext;
import dev.sinter.volcano.RowIterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each row several times, numbered from 0 in a last column: once for each grouping set. */
public final class ExpandExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    private final int copies;
    private final Attribute index;

    public ExpandExec(int copies, Attribute index, PhysicalPlan child) {
        super(
                List.of(child),
                LogicalPlan.concat(child.output(), List.of(index)),
                child.facts().and(new Facts(Map.of(index, new Domain(0, copies - 1L, false)))));
        this.copies = copies;
        this.index = index;
    }

    /** How many rows it makes of each. */
    public int copies() {
        return copies;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        return produceFrom(child(0), context, downstream.multiplied(() -> doConsume(context, downstream)));
    }

    private void doConsume(CodegenContext context, Downstream downstream) {
        String copy = context.name("copy");
        context.code("""
                for (int $copy = 0; $copy < $copies; $copy++) {
                  $consume
                }
                """)
                .with("copy", copy)
                .with("copies", copies)
                .body("consume", () -> {
                    context.bind(index, Variable.of(Layout.INT, copy));
                    downstream.consume();
                })
                .emit();
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.of();
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        return new ExpandStep(StepSupport.of(child(0), worker, context, wanted), copies, index.type(), context);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        Value[] result = Value.row(output().size());
        Value copy = result[result.length - 1];
        return new RowIterator.Unary(worker.rows(child(0))) {
            @Override
            public void open(int morsel) {
                super.open(morsel);
                copy.low = copies;
            }

            @Override
            public Value @Nullable [] next() {
                if (++copy.low >= copies) {
                    Value[] row = input.next();
                    if (row == null) {
                        return null;
                    }
                    System.arraycopy(row, 0, result, 0, row.length);
                    copy.low = 0;
                }
                return result;
            }
        };
    }

    @Override
    protected double derivedEstimate() {
        return child(0).estimatedRows() * copies;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ExpandExec(copies, index, children.get(0));
    }

    @Override
    public String describe() {
        return "Expand " + copies + " AS " + index;
    }
}
