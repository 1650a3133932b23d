package dev.sinter.physical.batch;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ValueLimits;
import org.jspecify.annotations.Nullable;

/** A morsel's rows, copied into batches of a given number of rows, or of fewer if they are large. */
final class LargeBatches {
    private final BatchIterator input;
    private final Cancellation cancellation;
    private @Nullable ColumnarBatch current;
    private int from;
    private boolean ended;

    LargeBatches(BatchIterator input, Cancellation cancellation) {
        this.input = input;
        this.cancellation = cancellation;
    }

    void open(int morsel) {
        input.open(morsel);
        current = null;
        ended = false;
    }

    /** A batch that is the caller's to keep, or null from the morsel's end on. */
    @Nullable
    ColumnarBatch next(int rows) {
        ColumnarBatch large = null;
        while (!ended && (large == null || (large.size < rows && large.contentBytes() < ValueLimits.BATCH_BYTES))) {
            if (current == null || from == current.size) {
                cancellation.check();
                current = input.next();
                from = 0;
                ended = current == null;
            } else {
                large = large == null ? current.emptyLike(Math.min(rows, current.size)) : large;
                int count = Math.min(current.size - from, rows - large.size);
                large.appendRange(current, from, count);
                from += count;
            }
        }
        return large;
    }

    void close() {
        input.close();
    }
}
