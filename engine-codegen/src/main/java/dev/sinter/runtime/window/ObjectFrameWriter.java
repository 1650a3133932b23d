package dev.sinter.runtime.window;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes an imperative aggregate over each row's frame. The state grows while the frame's start stays. When that moves,
 * a narrow frame is aggregated afresh, and a wide one lets go of its oldest rows if the aggregate has a {@link
 * SlidingState}. Rows with the same frame share a result.
 */
final class ObjectFrameWriter implements TermWriter {
    private static final int CHECK_MASK = (1 << 8) - 1;

    private static final long SLACK_BYTES = 1 << 12;

    private static final int NARROW_ROWS = 16;

    private final ImperativeAggregate function;
    private final List<DataType> types;
    private final FrameBounds bounds;
    private final PartitionBlock block;
    private final int[] inputs;
    private final Value[] row;
    private final Evaluator guard;
    private final Evaluator[] evaluators;
    private final Value[] arguments;
    private final ColumnVector results;

    /** Holds the result over the state's rows, or nothing if that has not been computed. */
    private final ColumnVector current;

    private final Cancellation cancellation;
    private final MemoryBudget.Reservation memory;
    private ImperativeAggregate.State state;
    /** Holds the rows in place of {@link #state}, once a wide frame has moved. */
    private @Nullable SlidingState sliding;

    /** The cursor that was read last, and another, so that the two ends of a frame each keep their page. */
    private BlockCursor recent;

    private BlockCursor other;
    private long reserved;
    private int stateStart;
    private int stateEnd;

    ObjectFrameWriter(
            ObjectAccumulator accumulator,
            FrameBounds bounds,
            PartitionBlock block,
            List<Attribute> input,
            QueryContext context) {
        Set<Attribute> read = new LinkedHashSet<>(accumulator.guard().references());
        for (Expression argument : accumulator.arguments()) {
            argument.addReferences(read);
        }
        List<Attribute> columns = List.copyOf(read);
        Interpreter interpreter = new Interpreter(columns, context);
        this.bounds = bounds;
        this.block = block;
        this.function = accumulator.function();
        this.types = Expression.typesOf(accumulator.arguments());
        this.inputs = new int[columns.size()];
        this.recent = block.newCursor();
        this.other = block.newCursor();
        this.row = Value.row(inputs.length);
        this.guard = interpreter.bindCondition(accumulator.guard());
        this.evaluators = interpreter.bindAll(accumulator.arguments());
        this.arguments = new Value[evaluators.length];
        this.results = ColumnVector.of(accumulator.result().type(), 0);
        this.current = ColumnVector.of(accumulator.result().type(), 1);
        this.cancellation = context.cancellation();
        this.memory = context.memory()
                .reservation("the state of " + accumulator.function().name());
        this.state = function.create(types);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = input.indexOf(columns.get(i));
        }
    }

    @Override
    public List<ColumnVector> vectors() {
        return List.of(results);
    }

    @Override
    public void writeSlice() {
        bounds.update();
        for (int i = 0; i < block.count; i++) {
            int start = bounds.starts[i];
            if (bounds.ends[i] < stateEnd || block.from + i == 0) {
                restart(start, false);
            } else if (start != stateStart && (sliding == null || start >= stateEnd)) {
                restart(start, stateEnd - start > NARROW_ROWS);
            }
            for (; stateStart < start; stateStart++) {
                if (read(stateStart)) {
                    Objects.requireNonNull(sliding).remove(arguments);
                }
            }
            while (stateEnd < bounds.ends[i]) {
                add(stateEnd++);
            }
            if (current.size == 0 && sliding != null) {
                sliding.writeResult(current);
            } else if (current.size == 0) {
                state.writeResult(current, cancellation);
            }
            results.appendRange(current, 0, 1);
            check();
        }
    }

    private void restart(int start, boolean slides) {
        state = function.create(types);
        sliding = slides ? function.createSliding(types) : null;
        stateStart = start;
        stateEnd = start;
        current.clear();
    }

    private void add(int position) {
        if (!read(position)) {
            return;
        }
        if (sliding != null) {
            sliding.add(arguments);
        } else {
            state.update(arguments);
        }
    }

    /** Evaluates a row's arguments, and says whether the aggregate takes the row. */
    private boolean read(int position) {
        if ((position & CHECK_MASK) == CHECK_MASK) {
            check();
        }
        if (!recent.holds(position)) {
            BlockCursor older = other;
            other = recent;
            recent = older;
        }
        int place = recent.at(position);
        for (int i = 0; i < inputs.length; i++) {
            recent.batch.columns[inputs[i]].read(place, row[i]);
        }
        if (!guard.evaluate(row).isTrue()) {
            return false;
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = evaluators[i].evaluate(row);
        }
        current.clear();
        return true;
    }

    private void check() {
        cancellation.check();
        long held = sliding != null ? sliding.retainedBytes() : state.retainedBytes();
        long bytes = held + current.retainedBytes() + results.retainedBytes();
        // This runs for every row, and the budget takes a lock.
        if (bytes > reserved || bytes < reserved / 2 - SLACK_BYTES) {
            reserved = bytes + bytes / 16;
            memory.resize(reserved);
        }
    }

    @Override
    public void close() {
        memory.release();
    }
}
