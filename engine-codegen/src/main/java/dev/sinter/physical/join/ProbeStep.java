package dev.sinter.physical.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.physical.StepSupport;
import dev.sinter.plan.JoinType;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildGather;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.JoinTable;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vectorized.Gather;
import dev.sinter.vectorized.Loop;
import dev.sinter.vectorized.SelectionLoops;
import dev.sinter.vectorized.Step;
import dev.sinter.vectorized.StepContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A join's work on whole batches. It gives the rows of {@link ProbeIterator}, in the same order. */
final class ProbeStep extends Step {
    private final JoinSpec spec;
    private final BuildSide side;
    private final StepContext context;
    private final Candidates candidates;
    private final int streamedWidth;
    private final Gather streamed;
    private final BuildGather built;
    private final ColumnarBatch output;
    private final BooleanVector found;
    private final List<Attribute> columns;
    private final Loop lookingUp = new Loop() {
        @Override
        public void run() {
            candidates.start(Objects.requireNonNull(batch));
        }
    };
    private final Loop listing = new Loop() {
        @Override
        public void run() {
            candidates.listNext(limit);
        }
    };
    private @Nullable ColumnarBatch batch;
    private @Nullable ColumnarBatch tail;
    private boolean inTail;
    private int limit;

    /** The first streamed row that has neither had a match nor been padded. */
    private int unanswered;

    private int[] rows = {};
    private int[] ids = {};

    ProbeStep(JoinExec join, WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        this(join, join.newBuildSide(worker), worker, context, wanted);
    }

    private ProbeStep(JoinExec join, BuildSide side, WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        super(
                join.readsBatches(worker)
                        ? context.input(
                                side.streamed(),
                                join.streamed().output(),
                                StepSupport.with(wanted, join.stepExpressions()))
                        : StepSupport.of(
                                join.streamed(), worker, context, StepSupport.with(wanted, join.stepExpressions())));
        this.spec = join.spec();
        this.side = side;
        this.context = context;
        columns = join.output();
        candidates = new Candidates(join, side, join.newStepLookup(worker), context);
        streamedWidth = join.streamed().output().size();
        streamed = new Gather(join.streamed().output(), wanted, context);
        output = streamed.newBatch(spec.onlyMarks() ? 0 : columns.size() - streamedWidth);
        built = new BuildGather(
                spec.type().outputsRight() ? join.build().output() : List.of(), wanted, output, streamedWidth, context);
        found = (BooleanVector) context.newVector(AtomicType.BOOLEAN);
    }

    @Override
    public void open(int morsel) {
        startPass(side.start(morsel));
    }

