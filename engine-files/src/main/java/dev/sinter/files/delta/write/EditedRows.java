package dev.sinter.files.delta.write;

import dev.sinter.table.OrderedWrite;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A write whose batches pass through an edit first, of which each worker has its own. */
record EditedRows(OrderedWrite target, Supplier<UnaryOperator<ColumnarBatch>> edits) implements OrderedWrite {
    static BatchSink sink(BatchSink target, UnaryOperator<ColumnarBatch> edit) {
        return new BatchSink() {
            @Override
            public void accept(int morsel, ColumnarBatch batch) {
                target.accept(morsel, edit.apply(batch));
            }

            @Override
            public void finish() {
                target.finish();
            }
        };
    }

    @Override
    public int workers(int morsels, int threads) {
        return target.workers(morsels, threads);
    }

    @Override
    public Share newShare() {
        return new EditedShare(target.newShare(), edits.get());
    }

    @Override
    public void stop() {
        target.stop();
    }

    private record EditedShare(Share target, UnaryOperator<ColumnarBatch> edit) implements Share {
        @Override
        public int nextMorsel(int end) {
            return target.nextMorsel(end);
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            target.accept(morsel, edit.apply(batch));
        }

        @Override
        public void finish() {
            target.finish();
        }
    }
}
