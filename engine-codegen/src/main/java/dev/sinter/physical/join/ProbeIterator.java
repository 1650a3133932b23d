package dev.sinter.physical.join;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.StreamedRange;
import dev.sinter.vector.Value;
import dev.sinter.volcano.BatchRows;
import dev.sinter.volcano.RowIterator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A join's Volcano iterator. */
final class ProbeIterator implements RowIterator {
    private static final Value NULL = new Value().setNull();

    private final JoinSpec spec;
    private final BuildSide side;
    private final RowIterator streamed;
    private final RowIterator tail;
    private final Cancellation cancellation;
    private final Evaluator packedKey;
    private final Evaluator condition;
    private final StreamedRange range;
    private final int streamedWidth;
    private final Value[] buildRow;
    /** A streamed row and then {@link #buildRow}. */
    private final Value[] pair;

    private final Value[] result;
    private final Value exists = new Value();

    private boolean inTail;
    private boolean nullPackedKey;
    private int candidate = -1;
    private boolean owesPaddedRow;
    private int candidatesSeen;

    ProbeIterator(JoinExec join, WorkerContext worker) {
        spec = join.spec();
        side = join.newBuildSide(worker);
        cancellation = worker.query().cancellation();
        streamedWidth = join.streamed().output().size();
        streamed = join.readsBatches(worker)
                ? new BatchRows(side.streamed(), streamedWidth, cancellation)
                : worker.rows(join.streamed());
        buildRow = Value.row(join.build().output().size());
        tail = new BatchRows(side, buildRow.length + 1, cancellation);
        pair = new Value[streamedWidth + buildRow.length];
        System.arraycopy(buildRow, 0, pair, streamedWidth, buildRow.length);
        result = new Value[join.output().size()];
        Interpreter interpreter = new Interpreter(
                LogicalPlan.concat(join.streamed().output(), join.build().output()), worker.query());
        packedKey = interpreter.bind(spec.packedKey());
        condition = interpreter.bindCondition(spec.condition());
        range = new StreamedRange(spec, interpreter);
    }

    @Override
    public void open(int morsel) {
        startPass(side.start(morsel));
    }

    private void startPass(int streamedMorsel) {
        inTail = streamedMorsel < 0;
        candidate = -1;
        owesPaddedRow = false;
        tail.open(streamedMorsel);
        if (!inTail) {
            streamed.open(streamedMorsel);
        }
    }

    @Override
    public Value @Nullable [] next() {
        Value[] row = nextOfPass();
        while (row == null && side.nextPass()) {
            startPass(0);
            row = nextOfPass();
        }
        return row;
    }

    private Value @Nullable [] nextOfPass() {
        if (!inTail && spec.onlyMarks()) {
            markMatches();
        } else if (!inTail) {
            Value[] row = spec.type().outputsRight() ? nextPair() : nextTested();
            if (row != null) {
                return row;
            }
        }
        inTail = true;
        return nextBuildRow();
    }

    @Override
    public void close() {
        streamed.close();
        side.close();
    }

    private Value @Nullable [] nextPair() {
        while (true) {
            int match = nextMatch();
            if (match >= 0) {
                owesPaddedRow = false;
                if (spec.hasTail()) {
                    side.table().mark(match);
                }
                if (spec.type() == JoinType.LEFT_SINGLE) {
                    if (nextMatch() >= 0) {
                        throw ScalarSubquery.tooManyRows().at(spec.origin());
                    }
                    side.table().read(match, buildRow);
                }
                return pair;
            }
            if (owesPaddedRow) {
                owesPaddedRow = false;
                for (Value value : buildRow) {
                    value.setNull();
                }
                return pair;
            }
            if (!advance()) {
                return null;
            }
            owesPaddedRow = spec.keepsUnmatchedStreamed();
        }
    }

    private Value @Nullable [] nextTested() {
        while (advance()) {
            boolean found = nextMatch() >= 0
                    || (spec.nullAware()
                            && !side.table().isEmpty()
                            && (nullPackedKey || side.table().hasNullKey()));
            if (spec.exists() != null) {
                result[streamedWidth] = exists.setBoolean(found);
            } else if (found != (spec.type() == JoinType.LEFT_SEMI)) {
                continue;
            }
            System.arraycopy(pair, 0, result, 0, streamedWidth);
            return result;
        }
        return null;
    }

    private void markMatches() {
        boolean onlyKeys = spec.residual().equals(Literal.TRUE);
        while (advance()) {
            while (candidate >= 0) {
                int row = takeCandidate();
                boolean marked = side.table().isMarked(row);
                if ((onlyKeys || !marked) && passes(row)) {
                    side.table().mark(row);
                    candidate = marked ? -1 : candidate;
                }
            }
        }
    }

    private Value @Nullable [] nextBuildRow() {
        Value[] row = tail.next();
        if (row == null) {
            return null;
        }
        int padding = spec.onlyMarks() ? 0 : streamedWidth;
        Arrays.fill(result, 0, padding, NULL);
        System.arraycopy(row, 0, result, padding, result.length - padding);
        return result;
    }

    /** Moves to the next streamed row, and to its first candidate. */
    private boolean advance() {
        Value[] row = streamed.next();
        if (row == null) {
            return false;
        }
        for (int i = 0; i < streamedWidth; i++) {
            if (pair[i] != row[i]) {
                pair[i] = row[i];
            }
        }
        Value key = packedKey.evaluate(pair);
        nullPackedKey = key.isNull;
        candidate = nullPackedKey
                ? -1
                : range.first(side.table(), side.table().index.first(key.low), pair);
        return true;
    }

    /** The next candidate that passes the condition, which is then in {@link #pair}, or -1. */
    private int nextMatch() {
        while (candidate >= 0) {
            int row = takeCandidate();
            if (passes(row)) {
                return row;
            }
        }
        return -1;
    }

    private int takeCandidate() {
        if ((++candidatesSeen & 0xFFF) == 0) {
            cancellation.check();
        }
        int row = candidate;
        candidate = range.next(side.table(), row);
        return row;
    }

    private boolean passes(int row) {
        side.table().read(row, buildRow);
        return side.replays() || condition.evaluate(pair).isTrue();
    }
}
