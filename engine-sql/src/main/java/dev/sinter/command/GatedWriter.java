package dev.sinter.command;

import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A writer whose rows pass a gate on their way in. */
record GatedWriter(TableWriter writer, Gate gate) implements TableWriter {
    /** Looks at the rows of one write, and may refuse them or drop some. */
    interface Gate {
        void begin(QueryContext context);

        /** What one worker does with each batch. Its result, too, need only be valid until the next call. */
        UnaryOperator<ColumnarBatch> newLane();

        /** Called when all rows have passed. */
        default void end() {}
    }

    @Override
    public String describe() {
        return writer.describe();
    }

    @Override
    public boolean begin(QueryContext context) {
        gate.begin(context);
        return writer.begin(context);
    }

    @Override
    public @Nullable OrderedWrite ordered() {
        OrderedWrite ordered = writer.ordered();
        return ordered == null ? null : new Ordered(ordered, gate);
    }

    @Override
    public BatchSink newSink() {
        return new Sink(gate.newLane(), writer.newSink());
    }

    @Override
    public long commit() {
        gate.end();
        return writer.commit();
    }

    @Override
    public void abort() {
        writer.abort();
    }

    @Override
    public List<Path> paths() {
        return writer.paths();
    }

    @Override
    public boolean keepsRowsHere() {
        return writer.keepsRowsHere();
    }

    private record Sink(UnaryOperator<ColumnarBatch> lane, BatchSink next) implements OrderedWrite.Share {
        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            ColumnarBatch passed = lane.apply(batch);
            if (passed.size > 0) {
                next.accept(morsel, passed);
            }
        }

        @Override
        public void finish() {
            next.finish();
        }

        @Override
        public int nextMorsel(int end) {
            return ((OrderedWrite.Share) next).nextMorsel(end);
        }
    }

    private record Ordered(OrderedWrite next, Gate gate) implements OrderedWrite {
        @Override
        public int workers(int morsels, int threads) {
            return next.workers(morsels, threads);
        }

        @Override
        public Share newShare() {
            return new Sink(gate.newLane(), next.newShare());
        }

        @Override
        public void stop() {
            next.stop();
        }
    }
}
