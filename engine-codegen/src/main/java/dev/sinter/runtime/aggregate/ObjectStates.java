package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.context.Cancellation;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The states that one imperative aggregate has in the groups of a table. A state is made when it is first needed. */
public final class ObjectStates {
    private static final long SMALL_STATE_BYTES = 1 << 12;
    private static final long MAX_SPARE_BYTES = 1 << 22;

    /** What {@link #take(int)} reads, and its caller writes: a row's arguments, or in a final step a partial state. */
    public final Value[] inputs;

    private final GroupTable table;
    private final @Nullable HeapStates heapStates;
    private final Supplier<ImperativeAggregate.State> factory;
    private final boolean merges;
    private final Cancellation cancellation;
    private ImperativeAggregate.@Nullable State[] states = {};

    /** States that have been written and emptied, for the groups to come. They are still counted. */
    private final Deque<ImperativeAggregate.State> spare = new ArrayDeque<>();

    private long spareBytes;

    ObjectStates(ObjectAccumulator accumulator, AggregationSpec aggregation, GroupTable table, QueryContext context) {
        this.inputs = Value.row(aggregation.inputsOf(accumulator).size());
        this.table = table;
        this.heapStates =
                accumulator.function().consumesPartials() ? new HeapStates(accumulator, table, context) : null;
        this.factory = heapStates != null ? heapStates : accumulator.factory();
        this.merges = aggregation.mode() == AggregationSpec.Mode.FINAL;
        this.cancellation = context.cancellation();
    }

    /** Gives the inputs to a group's state. */
    public void take(int group) {
        take(group, inputs, merges);
    }

    void take(int group, Value[] values, boolean partialState) {
        ImperativeAggregate.State state = stateOf(group);
        if (partialState) {
            long before = state.retainedBytes();
            cancellation.check();
            state.merge(values);
            table.countValues(state.retainedBytes() - before);
        } else {
            table.countValues(state.add(values));
        }
    }

    long bytesOf(int group) {
        ImperativeAggregate.State state = group < states.length ? states[group] : null;
        return state == null ? 0 : state.retainedBytes();
    }

    /** Appends a group's partial state or its result to the columns, and forgets its state. */
    void write(int group, ColumnVector[] columns, boolean partialState) {
        cancellation.check();
        ImperativeAggregate.State state = group < states.length ? states[group] : null;
        long bytes = state == null ? 0 : state.retainedBytes();
        if (state == null) {
            state = factory.get();
        } else {
            states[group] = null;
        }
        if (partialState) {
            state.writePartial(columns);
        } else {
            state.writeResult(columns[0], cancellation);
        }
        boolean room = spareBytes + bytes <= Math.min(MAX_SPARE_BYTES, table.memory.smallBytes / table.objects.length);
        if (bytes > 0 && bytes <= SMALL_STATE_BYTES && room && state.clear()) {
            // Writing its result may have changed its size.
            table.uncountValues(bytes - state.retainedBytes());
            spareBytes += state.retainedBytes();
            spare.push(state);
        } else {
            table.uncountValues(bytes);
        }
    }

    /** Whether a state may hold rows that would take less room once they were added up. */
    boolean defersRows() {
        return heapStates != null && heapStates.defersRows();
    }

    /** Gives up the room for states, all of which have been written, because memory is short. */
    void release() {
        states = new ImperativeAggregate.State[0];
        spare.clear();
        spareBytes = 0;
        if (heapStates != null) {
            heapStates.startDeferring();
        }
    }

    private ImperativeAggregate.State stateOf(int group) {
        ImperativeAggregate.State state = group < states.length ? states[group] : null;
        return state != null ? state : newState(group);
    }

    private ImperativeAggregate.State newState(int group) {
        if (group >= states.length) {
            int before = states.length;
            states = Arrays.copyOf(states, ColumnVector.grown(before, group + 1L));
            table.countValues(8L * (states.length - before));
        }
        ImperativeAggregate.State state = spare.poll();
        if (state == null) {
            state = factory.get();
            table.countValues(state.retainedBytes());
        } else {
            spareBytes -= state.retainedBytes();
        }
        states[group] = state;
        return state;
    }
}
