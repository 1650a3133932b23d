package dev.sinter.runtime.window;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The fold of any accumulator, by its own update and merge expressions. */
final class InterpretedFold implements Fold {
    private static final int MEASURE_MASK = (1 << 6) - 1;

    private final int width;
    private final int[] inputs;
    private final BlockCursor tailRows;
    private final BlockCursor stackRows;
    private final StackPages pages;

    /** Whether the stack is measured after every push, since one state may be large. */
    private final boolean varies;

    private final List<ColumnVector> results;
    private final ColumnarBatch stack;
    private final Layout[] layouts;
    private final Value[] initial;
    private final Evaluator guard;
    private final Evaluator[] updates;
    private final Evaluator[] merges;

    /** The tail's slots, then the input columns that an update reads. */
    private final Value[] tail;

    /** Likewise for a row that is being pushed. */
    private final Value[] single;

    /** The slots of an earlier state, then those of a later one. */
    private final Value[] pair;

    private final Value[] stacked;
    private final Value[] updated;

    /** The number of states that are on disk, below those of {@link #stack}. */
    private int below;

    InterpretedFold(
            Accumulator accumulator,
            List<Attribute> input,
            PartitionBlock block,
            StackPages pages,
            List<ColumnVector> results,
            QueryContext context) {
        List<Accumulator.Slot> slots = accumulator.slots();
        List<Attribute> current = new ArrayList<>();
        List<Attribute> incoming = new ArrayList<>();
        Set<Attribute> read = new LinkedHashSet<>(accumulator.guard().references());
        for (Accumulator.Slot slot : slots) {
            current.add(slot.current());
            incoming.add(slot.incoming());
            slot.update().addReferences(read);
        }
        current.forEach(read::remove);
        List<Attribute> columns = List.copyOf(read);
        Interpreter updating = new Interpreter(LogicalPlan.concat(current, columns), context);
        Interpreter merging = new Interpreter(LogicalPlan.concat(current, incoming), context);
        this.width = slots.size();
        this.results = results;
        this.stack = ColumnarBatch.of(Expression.typesOf(current), 0);
        this.guard = updating.bindCondition(accumulator.guard());
        this.inputs = new int[columns.size()];
        this.tailRows = block.newCursor();
        this.stackRows = block.newCursor();
        this.pages = pages;
        this.layouts = new Layout[width];
        this.initial = new Value[width];
        this.updates = new Evaluator[width];
        this.merges = new Evaluator[width];
        this.tail = Value.row(width + inputs.length);
        this.single = Value.row(width + inputs.length);
        this.pair = new Value[2 * width];
        this.stacked = Value.row(width);
        this.updated = Value.row(width);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = input.indexOf(columns.get(i));
        }
        boolean anyVaries = false;
        for (int i = 0; i < width; i++) {
            anyVaries |= RowBytes.varies(stack.columns[i]);
            layouts[i] = current.get(i).type().layout();
            initial[i] = slots.get(i).initial().value();
            updates[i] = updating.bind(slots.get(i).update());
            merges[i] = merging.bind(slots.get(i).merge());
        }
        this.varies = anyVaries;
    }

    @Override
    public void clearTail() {
        copy(initial, tail);
    }

    @Override
    public void add(int row) {
        update(tail, tailRows, row);
    }

    @Override
    public void clearStack(int rows) {
        stack.clear();
        pages.clear();
        below = 0;
    }

    @Override
    public void push(int row) {
        copy(initial, single);
        update(single, stackRows, row);
        if (stack.size == 0) {
            stack.append(single);
            return;
        }
        pairUp(single, entry(below + stack.size));
        for (int i = 0; i < width; i++) {
            updated[i].copyFrom(merges[i].evaluate(pair), layouts[i]);
        }
        if ((varies || (stack.size & MEASURE_MASK) == 0)
                && !pages.mayHold(Long.highestOneBit(RowBytes.used(stack)) * 4)) {
            pages.push(stack, stack.size);
            below += stack.size;
            stack.clear();
        }
        stack.append(updated);
    }

    @Override
    public void write(int rows, int position) {
        if (rows > 0) {
            pairUp(entry(rows), tail);
        }
        for (int i = 0; i < width; i++) {
            results.get(i).append(rows > 0 ? merges[i].evaluate(pair) : tail[i]);
        }
    }

    private void update(Value[] state, BlockCursor cursor, int row) {
        int place = cursor.at(row);
        for (int i = 0; i < inputs.length; i++) {
            cursor.batch.columns[inputs[i]].read(place, state[width + i]);
        }
        if (guard.evaluate(state).isTrue()) {
            for (int i = 0; i < width; i++) {
                updated[i].copyFrom(updates[i].evaluate(state), layouts[i]);
            }
            copy(updated, state);
        }
    }

    /** The state of so many rows from the bottom of the stack. */
    private Value[] entry(int rows) {
        while (rows <= below) {
            pages.pop(stack);
            below -= stack.size;
        }
        for (int i = 0; i < width; i++) {
            stack.columns[i].read(rows - below - 1, stacked[i]);
        }
        return stacked;
    }

    private void pairUp(Value[] earlier, Value[] later) {
        // Storing a reference costs a collector barrier, and the two sides seldom change.
        if (pair[0] != earlier[0]) {
            System.arraycopy(earlier, 0, pair, 0, width);
            System.arraycopy(later, 0, pair, width, width);
        }
    }

    private void copy(Value[] from, Value[] to) {
        for (int i = 0; i < width; i++) {
            to[i].copyFrom(from[i], layouts[i]);
        }
    }
}
