package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Ordering;
import dev.sinter.vectorized.BatchInterpreter;
import dev.sinter.vectorized.Condition;
import dev.sinter.vectorized.SlotFold;
import dev.sinter.vectorized.StepContext;
import dev.sinter.vectorized.WordColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds batches to a table of groups, in precompiled loops: one finds each row's group, and then one for each slot takes the
 * values in. Making room may spill the groups, so a batch is cut wherever the table has to, and each part is finished first.
 */
public final class GroupSteps implements Consumer<ColumnarBatch> {
    /** The slots that take the same rows. The condition is null if that is all of them. */
    private record Guarded(@Nullable Condition guard, List<SlotFold> folds) {}

    private final GroupTable table;
    private final StepContext context;
    private final BatchInterpreter interpreter;
    private final WordColumn packedKey;
    private final int stride;
    private final int keyCount;
    private final boolean exact;
    private final int[] storedPositions;
    private final List<Guarded> guarded = new ArrayList<>();
    private final SlotFold[] folds;
    private final @Nullable GroupLookup lookup;

    /** Whether the packed keys of the current batch have been worked out. */
    private boolean packed;

    /** Where each row's group starts among the table's longs. */
    private int[] bases = {};

    /** The rows that have made the newest groups, whose keys are not stored yet. */
    private int[] founders = {};

    private int founderCount;
    private int[] passed = {};

    public GroupSteps(GroupTable table, Grouping grouping, List<Attribute> input, StepContext context) {
        AggregationSpec aggregation = grouping.aggregation;
        this.table = table;
        this.context = context;
        interpreter = new BatchInterpreter(input, context);
        packedKey = interpreter.words(grouping.packedKey);
        stride = grouping.layout.stride;
        keyCount = aggregation.keys().size();
        exact = grouping.sameKeys instanceof Literal;
        List<Attribute> stored = aggregation.stored();
        storedPositions = new int[stored.size()];
        for (int i = 0; i < storedPositions.length; i++) {
            storedPositions[i] = input.indexOf(stored.get(i));
        }
        lookup = grouping.gainsByBatches() ? table.newLookup(Arrays.copyOf(storedPositions, keyCount)) : null;
        List<SlotFold> all = new ArrayList<>();
        Map<Expression, Guarded> byGuard = new HashMap<>();
        int next = 0;
        for (Accumulator accumulator : aggregation.accumulators()) {
            Expression guard = aggregation.guardOf(accumulator);
            Guarded same = byGuard.get(guard);
            if (same == null) {
                same = new Guarded(guard.equals(Literal.TRUE) ? null : interpreter.condition(guard), new ArrayList<>());
                byGuard.put(guard, same);
                guarded.add(same);
            }
            List<SlotFold> own = SlotFold.bind(
                    accumulator,
                    stepsOf(accumulator, aggregation),
                    grouping.layout.places.get(next).index(),
                    interpreter);
            same.folds().addAll(own);
            all.addAll(own);
            next += accumulator.slots().size();
        }
        folds = all.toArray(new SlotFold[0]);
    }

    /** Whether every slot has a loop. */
    public static boolean hasLoops(Grouping grouping) {
        AggregationSpec aggregation = grouping.aggregation;
        for (Accumulator accumulator : aggregation.accumulators()) {
            if (!SlotFold.areFolds(accumulator, stepsOf(accumulator, aggregation))) {
                return false;
            }
        }
        return aggregation.objects().isEmpty();
    }

    /** All that is evaluated on an input row. */
    public static List<Expression> expressionsOf(Grouping grouping) {
        AggregationSpec aggregation = grouping.aggregation;
        List<Expression> all = new ArrayList<>();
        all.add(grouping.packedKey);
        for (Accumulator accumulator : aggregation.accumulators()) {
            all.add(aggregation.guardOf(accumulator));
            all.addAll(stepsOf(accumulator, aggregation));
        }
        for (ObjectAccumulator object : aggregation.objects()) {
            all.add(aggregation.guardOf(object));
            all.addAll(aggregation.inputsOf(object));
        }
        return all;
    }

    private static List<Expression> stepsOf(Accumulator accumulator, AggregationSpec aggregation) {
        List<Expression> steps = new ArrayList<>();
        for (Accumulator.Slot slot : accumulator.slots()) {
            steps.add(aggregation.stepOf(slot));
        }
        return steps;
    }

    @Override
    public void accept(ColumnarBatch batch) {
        int size = batch.size;
        interpreter.start(batch);
        bases = context.room(bases, size);
        prepareFolds(size);
        if (storedPositions.length == 0) {
            for (SlotFold fold : folds) {
                fold.updateOnly(table.rows, bases, size);
            }
            return;
        }
        founders = context.room(founders, size);
        packed = false;
        int[] known = lookup != null && lookup.pays() ? lookup.lookUp(batch) : null;
        context.looped((exact || known != null ? 2L : 16L * keyCount) * size);
        for (int from = 0; from < size; ) {
            int to = known == null ? findGroups(batch, from) : findRest(batch, known, from);
            storeKeys(batch);
            table.rowsSeen += to - from;
            for (SlotFold fold : folds) {
                fold.update(table.rows, bases, from, to);
            }
            if (to < size) {
                table.makeRoom();
            }
            from = to;
        }
    }

