package dev.sinter.codegen;

import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Facts;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The loop over a batch with which every fused pipeline starts. It is a method of its own, so the JIT compiles it whole. */
public final class BatchLoop {
    private final CodegenContext context;
    private final List<Attribute> columns;
    private final Facts facts;
    private final Downstream downstream;

    public BatchLoop(CodegenContext context, List<Attribute> columns, Facts facts, Downstream downstream) {
        this.context = context;
        this.columns = columns;
        this.facts = facts;
        this.downstream = downstream;
    }

    /** Loops over the batches of an iterator that each worker makes for itself. */
    public Producer over(String hint, Function<Execution, BatchIterator> iterator) {
        String input = context.reference(BatchIterator.class, hint, iterator);
        return loop(hint, input + ".open(morsel);", "", input, "false");
    }

    /**
     * Loops over what a blocking operator gives, after feeding it.
     *
     * @param operator the field that holds the {@link BlockingOperator}
     * @param child what feeds it
     * @param flush statements to run when the child's morsel has ended
     */
    public Producer after(String hint, String operator, Producer child, String flush) {
        String open = context.code("""
                $operator.open(morsel);
                if ($operator.needsInput()) {
                  $openChild
                }""")
                .with("operator", operator)
                .with("openChild", child.open())
                .render();
        String feed = context.code("""
                while ($operator.needsInput()) {
                  if (!$step) {
                    $flush
                    $operator.endInput();
                  }
                }""")
                .with("operator", operator)
                .with("step", child.step())
                .with("flush", flush)
                .render();
        return loop(hint, open, feed, operator, operator + ".needsInput()");
    }

    private Producer loop(String hint, String open, String feed, String input, String more) {
        String batch = context.field(ColumnarBatch.class, hint + "Batch", "null");
        String resume = downstream.stopCheck() ? context.field(int.class, hint + "Resume", "0") : "";
        String fetch = context.code("""
                $feed
                $batch = $input.next();
                if ($batch == null) {
                  return $more;
                }""")
                .with("feed", feed)
                .with("batch", batch)
                .with("input", input)
                .with("more", more)
                .render();
        String process = process(hint, batch, resume);
        String step = context.method("boolean", hint + "Step", () -> {
            context.line("checkCancellation();");
            if (!downstream.limits().isEmpty()) {
                context.when("!(" + String.join(" && ", downstream.limits()) + ")", () -> context.line("return false;"));
            }
            context.when(resume.isEmpty() ? "true" : resume + " == 0", () -> context.lines(fetch));
            context.line(process + ";");
            context.line("return true;");
        });
        return new Producer(resume.isEmpty() ? open : open + "\n" + resume + " = 0;", step);
    }

    private String process(String hint, String batch, String resume) {
        Downstream.Forward forward = downstream.forward();
        if (forward == null) {
            return context.method("void", hint + "Loop", () -> rows(batch, resume));
        }
        Map<Attribute, Integer> known = new HashMap<>();
        for (Attribute column : columns) {
            known.putIfAbsent(column, columns.indexOf(column));
        }
        int[] positions = new int[forward.columns().size()];
        Arrays.setAll(positions, i -> Objects.requireNonNull(known.get(forward.columns().get(i))));
        return forward.writer() + ".forward(" + batch + ", "
                + context.reference(int[].class, "positions", execution -> positions) + ")";
    }

    private void rows(String batch, String resume) {
        String row = context.name("row");
        for (int i = 0; i < columns.size(); i++) {
            bindColumn(i, batch, row);
        }
        String template = resume.isEmpty() ? """
                int $size = $batch.size;
                for (int $row = 0; $row < $size$wanted; $row++) {
                  $consume
                }
                """ : """
                int $size = $batch.size;
                int $row = $resume;
                for (; $row < $size$wanted && !shouldStop(); $row++) {
                  $consume
                }
                $resume = $row < $size ? $row : 0;
                """;
        context.code(template)
                .with("size", context.name("size"))
                .with("batch", batch)
                .with("row", row)
                .with("resume", resume)
                .with("wanted", downstream.andWanted())
                .body("consume", downstream::consume)
                .emit();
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
