package dev.sinter.files.parquet.scan;

import dev.sinter.table.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file whose footer is in memory only while a worker reads it. Its number of morsels is fixed beforehand, and each stands
 * for an equal share, which may be empty, of those that the file turns out to have.
 *
 * @param opener gives the same morsels each time
 */
record DeferredSource(int morsels, Supplier<BatchSource> opener) implements BatchSource {
    @Override
    public BatchIterator newIterator() {
        BatchSource file = opener.get();
        BatchIterator rows = file.newIterator();
        return new BatchIterator() {
            private int next;
            private int end;
            private boolean reading;

            @Override
            public void open(int morsel) {
                next = (int) ((long) file.morsels() * morsel / morsels);
                end = (int) (file.morsels() * (morsel + 1L) / morsels);
                reading = false;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                while (reading || next < end) {
                    if (!reading) {
                        rows.open(next++);
                    }
                    ColumnarBatch batch = rows.next();
                    reading = batch != null;
                    if (reading) {
                        return batch;
                    }
                }
                return null;
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
