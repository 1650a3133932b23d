package dev.sinter.runtime.window;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Operator;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Some terms over one window, whose keys are columns of an input that is sorted by them. */
public record WindowEvaluation(
        List<WindowTerm> terms, List<Attribute> partitionKeys, List<SortOrder> order, Operator input) {
    /** One worker's rows of the input, with the terms' columns added. */
    public BatchIterator over(BatchIterator rows, QueryContext context) {
        return new WindowIterator(rows, paged -> newWindow(paged, context), context);
    }

    private BlockWindow newWindow(boolean paged, QueryContext context) {
        PartitionBlock block = new PartitionBlock(
                Expression.typesOf(input.output()),
                input.positionsOf(partitionKeys),
                input.positionsOf(SortOrder.keysOf(order)),
                paged,
                context);
        List<TermWriter> writers = new ArrayList<>();
        Map<WindowFrame, FrameBounds> frames = new HashMap<>();
        Function<WindowFrame, FrameBounds> newBounds = frame -> new FrameBounds(frame, block, input.output());
        for (WindowTerm term : terms) {
            if (term instanceof WindowTerm.Ranking ranking) {
                writers.add(new RankingWriter(ranking, block));
            } else if (term instanceof WindowTerm.Shift shift) {
                writers.add(new ShiftWriter(shift, block, input.output().indexOf(shift.source())));
            } else if (term instanceof WindowTerm.Nth nth) {
                FrameBounds bounds = frames.computeIfAbsent(nth.frame(), newBounds);
                writers.add(new NthWriter(nth, bounds, block, input.output().indexOf(nth.source())));
            } else if (term instanceof WindowTerm.Framed framed) {
                FrameBounds bounds = frames.computeIfAbsent(framed.frame(), newBounds);
                writers.add(new FrameWriter(framed, bounds, block, input.output(), context));
            } else if (term instanceof WindowTerm.Imperative object) {
                FrameBounds bounds = frames.computeIfAbsent(object.frame(), newBounds);
                writers.add(new ObjectFrameWriter(object.accumulator(), bounds, block, input.output(), context));
            }
        }
        return new BlockWindow(block, writers, context);
    }
}
