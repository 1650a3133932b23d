package dev.sinter.runtime.join;

import dev.sinter.expression.Expression;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A build side that has a table for each of its morsels. A worker holds one at a time, which it makes by itself. If that
 * does not fit, the morsel is joined in passes, or, where that would disturb an order or a streamed row's fate depends
 * on all of them, as a {@link SpilledJoin}.
 */
public final class PartitionTables extends BuildSide {
    private final JoinInputs join;
    private final int streamedDivisor;
    private final int buildMorsels;
    private final boolean merges;
    private final boolean keepsOrder;
    private final QueryContext context;
    private final OperatorMeter meter;
    private final BatchIterator rows;
    private final BatchIterator input;
    private @Nullable BuildRows held;
    private @Nullable JoinPasses passes;
    private @Nullable SpilledJoin spilled;
    private @Nullable MatchReplay replay;

    /**
     * A join's morsel over {@code streamedDivisor} is the streamed one, and modulo {@code buildMorsels} the built one.
     *
     * @param merges whether both sides are sorted by their keys
     * @param keepsOrder whether the operators above rely on the order of the streamed rows
     */
    public PartitionTables(
            JoinInputs join,
            int streamedDivisor,
            int buildMorsels,
            boolean merges,
            boolean keepsOrder,
            QueryContext context,
            OperatorMeter meter,
            WorkerContext worker) {
        super(join.spec());
        this.join = join;
        this.streamedDivisor = streamedDivisor;
        this.buildMorsels = buildMorsels;
        this.context = context;
        this.merges = merges;
        this.keepsOrder = keepsOrder;
        this.meter = meter;
        this.rows = worker.batches(join.build());
        this.input = worker.batches(join.streamed());
    }

    @Override
    public int start(int morsel) {
        release();
        int streamedMorsel = morsel / streamedDivisor;
        BuildRows built = new BuildRows(join.build().output(), join.packedKeyPosition(), context);
        held = built;
        copy(rows, morsel % buildMorsels, meter.timingSink(built.newSink()));
        long start = meter.start();
        JoinTable table = built.finish(merges, join.rangePositions());
        meter.stop(start);
        if (table != null) {
            if (join.spec().hasTail()) {
                table.enableMarks();
            }
            useWhole(table, input);
        } else if (join.spec().treatsPairsAlone() && !keepsOrder) {
            startPasses(built, streamedMorsel);
        } else {
            startReplay(built, streamedMorsel);
        }
        return streamedMorsel;
    }

    @Override
    public boolean nextPass() {
        if (passes == null) {
            return false;
        }
        use(null);
        long start = meter.start();
        JoinTable table = passes.next();
        meter.stop(start);
        if (table != null) {
            useWhole(table, passes.streamed());
        } else {
            release();
        }
        return table != null;
    }

    private void useWhole(JoinTable table, BatchIterator streamed) {
        use(table);
        stream(streamed);
        setTail(0, join.spec().hasTail() ? table.pageCount() : 0);
    }

    private void startPasses(BuildRows built, int morsel) {
        JoinPasses.LOG.log(System.Logger.Level.DEBUG, "A partition of a join spills, and is joined in passes");
        List<DataType> types = StreamedKeys.typesOf(join);
        SpilledRun streamed = new SpilledRun(context.spills().create(types));
        passes = new JoinPasses(join, types, new JoinPasses.Part(built.spilled(), streamed, join.spec()), context);
        StreamedKeys packedKeys = new StreamedKeys(join);
        ColumnarBatch kept = ColumnarBatch.of(types, 0);
        int[] selected = new int[ColumnarBatch.ROWS];
        copy(input, morsel, (ignored, batch) -> {
            ColumnarBatch keyed = packedKeys.addTo(batch);
            for (int from = 0; from < batch.size; from += selected.length) {
                int to = Math.min(batch.size, from + selected.length);
                kept.clear();
                kept.appendRows(keyed, selected, 0, StreamedKeys.select(keyed, from, to, selected));
                streamed.append(kept);
            }
        });
        // There may be no pass at all, so the morsel starts with one that has no rows.
        use(new JoinTable(ColumnarBatch.of(Expression.typesOf(join.build().output()), 0), RowIndex.EMPTY, false));
    }

    private void startReplay(BuildRows built, int morsel) {
        JoinPasses.LOG.log(System.Logger.Level.DEBUG, "A partition of a join spills, and is joined on disk");
        SpilledJoin onDisk = new SpilledJoin(join, built, context);
        spilled = onDisk;
        copy(input, morsel, onDisk.newSink());
        long start = meter.start();
        onDisk.findMatches();
        meter.stop(start);
        replay = new MatchReplay(onDisk, context);
        use(replay, onDisk.tail(0, onDisk.tailBlocks()));
    }

    private void copy(BatchIterator from, int morsel, BatchSink sink) {
        from.open(morsel);
        for (ColumnarBatch batch = from.next(); batch != null; batch = from.next()) {
            context.cancellation().check();
            sink.accept(morsel, batch);
        }
        sink.finish();
    }

    private void release() {
        use(null);
        if (held != null) {
            held.release();
            held = null;
        }
        if (passes != null) {
            passes.close();
            passes = null;
        }
        if (replay != null) {
            replay.close();
            replay = null;
        }
        if (spilled != null) {
            spilled.release();
            spilled = null;
        }
    }

    @Override
    public void close() {
        release();
        rows.close();
        input.close();
    }
}
