package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds rows to a table of groups, with the interpreter. */
public final class GroupUpdater implements Consumer<Value[]> {
    private final GroupTable table;
    private final Grouping grouping;
    private final int inputWidth;
    private final int firstSlot;
    /** The input's columns, then the stored keys, then the slots. */
    private final Value[] row;

    private final Value[] loaded;
    private final Value[] updated;
    private final Evaluator packedKey;
    private final Evaluator sameKeys;
    private final Evaluator[] keys;
    private final Evaluator[] guards;

    /** For each accumulator that only some rows replace, whether this one does. */
    private final @Nullable Evaluator[] replaces;

    private final Evaluator[] steps;
    private final int[] slotCounts;
    private final Evaluator[] objectGuards;
    private final Evaluator[][] objectInputs;
    private final Value[][] objectValues;
    private final boolean merges;

    /** The aggregation is the grouping's own, or its final step if the rows are spilled states. */
    public GroupUpdater(
            GroupTable table,
            Grouping grouping,
            AggregationSpec aggregation,
            List<Attribute> input,
            QueryContext context) {
        this.table = table;
        this.grouping = grouping;
        this.merges = aggregation.mode() == AggregationSpec.Mode.FINAL;
        List<Attribute> columns = LogicalPlan.concat(input, grouping.storedKeys);
        inputWidth = input.size();
        firstSlot = columns.size();
        List<Expression> stepExpressions = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (Accumulator accumulator : aggregation.accumulators()) {
            Expression condition = aggregation.replacementOf(accumulator.slots());
            conditions.add(condition == null ? Literal.TRUE : condition);
            for (Accumulator.Slot slot : accumulator.slots()) {
                columns.add(slot.current());
                stepExpressions.add(condition == null ? aggregation.stepOf(slot) : aggregation.replacedBy(slot));
            }
        }
        Interpreter interpreter = new Interpreter(columns, context);
        row = Value.row(columns.size());
        loaded = Value.row(stepExpressions.size());
        updated = Value.row(stepExpressions.size());
        packedKey = interpreter.bind(grouping.packedKey);
        sameKeys = interpreter.bindCondition(grouping.sameKeys);
        keys = interpreter.bindAll(aggregation.stored());
        steps = interpreter.bindAll(stepExpressions);
        guards = new Evaluator[aggregation.accumulators().size()];
        slotCounts = new int[guards.length];
        replaces = new Evaluator[guards.length];
        for (int i = 0; i < guards.length; i++) {
            replaces[i] = conditions.get(i).equals(Literal.TRUE) ? null : interpreter.bindCondition(conditions.get(i));
            guards[i] = interpreter.bindCondition(
                    aggregation.guardOf(aggregation.accumulators().get(i)));
            slotCounts[i] = aggregation.accumulators().get(i).slots().size();
        }
        objectGuards = new Evaluator[table.objects.length];
        objectInputs = new Evaluator[table.objects.length][];
        objectValues = new Value[table.objects.length][];
        for (int i = 0; i < objectGuards.length; i++) {
            ObjectAccumulator object = aggregation.objects().get(i);
            objectGuards[i] = interpreter.bindCondition(aggregation.guardOf(object));
            objectInputs[i] = interpreter.bindAll(aggregation.inputsOf(object));
            objectValues[i] = new Value[objectInputs[i].length];
        }
    }

    @Override
    public void accept(Value[] input) {
        take(input);
        int group = keys.length == 0 ? 0 : findGroup();
        updateSlots(group, null);
        for (int i = 0; i < objectGuards.length; i++) {
            if (objectGuards[i].evaluate(row).isTrue()) {
                for (int j = 0; j < objectInputs[i].length; j++) {
                    objectValues[i][j] = objectInputs[i][j].evaluate(row);
                }
                table.objects[i].take(group, objectValues[i], merges);
            }
        }
    }

    /** Adds a row to only some of the accumulators of a group that has been found. */
    void update(Value[] input, int group, boolean[] accumulators) {
        take(input);
        updateSlots(group, accumulators);
    }

    private void take(Value[] input) {
        for (int i = 0; i < inputWidth; i++) {
            if (row[i] != input[i]) {
                row[i] = input[i];
            }
        }
    }

    private void updateSlots(int group, boolean @Nullable [] only) {
        int first = 0;
        for (int i = 0; i < guards.length; i++) {
            if ((only == null || only[i]) && guards[i].evaluate(row).isTrue()) {
                update(group, first, first + slotCounts[i], replaces[i]);
            }
            first += slotCounts[i];
        }
    }

    private int findGroup() {
        long key = packedKey.evaluate(row).low;
        table.rowsSeen++;
        int group = table.isSorted() ? table.findNewest(key) : table.findDenseOrHashed(key);
        while (group >= 0 && !matches(group)) {
            group = table.findAfter(group);
        }
        if (group < 0) {
            group = table.insert(key);
            table.keys.setSize(group);
            for (int i = 0; i < keys.length; i++) {
                table.keys.columns[i].append(keys[i].evaluate(row));
            }
        }
        return group;
    }

    private boolean matches(int group) {
        if (grouping.sameKeys instanceof Literal) {
            return true;
        }
        for (int i = 0; i < firstSlot - inputWidth; i++) {
            table.keys.columns[i].read(group, row[inputWidth + i]);
        }
        return sameKeys.evaluate(row).isTrue();
    }

    private void update(int group, int from, int to, @Nullable Evaluator condition) {
        List<GroupLayout.Place> places = grouping.layout.places;
        for (int slot = from; slot < to; slot++) {
            Value value = table.load(places.get(slot), group, loaded[slot]);
            if (row[firstSlot + slot] != value) {
                row[firstSlot + slot] = value;
            }
        }
        if (condition != null && !condition.evaluate(row).isTrue()) {
            return;
        }
        if (to - from == 1) {
            table.store(places.get(from), group, steps[from].evaluate(row));
            return;
        }
        for (int slot = from; slot < to; slot++) {
            updated[slot].copyFrom(steps[slot].evaluate(row), places.get(slot).layout());
        }
        for (int slot = from; slot < to; slot++) {
            table.store(places.get(slot), group, updated[slot]);
        }
    }
}
