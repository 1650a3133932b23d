package dev.sinter.codegen;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.runtime.BatchCursor;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The loop over a batch with which every fused pipeline starts. It is a method of its own, so the JIT compiles it whole. */
public final class BatchLoop {
    private final CodegenContext context;
    private final List<Attribute> columns;
    private final Facts facts;
    private final Downstream downstream;
    private final @Nullable Expression selector;

    /** The counter of whole batches, if the query is observed and every row of a batch goes downstream. */
    private final @Nullable String counter;

    public BatchLoop(CodegenContext context, List<Attribute> columns, Facts facts, Downstream downstream) {
        this(context, columns, facts, downstream, null);
    }

    /**
     * A loop over the rows for which a condition is true. It lists them first, so that an unpredictable condition costs
     * no mispredicted branch. Nothing downstream may stop within a batch.
     */
    public BatchLoop(
            CodegenContext context,
            List<Attribute> columns,
            Facts facts,
            Downstream downstream,
            @Nullable Expression selector) {
        this.selector = selector;
        this.context = context;
        this.columns = columns;
        this.facts = facts;
        Downstream.Counting counting = selector == null && downstream.limits().isEmpty() ? downstream.counting() : null;
        this.downstream = counting == null ? downstream : downstream.consumedBy(counting.uncounted());
        this.counter = counting == null ? null : counting.counter();
    }

    /** Loops over the batches of an iterator that each worker makes for itself. */
    public Producer over(String hint, Function<WorkerContext, BatchIterator> iterator) {
        return overField(hint, context.referenceAs(BatchIterator.class, iterator));
    }

    /** Loops over the batches of an iterator that the stage holds already. */
    public Producer overField(String hint, String iterator) {
        String cursor = cursor(hint, iterator);
        return new Producer(cursor + ".open(morsel);", loop(hint, cursor));
    }

    /**
     * Loops over what a blocking operator gives, after feeding it.
     *
     * @param operator the field that holds the {@link BlockingOperator}
     * @param child what feeds it
     * @param flush statements to run when the child's morsel has ended
     */
    public Producer after(String hint, String operator, Producer child, String flush) {
        String cursor = cursor(hint, operator);
        String open = context.code("""
                $cursor.open(morsel);
                if ($operator.readsMorsel()) {
                  $openChild
                }""")
                .with("cursor", cursor)
                .with("operator", operator)
                .with("openChild", child.open())
                .render();
        String loop = loop(hint, cursor);
        String step = context.method(
                "boolean",
                hint + "Step",
                () -> context.code("""
                while ($operator.needsInput()) {
                  if (!$child) {
                    $flush
                    $operator.endInput();
                  }
                }
                return $loop || $operator.needsInput();
                """)
                        .with("operator", operator)
                        .with("child", child.step())
                        .with("flush", flush)
                        .with("loop", loop)
                        .emit());
        return new Producer(open, downstream.limits().isEmpty() ? step : "(" + wanted() + " && " + step + ")");
    }

    private String cursor(String hint, String iterator) {
        String batches = counter == null ? iterator : counter + ".counting(" + iterator + ")";
        return context.field(BatchCursor.class, hint, "cursor(" + batches + ")");
    }

    private String wanted() {
        return String.join(" && ", downstream.limits());
    }

    /** An expression that sends the next rows downstream, and is false if there are none. */
    private String loop(String hint, String cursor) {
        Downstream.Forward forward = downstream.forward();
        if (forward != null && forward.whole()) {
            return forward.writer() + ".forward(" + cursor + ", " + reference(positions(forward)) + ")";
        }
        String call = context.method("boolean", hint + "Loop", () -> {
            context.beforeLoop(() -> {
                context.when("!" + cursor + ".advance()", () -> context.line("return false;"));
                return cursor;
            });
            if (selector != null) {
                selectedRows(cursor, selector);
            } else if (forward != null) {
                computedColumns(cursor, forward);
            } else {
                rows(cursor);
            }
            context.afterLoop(() -> context.line("return true;"));
        });
        return downstream.limits().isEmpty() ? call : "(" + wanted() + " && " + call + ")";
    }

