package dev.sinter.spark.source;

import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.spark.convert.VectorView;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;

/** Hands a {@link VectorTask}'s batches to Spark: in place if all columns are flat, and otherwise row by row. */
record VectorReaders(Schema columns) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
        return new Reader<>((VectorTask) task, columns) {
            private int row = -1;

            @Override
            public boolean next() {
                if (++row < batch.size) {
                    return true;
                }
                row = 0;
                return nextBatch();
            }

            @Override
            public InternalRow get() {
                return ToSpark.row(batch, row);
            }
        };
    }

    @Override
    public PartitionReader<org.apache.spark.sql.vectorized.ColumnarBatch> createColumnarReader(InputPartition task) {
        VectorView[] views = new VectorView[columns.size()];
        Arrays.setAll(views, i -> new VectorView(columns.field(i).type()));
        var shown = new org.apache.spark.sql.vectorized.ColumnarBatch(views);
        return new Reader<>((VectorTask) task, columns) {
            @Override
            public boolean next() {
                return nextBatch();
            }

            @Override
            public org.apache.spark.sql.vectorized.ColumnarBatch get() {
                for (int i = 0; i < views.length; i++) {
                    views[i].show(batch.columns[i]);
                }
                shown.setNumRows(batch.size);
                return shown;
            }
        };
    }

    private abstract static class Reader<T> implements PartitionReader<T> {
        ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0], 0);
        private final QueryContext context = QueryContext.serial(Settings.defaults());
        private final int morsels;
        private final BatchIterator rows;
        private int opened;

        Reader(VectorTask task, Schema columns) {
            BatchSource source = task.open(columns, context);
            morsels = source.morsels();
            rows = source.newIterator();
        }

        final boolean nextBatch() {
            ColumnarBatch next = opened == 0 ? null : rows.next();
            while (next == null && opened < morsels) {
                rows.open(opened++);
                next = rows.next();
            }
            if (next == null) {
                return false;
            }
            batch = next;
            return true;
        }

        @Override
        public final void close() {
            try {
                rows.close();
            } finally {
                context.memory().close();
            }
        }
    }
}