    private void prepareFolds(int size) {
        for (Guarded each : guarded) {
            int[] rows = interpreter.everyRow();
            int count = size;
            Condition guard = each.guard();
            if (guard != null) {
                passed = context.room(passed, size);
                count = guard.select(rows, size, passed);
                rows = passed;
            }
            for (SlotFold fold : each.folds()) {
                fold.prepare(rows, count, size);
            }
        }
    }

    /** Fills {@link #bases}, and returns the first row whose new group has no room, or the batch's size. */
    private int findGroups(ColumnarBatch batch, int from) {
        long[] keys = packedKeys();
        if (!exact) {
            return findComparing(batch, keys, from);
        }
        if (table.isSorted()) {
            return findAdjacent(keys, from, batch.size);
        }
        return table.isDense() ? findDense(keys, from, batch.size) : findHashed(keys, from, batch.size);
    }

    private long[] packedKeys() {
        if (!packed) {
            packed = true;
            packedKey.evaluate();
        }
        return packedKey.values;
    }

    /** The same where most rows' groups are known. The look-up takes those back if the table spills. */
    private int findRest(ColumnarBatch batch, int[] known, int from) {
        for (int row = from; row < batch.size; row++) {
            int group = known[row] >= 0 ? known[row] : findOrFound(batch, packedKeys()[row], row);
            if (group < 0) {
                return row;
            }
            bases[row] = group * stride;
        }
        return batch.size;
    }

    private int findDense(long[] keys, int from, int to) {
        for (int row = from; row < to; row++) {
            int group = table.findDense(keys[row]);
            if (group < 0) {
                if (table.needsRoom()) {
                    return row;
                }
                group = found(keys[row], row);
            }
            bases[row] = group * stride;
        }
        return to;
    }

    private int findHashed(long[] keys, int from, int to) {
        for (int row = from; row < to; row++) {
            int group = table.find(keys[row]);
            if (group < 0) {
                if (table.needsRoom()) {
                    return row;
                }
                group = found(keys[row], row);
            }
            bases[row] = group * stride;
        }
        return to;
    }

    private int findAdjacent(long[] keys, int from, int to) {
        for (int row = from; row < to; row++) {
            int group = table.findNewest(keys[row]);
            if (group < 0) {
                if (table.needsRoom()) {
                    return row;
                }
                group = found(keys[row], row);
            }
            bases[row] = group * stride;
        }
        return to;
    }

    private int findComparing(ColumnarBatch batch, long[] keys, int from) {
        for (int row = from; row < batch.size; row++) {
            int group = findOrFound(batch, keys[row], row);
            if (group < 0) {
                return row;
            }
            bases[row] = group * stride;
        }
        return batch.size;
    }

    /** A row's group, or -1 if it needs a new one for which there is no room. */
    private int findOrFound(ColumnarBatch batch, long key, int row) {
        int group = table.isSorted() ? table.findNewest(key) : table.find(key);
        while (group >= 0 && !exact && !hasKeysOf(group, batch, row)) {
            group = table.findAfter(group);
        }
        return group >= 0 || table.needsRoom() ? group : found(key, row);
    }

    private int found(long key, int row) {
        founders[founderCount++] = row;
        return table.add(key);
    }

    /** The keys of the newest groups are still those of their founders. */
    private boolean hasKeysOf(int group, ColumnarBatch batch, int row) {
        int founder = group - (table.size() - founderCount);
        for (int i = 0; i < keyCount; i++) {
            ColumnVector column = batch.columns[storedPositions[i]];
            if (!same(
                    column,
                    row,
                    founder < 0 ? table.keys.columns[i] : column,
                    founder < 0 ? group : founders[founder])) {
                return false;
            }
        }
        return true;
    }

    private static boolean same(ColumnVector a, int i, ColumnVector b, int j) {
        if (a.isNull(i) || b.isNull(j)) {
            return a.isNull(i) == b.isNull(j);
        }
        if (a instanceof BytesVector left && b instanceof BytesVector right) {
            return Ordering.equal(
                    left.data, left.starts[i], left.lengths[i], right.data, right.starts[j], right.lengths[j]);
        }
        return a.compare(i, b, j) == 0;
    }

    private void storeKeys(ColumnarBatch batch) {
        if (founderCount > 0) {
            table.keys.setSize(table.size() - founderCount);
            for (int i = 0; i < storedPositions.length; i++) {
                table.keys.columns[i].appendRows(batch.columns[storedPositions[i]], founders, 0, founderCount);
            }
            founderCount = 0;
        }
    }
}