    /** Loops over the rows for the columns that are computed, and hands the others on as whole vectors. */
    private void computedColumns(String cursor, Downstream.Forward forward) {
        int[] positions = positions(forward);
        for (int i = 0; i < positions.length; i++) {
            context.carried.set(i, positions[i] >= 0);
        }
        if (!context.carried.isEmpty()) {
            context.line(forward.writer() + ".carry(" + cursor + ", " + reference(positions) + ");");
        }
        rows(cursor);
        context.carried.clear();
    }

    /** Where the source has each column, or -1 for one that the loop writes. */
    private int[] positions(Downstream.Forward forward) {
        Map<Attribute, Integer> known = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            if (forward.whole() || columns.get(i).type().layout() != Layout.NESTED) {
                known.putIfAbsent(columns.get(i), i);
            }
        }
        int[] positions = new int[forward.columns().size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = known.getOrDefault(forward.columns().get(i), -1);
        }
        return positions;
    }

    private String reference(int[] positions) {
        return context.reference(int[].class, "positions", worker -> positions);
    }

    private void rows(String cursor) {
        String row = bindColumns(cursor);
        context.scope().loop = new LoopInput(columns, cursor, row);
        String template = !downstream.stopCheck() ? """
                int $end = $cursor.to;
                for (int $row = $cursor.from; $row < $end$wanted; $row++) {
                  $consume
                }
                """ : """
                int $end = $cursor.to;
                int $row = $cursor.from;
                for (; $row < $end$wanted && !shouldStop(); $row++) {
                  $consume
                }
                $cursor.to = $row;
                """;
        context.code(template)
                .with("end", context.name("end"))
                .with("cursor", cursor)
                .with("row", row)
                .with("wanted", downstream.andWanted())
                .body("consume", downstream::consume)
                .emit();
    }

    private void selectedRows(String cursor, Expression condition) {
        String selection = context.name("selection");
        String count = context.name("count");
        String tested = bindColumns(cursor);
        context.code("""
                int[] $selection = $cursor.selection();
                int $count = 0;
                int $end = $cursor.to;
                for (int $row = $cursor.from; $row < $end; $row++) {
                  $test
                }
                """)
                .with("selection", selection)
                .with("count", count)
                .with("end", context.name("end"))
                .with("cursor", cursor)
                .with("row", tested)
                .body("test", () -> {
                    String kept = context.local(int.class, "kept", "0");
                    context.filter(condition, () -> context.line(kept + " = 1;"));
                    context.line(selection + "[" + count + "] = " + tested + ";");
                    context.line(count + " += " + kept + ";");
                })
                .emit();
        context.code("""
                for (int $index = 0; $index < $count; $index++) {
                  int $row = $selection[$index];
                  $consume
                }
                """)
                .with("index", context.name("index"))
                .with("count", count)
                .with("row", bindColumns(cursor))
                .with("selection", selection)
                .body("consume", downstream::consume)
                .emit();
    }

    /** Binds the columns to the row of a new variable, whose name it returns. */
    private String bindColumns(String cursor) {
        String row = context.name("row");
        for (int i = 0; i < columns.size(); i++) {
            bindColumn(i, cursor + ".batch", row);
        }
        return row;
    }

    private void bindColumn(int position, String batch, String row) {
        Attribute column = columns.get(position);
        Layout layout = column.type().layout();
        Variable[] element = new Variable[1];
        context.bindLazily(column, () -> {
            if (element[0] == null) {
                String vector = VectorCode.column(context, layout, batch, position);
                element[0] = VectorCode.hoistedElement(context, layout, facts.nullable(column), vector, row);
            }
            return context.copy(element[0], "column");
        });
    }
}
