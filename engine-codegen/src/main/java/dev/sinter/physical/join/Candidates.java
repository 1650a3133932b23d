package dev.sinter.physical.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.join.BuildGather;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinLookup;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.JoinTable;
import dev.sinter.runtime.join.RowIndex;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vectorized.BatchInterpreter;
import dev.sinter.vectorized.Condition;
import dev.sinter.vectorized.Gather;
import dev.sinter.vectorized.SelectionLoops;
import dev.sinter.vectorized.StepContext;
import dev.sinter.vectorized.WordColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs of a streamed row and a build row with its packed key, some at a time, for one worker's steps. */
final class Candidates {
    /** The streamed row of each pair. They never descend. */
    int[] rows = {};

    /** The build row of each pair. */
    int[] ids = {};

    int count;

    private final BuildSide side;
    private final @Nullable JoinLookup lookup;
    private final StepContext context;
    private final BatchInterpreter keys;
    private final WordColumn packedKey;
    /** The two ends of a streamed row's range, if the join has ranges. */
    private final WordColumn[] range;

    private final BatchInterpreter tests;
    private final @Nullable Condition condition;
    private final Gather streamed;
    private final BuildGather built;
    private final ColumnarBatch pairs;
    private int[] passed = {};
    private ColumnarBatch batch;

    /** Each streamed row's next build row, or -1. */
    private int[] heads = {};

    private int position;

    /** A look-up finds only rows with equal keys. Without one, the keys are compared as part of the condition. */
    Candidates(JoinExec join, BuildSide side, @Nullable JoinLookup lookup, StepContext context) {
        this.lookup = lookup;
        this.side = side;
        this.context = context;
        List<Attribute> left = join.streamed().output();
        List<Attribute> right = join.build().output();
        Expression test = lookup == null ? join.spec().condition() : join.spec().residual();
        keys = new BatchInterpreter(left, context);
        packedKey = keys.words(join.spec().packedKey());
        JoinSpec.Ranges ranges = join.spec().ranges();
        range = ranges == null
                ? new WordColumn[0]
                : new WordColumn[] {keys.words(ranges.low()), keys.words(ranges.high())};
        tests = new BatchInterpreter(LogicalPlan.concat(left, right), context);
        condition = test.equals(Literal.TRUE) ? null : tests.condition(test);
        Set<Attribute> read = test.references();
        streamed = new Gather(condition == null ? List.of() : left, read, context);
        pairs = streamed.newBatch(right.size());
        built = new BuildGather(condition == null ? List.of() : right, read, pairs, left.size(), context);
        batch = pairs;
    }

    /** Looks the rows of a batch up. */
    void start(ColumnarBatch next) {
        batch = next;
        position = 0;
        count = 0;
        int room = Math.max(next.size, ColumnarBatch.ROWS);
        rows = context.room(rows, side.table().index.isUnique() ? next.size : room);
        ids = context.room(ids, rows.length);
        passed = context.room(passed, rows.length);
        if (lookup != null) {
            heads = lookup.lookUp(next);
            return;
        }
        heads = context.room(heads, next.size);
        keys.start(next);
        packedKey.evaluate();
        context.looped(3L * next.size);
        int[] known = keys.everyRow();
        int knownCount = next.size;
        if (packedKey.nulls != null) {
            Arrays.fill(heads, 0, next.size, -1);
            knownCount = SelectionLoops.whereFlag(packedKey.nulls, false, known, next.size, passed);
            known = passed;
        }
        side.table().index.first(packedKey.values, known, knownCount, heads);
        if (side.table().hasRanges()) {
            range[0].evaluate();
            range[1].evaluate();
            narrow(side.table(), range[0].values, range[1].values, next.size);
        }
    }

    private void narrow(JoinTable table, long[] lows, long[] highs, int size) {
        for (int row = 0; row < size; row++) {
            heads[row] = table.firstOverlapping(heads[row], lows[row], highs[row]);
        }
    }

    /** The build row that comes after this one for a streamed row, or -1. */
    private int successor(JoinTable table, int id, int row) {
        if (lookup != null) {
            return lookup.next(row, id);
        }
        return table.hasRanges()
                ? table.nextOverlapping(id, range[0].values[row], range[1].values[row])
                : table.index.next(id);
    }

    boolean hasNullKey(int row) {
        return packedKey.nulls != null && packedKey.nulls[row];
    }

    /** The first streamed row that may have further pairs. */
    int position() {
        return position;
    }

    /** How many pairs may be listed at once, if the strings of each take so many bytes beside those that are tested. */
    int limit(long otherBytes) {
        long bytes = otherBytes + (built.copiesStrings() ? side.table().widestRow() : 0);
        return (int) Math.max(1, Math.min(rows.length, ValueLimits.BATCH_BYTES / Math.max(1, bytes)));
    }

    /** Lists the next pairs in order, from at most {@code limit} streamed rows, and keeps those that pass. */
    void listNext(int limit) {
        int end = (int) Math.min(batch.size, (long) position + limit);
        RowIndex index = side.table().index;
        if (index.isUnique()) {
            count = listHeads(position, end);
            position = end;
        } else {
            count = listChains(side.table(), end, limit);
        }
        keepPassing();
    }

    private int listHeads(int from, int to) {
        int listed = 0;
        for (int row = from; row < to; row++) {
            int id = heads[row];
            rows[listed] = row;
            ids[listed] = id;
            listed += ~id >>> 31;
        }
        return listed;
    }

    private int listChains(JoinTable table, int end, int limit) {
        int listed = 0;
        int row = position;
        for (; row < end; row++) {
            int id = heads[row];
            for (; id >= 0 && listed < limit; id = successor(table, id, row)) {
                rows[listed] = row;
                ids[listed++] = id;
            }
            if (id >= 0) {
                heads[row] = id;
                break;
            }
        }
        position = row;
        return listed;
    }

    /** Whether {@link #keepPassing} keeps every pair. */
    boolean allPass() {
        return condition == null || side.replays();
    }

    /** The rows from {@code from} up to {@code to} that have a build row left. */
    int open(int from, int to, int[] out) {
        int listed = 0;
        for (int row = from; row < to; row++) {
            out[listed] = row;
            listed += ~heads[row] >>> 31;
        }
        return listed;
    }

    /** Lists one pair for each of some rows that have a build row left, and moves those on. */
    void listOneEach(int[] open, int openCount) {
        JoinTable table = side.table();
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            rows[i] = row;
            ids[i] = heads[row];
            heads[row] = successor(table, heads[row], row);
        }
        count = openCount;
        // The calls of a round cost as much as several dozen rows.
        context.looped(100);
    }

    /** Says that a streamed row needs no further pairs. */
    void settle(int row) {
        heads[row] = -1;
    }

    /** Keeps those of some rows that have a build row left, and returns their number. */
    int stillOpen(int[] open, int openCount) {
        int kept = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            open[kept] = row;
            kept += ~heads[row] >>> 31;
        }
        return kept;
    }

    /** Drops the listed pairs that fail the join's condition. */
    void keepPassing() {
        context.query.cancellation().check();
        context.looped(4L * count);
        if (condition == null || allPass() || count == 0) {
            return;
        }
        streamed.some(batch, rows, count, pairs);
        built.gather(side.table(), ids, count, false, pairs);
        tests.start(pairs);
        int kept = condition.select(tests.everyRow(), count, passed);
        if (kept < count) {
            Gather.pick(rows, passed, kept, rows);
            Gather.pick(ids, passed, kept, ids);
            count = kept;
        }
    }
}
