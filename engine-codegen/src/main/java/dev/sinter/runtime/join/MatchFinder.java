package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpilledRun;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.RowBytes;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's probe of the tables of a {@link SpilledJoin}, which marks build rows and files the matches. */
final class MatchFinder {
    private final SpilledJoin spilled;
    private final JoinSpec spec;
    private final Cancellation cancellation;
    private final @Nullable Evaluator condition;
    private final StreamedRange range;
    private final int streamedWidth;
    private final int[] testedBuildColumns;
    /** The tested columns of a streamed row, and then those of a build row. */
    private final Value[] pair;
    /** How many matches of a row in one table tell all that the join needs to know. */
    private final long enough;

    private final ColumnarBatch matches;
    private final IntVector places;
    private int chunk;
    private int ticks;

    MatchFinder(SpilledJoin spilled, Cancellation cancellation) {
        this.spilled = spilled;
        this.cancellation = cancellation;
        spec = spilled.join.spec();
        List<Attribute> built = new ArrayList<>(spilled.join.build().output());
        built.retainAll(spec.condition().references());
        streamedWidth = spilled.tested.size();
        testedBuildColumns = spilled.join.build().positionsOf(built);
        pair = Value.row(streamedWidth + built.size());
        Interpreter interpreter = new Interpreter(LogicalPlan.concat(spilled.tested, built));
        condition = spec.condition().equals(Literal.TRUE) ? null : interpreter.bindCondition(spec.condition());
        range = new StreamedRange(spec, interpreter);
        if (spec.type() == JoinType.LEFT_SINGLE) {
            enough = 2;
        } else {
            enough = spec.type().outputsRight() || spec.onlyMarks() ? Long.MAX_VALUE : 1;
        }
        matches = ColumnarBatch.of(spilled.matchFile.types(), 0);
        places = (IntVector) matches.columns[matches.columns.length - 1];
    }

    void probe(JoinTable table, BatchIterator keys) {
        for (ColumnarBatch batch = keys.next(); batch != null; batch = keys.next()) {
            cancellation.check();
            long[] ids = ((LongVector) batch.columns[streamedWidth]).values;
            long[] packedKeys = ((LongVector) batch.columns[streamedWidth + 1]).values;
            for (int row = 0; row < batch.size; row++) {
                int first = table.index.first(packedKeys[row]);
                if (first >= 0) {
                    for (int column = 0; column < streamedWidth; column++) {
                        batch.columns[column].read(row, pair[column]);
                    }
                    match(table, range.first(table, first, pair), ids[row]);
                }
            }
        }
        flush();
    }

    private void match(JoinTable table, int first, long id) {
        long found = 0;
        for (int row = first; row >= 0 && found < enough; row = range.next(table, row)) {
            if ((++ticks & 0xFFF) == 0) {
                cancellation.check();
            }
            if (spec.onlyMarks() && table.isMarked(row)) {
                // With only keys to compare, whoever marked this row has marked all its equals.
                if (spec.residual().equals(Literal.TRUE) && passes(table, row)) {
                    return;
                }
            } else if (passes(table, row)) {
                found++;
                if (spec.hasTail()) {
                    table.mark(row);
                }
                if (!spec.onlyMarks()) {
                    add(table, row, id);
                }
            }
        }
    }

    private boolean passes(JoinTable table, int row) {
        if (condition == null) {
            return true;
        }
        for (int i = 0; i < testedBuildColumns.length; i++) {
            table.column(testedBuildColumns[i])[row >>> JoinIndex.PAGE_BITS].read(
                    row & (JoinIndex.PAGE_ROWS - 1), pair[streamedWidth + i]);
        }
        return condition.evaluate(pair).isTrue();
    }

    private void add(JoinTable table, int row, long id) {
        if (chunk != (int) (id >>> 32) || isFull()) {
            flush();
            chunk = (int) (id >>> 32);
        }
        for (int i = 0; i < matches.columns.length - 1; i++) {
            matches.columns[i].appendRange(
                    table.column(i)[row >>> JoinIndex.PAGE_BITS], row & (JoinIndex.PAGE_ROWS - 1), 1);
        }
        places.ensureCapacity(matches.size + 1);
        places.values[matches.size++] = (int) id;
        places.size = matches.size;
    }

    private boolean isFull() {
        return matches.size == ColumnarBatch.ROWS || RowBytes.used(matches) > SpilledRun.BLOCK_BYTES;
    }

    private void flush() {
        if (matches.size > 0) {
            Block block = spilled.matchFile.write(matches, 0, matches.size);
            spilled.addMatches(
                    chunk, new SpilledJoin.Matches(block, places.values[0], places.values[matches.size - 1]));
            matches.clear();
        }
    }
}
