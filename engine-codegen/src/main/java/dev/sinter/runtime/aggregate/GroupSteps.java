package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vectorized.BatchInterpreter;
import dev.sinter.vectorized.Condition;
import dev.sinter.vectorized.FoldLoop;
import dev.sinter.vectorized.SlotFold;
import dev.sinter.vectorized.StepContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds batches to a table of groups, in precompiled loops: one finds each row's group, and then one for each slot takes the
 * values in. Making room may spill the groups, so a batch is cut wherever the table has to, and each part is finished first.
 */
public final class GroupSteps implements Consumer<ColumnarBatch> {
    /** The slots that take the same rows. The condition is null if that is all of them. */
    private record Guarded(@Nullable Condition guard, List<SlotFold> folds, List<BatchExtreme> extremes) {}

    private final GroupTable table;
    private final StepContext context;
    private final BatchInterpreter interpreter;
    private final GroupFinder finder;
    private final boolean grouped;
    private final List<Guarded> guarded = new ArrayList<>();
    private final FoldLoop[] folds;

    /** Which accumulators are no folds, and what takes those in if there are any. */
    private final boolean[] interpreted;

    private final @Nullable GroupRows rest;
    private final @Nullable StringExtremes strings;
    private int[] passed = {};

    /** Of the input's columns, only those that are read need hold anything. */
    public GroupSteps(
            GroupTable table, Grouping grouping, List<Attribute> input, Set<Attribute> read, StepContext context) {
        AggregationSpec aggregation = grouping.aggregation;
        this.table = table;
        this.context = context;
        interpreter = new BatchInterpreter(input, context);
        finder = new GroupFinder(table, grouping, input, interpreter, context);
        grouped = !aggregation.stored().isEmpty();
        List<SlotFold> all = new ArrayList<>();
        Map<Expression, Guarded> byGuard = new HashMap<>();
        int next = 0;
        interpreted = new boolean[aggregation.accumulators().size()];
        boolean onlyStrings = true;
        StringExtremes contests = null;
        for (int i = 0;
                i < interpreted.length;
                next += aggregation.accumulators().get(i++).slots().size()) {
            Accumulator accumulator = aggregation.accumulators().get(i);
            if (!SlotFold.areFolds(accumulator, stepsOf(accumulator, aggregation))
                    && BatchExtreme.contestOf(accumulator, aggregation) == null) {
                interpreted[i] = true;
                Comparison contest = StringExtremes.contestOf(accumulator, aggregation);
                onlyStrings &= contest != null;
                if (contest != null) {
                    contests = contests == null ? new StringExtremes(table, context) : contests;
                    contests.add(contest, next, input);
                }
                continue;
            }
            Expression guard = aggregation.guardOf(accumulator);
            Guarded same = byGuard.get(guard);
            if (same == null) {
                same = new Guarded(
                        guard.equals(Literal.TRUE) ? null : interpreter.condition(guard),
                        new ArrayList<>(),
                        new ArrayList<>());
                byGuard.put(guard, same);
                guarded.add(same);
            }
            GroupLayout.Place place = grouping.layout.places.get(next);
            Comparison contest = BatchExtreme.contestOf(accumulator, aggregation);
            if (contest != null) {
                same.extremes().add(new BatchExtreme(table, place, contest, input));
            } else {
                List<SlotFold> own =
                        SlotFold.bind(accumulator, stepsOf(accumulator, aggregation), place.index(), interpreter);
                same.folds().addAll(own);
                all.addAll(own);
            }
        }
        folds = FoldLoop.of(all, grouped);
        // Only one of the two may say where a batch is cut.
        strings = onlyStrings ? contests : null;
        rest = onlyStrings ? null : new GroupRows(table, grouping, input, read, context);
    }

    /**
     * Whether a batch's groups can be found before any of them is updated. Not so if states that grow might spill groups
     * that count as finished, or are objects.
     */
    public static boolean suits(Grouping grouping) {
        return grouping.aggregation.objects().isEmpty()
                && (grouping.layout.holders == 0 || grouping.search != Grouping.Search.ADJACENT);
    }

    /** All that is evaluated on an input row. */
    public static List<Expression> expressionsOf(Grouping grouping) {
        AggregationSpec aggregation = grouping.aggregation;
        List<Expression> all = new ArrayList<>();
        all.add(grouping.packedKey);
        for (Accumulator accumulator : aggregation.accumulators()) {
            all.add(aggregation.guardOf(accumulator));
            Comparison contest = BatchExtreme.contestOf(accumulator, aggregation);
            all.addAll(contest != null ? List.of(contest.left()) : stepsOf(accumulator, aggregation));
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

    boolean hasOnlyLoops() {
        return rest == null && strings == null;
    }

    @Override
    public void accept(ColumnarBatch batch) {
        int size = batch.size;
        interpreter.start(batch);
        prepareFolds(batch);
        finder.start(batch);
        for (int from = 0; from < size; ) {
            int to = grouped ? finder.findFrom(from) : size;
            if (rest != null) {
                to = rest.update(batch, finder.bases, from, to, interpreted);
            } else if (strings != null) {
                to = strings.update(batch, finder.bases, from, to);
            }
            for (FoldLoop fold : folds) {
                fold.update(table.rows, finder.bases, from, to);
            }
            if (to < size) {
                table.makeRoom();
            }
            from = to;
        }
    }

    private void prepareFolds(ColumnarBatch batch) {
        int size = batch.size;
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
            for (BatchExtreme extreme : each.extremes()) {
                extreme.update(batch, rows, count);
            }
        }
    }
}