    private void startPass(int streamedMorsel) {
        batch = null;
        inTail = streamedMorsel < 0;
        if (!inTail) {
            input.open(streamedMorsel);
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        while (true) {
            ColumnarBatch joined = inTail ? nextOfTail() : probe();
            if (joined != null) {
                return joined;
            }
            if (!inTail) {
                inTail = true;
            } else if (side.nextPass()) {
                startPass(0);
            } else {
                return null;
            }
        }
    }

    @Override
    public void close() {
        super.close();
        side.close();
    }

    private @Nullable ColumnarBatch probe() {
        while (true) {
            if (batch == null
                    || candidates.position() == batch.size
                    || !spec.type().outputsRight()) {
                batch = pull();
                if (batch == null) {
                    return null;
                }
                start(batch);
            }
            if ((spec.type().outputsRight() ? pair(batch) : test(batch)) > 0) {
                return output;
            }
        }
    }

    private void start(ColumnarBatch next) {
        lookingUp.runApart();
        unanswered = 0;
        long bytes = built.copiesStrings() ? side.table().widestRow() : 0;
        boolean multiplies = spec.type().outputsRight() && !side.table().index.isUnique();
        limit = candidates.limit(bytes + (multiplies ? streamed.widestRow(next) : 0));
    }

    /** Puts the next pairs into the output, and returns their number. */
    private int pair(ColumnarBatch from) {
        listing.runApart();
        int count = candidates.count;
        for (int i = 0; spec.hasTail() && i < count; i++) {
            side.table().mark(candidates.ids[i]);
        }
        if (spec.type() == JoinType.LEFT_SINGLE) {
            checkSingle();
        }
        boolean pads = spec.keepsUnmatchedStreamed();
        count = pads ? pad() : count;
        if (count == from.size && side.table().index.isUnique()) {
            streamed.all(from, output);
        } else if (count > 0) {
            streamed.some(from, pads ? rows : candidates.rows, count, output);
        }
        if (count > 0) {
            built.gather(side.table(), pads ? ids : candidates.ids, count, count > candidates.count, output);
        }
        return count;
    }

    private void checkSingle() {
        int last = unanswered - 1;
        for (int i = 0; i < candidates.count; i++) {
            if (candidates.rows[i] == last) {
                throw ScalarSubquery.tooManyRows().at(spec.origin());
            }
            last = candidates.rows[i];
        }
    }

    /** Lists the pairs, and between them the streamed rows that have turned out to have none, with the id -1. */
    private int pad() {
        int end = candidates.position();
        rows = context.room(rows, candidates.count + Math.max(0, end - unanswered));
        ids = context.room(ids, rows.length);
        int count = 0;
        int next = unanswered;
        for (int i = 0; i <= candidates.count; i++) {
            int matched = i < candidates.count ? candidates.rows[i] : end;
            for (; next < matched; next++) {
                rows[count] = next;
                ids[count++] = -1;
            }
            if (i < candidates.count) {
                rows[count] = matched;
                ids[count++] = candidates.ids[i];
                next = matched + 1;
            }
        }
        unanswered = next;
        return count;
    }

    /** Puts the rows of a semi, anti or existence join into the output, and returns their number. */
    private int test(ColumnarBatch from) {
        int size = from.size;
        found.ensureCapacity(size);
        found.size = size;
        Arrays.fill(found.values, 0, size, false);
        rows = context.room(rows, size);
        for (int start = 0; start < size; start += limit) {
            search(start, Math.min(size, start + limit));
        }
        if (spec.onlyMarks()) {
            return 0;
        }
        for (int row = 0; spec.nullAware() && !side.table().isEmpty() && row < size; row++) {
            found.values[row] |= candidates.hasNullKey(row) || side.table().hasNullKey();
        }
        int count = size;
        if (spec.exists() != null) {
            output.columns[streamedWidth] = found;
        } else {
            boolean semi = spec.type() == JoinType.LEFT_SEMI;
            count = SelectionLoops.whereFlag(found.values, semi, context.everyRow(size), size, rows);
        }
        if (count == size) {
            streamed.all(from, output);
        } else {
            streamed.some(from, rows, count, output);
        }
        return count;
    }

    /** Tries each row's first candidate, then the second of those that need it, and so on. So no pair is tested in vain. */
    private void search(int from, int to) {
        int open = candidates.open(from, to, rows);
        if (candidates.allPass() && !spec.onlyMarks()) {
            for (int i = 0; i < open; i++) {
                found.values[rows[i]] = true;
            }
            return;
        }
        for (; open > 0; open = candidates.stillOpen(rows, open)) {
            candidates.listOneEach(rows, open);
            candidates.keepPassing();
            if (spec.onlyMarks()) {
                mark();
            } else {
                settle();
            }
        }
    }

    private void settle() {
        for (int i = 0; i < candidates.count; i++) {
            found.values[candidates.rows[i]] = true;
            candidates.settle(candidates.rows[i]);
        }
    }

    /** With only keys to compare, whoever marked one row goes on to mark all its equals, so the others can stop there. */
    private void mark() {
        JoinTable table = side.table();
        boolean onlyKeys = spec.residual().equals(Literal.TRUE);
        for (int i = 0; i < candidates.count; i++) {
            if (onlyKeys && table.isMarked(candidates.ids[i])) {
                candidates.settle(candidates.rows[i]);
            }
            table.mark(candidates.ids[i]);
        }
    }

    /** The build rows that are given by their marks, after NULLs for the streamed side if that is in the output. */
    private @Nullable ColumnarBatch nextOfTail() {
        context.query.cancellation().check();
        ColumnarBatch marked = side.next();
        if (marked == null) {
            return null;
        }
        int padding = spec.onlyMarks() ? 0 : streamedWidth;
        if (tail == null) {
            tail = new ColumnarBatch(new ColumnVector[columns.size()], 0);
            for (int i = 0; i < padding; i++) {
                tail.columns[i] = context.newVector(columns.get(i).type());
            }
        }
        for (int i = 0; i < padding; i++) {
            ColumnVector nulls = tail.columns[i];
            if (nulls.size > marked.size) {
                nulls.clear();
            }
            while (nulls.size < marked.size) {
                nulls.appendNull();
            }
        }
        System.arraycopy(marked.columns, 0, tail.columns, padding, columns.size() - padding);
        tail.size = marked.size;
        return tail;
    }
}
