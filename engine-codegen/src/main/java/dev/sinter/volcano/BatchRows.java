package dev.sinter.volcano;

import dev.sinter.context.Cancellation;
import dev.sinter.context.CancellationPoller;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** The rows of batches, one at a time. */
public final class BatchRows implements RowIterator {
    private final BatchIterator batches;
    private final Cancellation cancellation;
    private final CancellationPoller poller;
    private final Value[] row;
    private ColumnVector[] columns = new ColumnVector[0];
    private int size;
    private int position;

    public BatchRows(BatchIterator batches, int width, Cancellation cancellation) {
        this.batches = batches;
        this.cancellation = cancellation;
        this.poller = new CancellationPoller(cancellation);
        this.row = Value.row(width);
    }

    @Override
    public void open(int morsel) {
        batches.open(morsel);
        size = 0;
        position = 0;
    }

    @Override
    public Value @Nullable [] next() {
        poller.tick();
        if (position == size) {
            cancellation.check();
            ColumnarBatch batch = batches.next();
            if (batch == null) {
                return null;
            }
            columns = batch.columns;
            size = batch.size;
            position = 0;
        }
        for (int i = 0; i < row.length; i++) {
            columns[i].read(position, row[i]);
        }
        position++;
        return row;
    }

    @Override
    public void close() {
        batches.close();
    }
}
