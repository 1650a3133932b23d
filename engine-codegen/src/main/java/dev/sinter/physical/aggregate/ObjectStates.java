package dev.sinter.physical.aggregate;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.context.Cancellation;
import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The states that one imperative aggregate has in the groups of a table. A state is made when it is first needed. */
public final class ObjectStates {
    /** Memory is reserved this far ahead, so that workers seldom meet at the budget. */
    private static final int RESERVED_AHEAD = 1 << 14;

    /** What {@link #take} reads, and its caller writes: a row's arguments, or in a final step a partial state. */
    public final Value[] inputs;

    private final Supplier<ImperativeAggregate.State> factory;
    private final Aggregation.Mode mode;
    private final ColumnVector[] columns;
    private final MemoryBudget.Reservation memory;
    private final Cancellation cancellation;
    private ImperativeAggregate.@Nullable State[] states = {};
    private long stateBytes;
    private long reservedBytes;

    /** Its results or partial states go to {@code columns}. */
    ObjectStates(ObjectAccumulator accumulator, Aggregation aggregation, ColumnVector[] columns, QueryContext context) {
        this.inputs = Value.row(aggregation.inputsOf(accumulator).size());
        this.factory = accumulator.factory();
        this.mode = aggregation.mode();
        this.columns = columns;
        this.memory = context.memory()
                .reservation("the state of " + accumulator.function().name());
        this.cancellation = context.cancellation();
    }

    /** Gives the inputs to a group's state. */
    public void take(int group) {
        ImperativeAggregate.State state = stateOf(group);
        long before = state.retainedBytes();
        if (mode == Aggregation.Mode.FINAL) {
            cancellation.check();
            state.merge(inputs);
        } else {
            state.update(inputs);
        }
        stateBytes += state.retainedBytes() - before;
        if (stateBytes > reservedBytes) {
            reserve();
        }
    }

    /** Appends some groups to the columns, and forgets their states. */
    void write(int first, int count) {
        for (int group = first; group < first + count; group++) {
            cancellation.check();
            ImperativeAggregate.State state = stateOf(group);
            stateBytes -= state.retainedBytes();
            states[group] = null;
            if (mode == Aggregation.Mode.PARTIAL) {
                state.writePartial(columns);
            } else {
                state.writeResult(columns[0]);
            }
        }
        reserve();
    }

    void close() {
        memory.release();
    }

    private ImperativeAggregate.State stateOf(int group) {
        if (group >= states.length) {
            states = Arrays.copyOf(states, ColumnVector.grown(states.length, group + 1L));
        }
        ImperativeAggregate.State state = states[group];
        if (state == null) {
            state = factory.get();
            states[group] = state;
            stateBytes += state.retainedBytes();
        }
        return state;
    }

    private void reserve() {
        reservedBytes = stateBytes + RESERVED_AHEAD;
        long bytes = reservedBytes + 8L * states.length;
        for (ColumnVector column : columns) {
            bytes += column.retainedBytes();
        }
        memory.resize(bytes);
    }
}
