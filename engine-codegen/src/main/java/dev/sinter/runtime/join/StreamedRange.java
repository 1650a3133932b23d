package dev.sinter.runtime.join;

import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.Value;
import java.util.List;

/** One worker's walk over the candidates of a streamed row, outside generated code. */
public final class StreamedRange {
    private final Evaluator[] ends;
    private long low;
    private long high;

    /** The interpreter is for rows that hold the streamed columns of the join's condition. */
    public StreamedRange(JoinSpec spec, Interpreter interpreter) {
        JoinSpec.Ranges ranges = spec.ranges();
        ends = interpreter.bindAll(ranges == null ? List.of() : List.of(ranges.low(), ranges.high()));
    }

    /** A row's first candidate, given what the table's index has found for its packed key. */
    public int first(JoinTable table, int head, Value[] row) {
        if (head < 0 || !table.hasRanges()) {
            return head;
        }
        low = ends[0].evaluate(row).low;
        high = ends[1].evaluate(row).low;
        return table.firstOverlapping(head, low, high);
    }

    public int next(JoinTable table, int candidate) {
        return table.nextOverlapping(candidate, low, high);
    }
}
