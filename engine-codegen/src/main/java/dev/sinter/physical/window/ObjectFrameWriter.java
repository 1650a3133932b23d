package dev.sinter.physical.window;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.context.Cancellation;
import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Computes an imperative aggregate over each row's frame. The state grows while the frame's start stays, and is built
 * afresh when it moves; rows with the same frame share a result.
 */
final class ObjectFrameWriter implements TermWriter {
    private static final int CHECK_MASK = (1 << 12) - 1;

    private final FrameBounds bounds;
    private final PartitionBlock block;
    private final Supplier<ImperativeAggregate.State> factory;
    private final ColumnVector[] inputs;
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
        Interpreter interpreter = new Interpreter(columns);
        this.bounds = bounds;
        this.block = block;
        this.factory = accumulator.factory();
        this.inputs = new ColumnVector[columns.size()];
        this.row = Value.row(inputs.length);
        this.guard = interpreter.bindCondition(accumulator.guard());
        this.evaluators = interpreter.bindAll(accumulator.arguments());
        this.arguments = new Value[evaluators.length];
        this.results = ColumnVector.of(accumulator.result().type(), 0);
        this.current = ColumnVector.of(accumulator.result().type(), 1);
        this.cancellation = context.cancellation();
        this.memory = context.memory()
                .reservation("the state of " + accumulator.function().name());
        this.state = factory.get();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = block.rows.columns[input.indexOf(columns.get(i))];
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
            if (bounds.starts[i] != stateStart || bounds.ends[i] < stateEnd || block.from + i == 0) {
                state = factory.get();
                stateStart = bounds.starts[i];
                stateEnd = stateStart;
                current.clear();
            }
            while (stateEnd < bounds.ends[i]) {
                add(stateEnd++);
            }
            if (current.size == 0) {
                state.writeResult(current);
            }
            results.appendRange(current, 0, 1);
            check();
        }
    }

    private void add(int position) {
        for (int i = 0; i < inputs.length; i++) {
            inputs[i].read(position, row[i]);
        }
        if (guard.evaluate(row).isTrue()) {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = evaluators[i].evaluate(row);
            }
            state.update(arguments);
            current.clear();
        }
        if ((position & CHECK_MASK) == CHECK_MASK) {
            check();
        }
    }

    private void check() {
        cancellation.check();
        memory.resize(state.retainedBytes() + current.retainedBytes() + results.retainedBytes());
    }

    @Override
    public void close() {
        memory.release();
    }
}
