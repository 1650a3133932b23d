package dev.sinter.codegen;

import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.meter.RowCounter;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * For an observed query, adds the code that counts each operator's rows, and notes which operator wrote each line. The
 * notes are kept beside the source, by the identity of its lines, so they play no part in the class cache's key.
 */
final class OperatorTracker {
    private final CodegenContext context;
    private final Map<String, Operator> authors;
    private final Map<BlockScope, String> increments = new HashMap<>();
    private Operator current;

    @SuppressWarnings("IdentityHashMapUsage")
    OperatorTracker(CodegenContext context, Operator top) {
        this.context = context;
        this.authors = new IdentityHashMap<>();
        this.current = top;
    }

    /** The code that gives an operator's rows, counted. An operator of another stage writes no lines of this one. */
    Producer produce(Operator operator, Downstream downstream, Function<Downstream, Producer> producer) {
        Operator reader = current;
        Operator author = operator instanceof CodegenSupport ? operator : reader;
        Downstream plain = downstream.consumedBy(() -> as(reader, downstream::consume));
        return as(author, () -> producer.apply(operator.keepsRows() ? plain : counting(operator, author, plain)));
    }

    /** Runs code that writes lines for an operator, and has its rows counted by other means. */
    Producer uncounted(Operator operator, Downstream downstream, Function<Downstream, Producer> producer) {
        Operator reader = current;
        return as(operator, () -> producer.apply(downstream.consumedBy(() -> as(reader, downstream::consume))));
    }

    /** The count is a local of the loop's method, which is handed over once for each batch. */
    private Downstream counting(Operator operator, Operator author, Downstream plain) {
        String counter = context.reference(
                RowCounter.class, "counter", worker -> worker.meter(operator).newCounter());
        return plain.counted(counter, () -> {
            plain.consume();
            as(author, () -> count(counter));
        });
    }

    /**
     * A block that counts already, as that of a sum does, needs no second count. One more variable under a condition can
     * make the JIT choose a branch instead of conditional moves.
     */
    private void count(String counter) {
        String rows = increments.get(context.scope());
        if (rows == null) {
            rows = context.beforeLoop(() -> context.local(long.class, "rows", "0L"));
            context.line(rows + "++;");
            incrementsHere(rows);
        }
        String local = rows;
        String before = context.beforeLoop(() -> context.local(long.class, "rowsBefore", local));
        context.afterLoop(() -> context.line(counter + ".add(" + local + " - " + before + ");"));
    }

    void incrementsHere(String local) {
        increments.put(context.scope(), local);
    }

    /** Code that is emitted later, still in the name of the operator that is writing now. */
    <T> Supplier<T> deferred(Supplier<T> emit) {
        Operator author = current;
        return () -> as(author, emit);
    }

    /** A copy of a line, which is known as the current operator's. Equal lines may have other authors. */
    String signed(String line) {
        String copy = new String(line);
        authors.put(copy, current);
        return copy;
    }

    void rewritten(String before, String after) {
        Operator author = authors.get(before);
        if (author != null) {
            authors.put(after, author);
        }
    }

    /** Each operator's runs of lines in a rendered source. */
    Map<Operator, List<LineRange>> rangesIn(List<String> lines) {
        IdentityHashMap<Operator, List<LineRange>> ranges = new IdentityHashMap<>();
        int first = 0;
        for (int end = 1; end <= lines.size(); end++) {
            Operator author = authors.get(lines.get(first));
            if (end == lines.size() || !TreeNode.identical(authors.get(lines.get(end)), author)) {
                if (author != null) {
                    ranges.computeIfAbsent(author, key -> new ArrayList<>()).add(new LineRange(first + 1, end));
                }
                first = end;
            }
        }
        return ranges;
    }

    private void as(Operator author, Runnable emit) {
        Operator outer = current;
        current = author;
        emit.run();
        current = outer;
    }

    private <T> T as(Operator author, Supplier<T> emit) {
        Operator outer = current;
        current = author;
        T result = emit.get();
        current = outer;
        return result;
    }
}
