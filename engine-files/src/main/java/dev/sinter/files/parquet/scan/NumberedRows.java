package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.table.BatchSource;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows with their positions in it as a further column.
 *
 * @param rows has no filters, so that counting its rows tells their positions
 * @param column where the positions stand among the columns
 */
record NumberedRows(RowGroupSource rows, int column) implements BatchSource {
    @Override
    public int morsels() {
        return rows.morsels();
    }

    @Override
    public BatchIterator newIterator() {
        BatchIterator input = rows.newIterator();
        ColumnarBatch output = new ColumnarBatch(new ColumnVector[rows.ordinals.size() + 1], 0);
        List<RowGroupMetadata> groups = rows.columns.footer().rowGroups();
        long[] starts = new long[groups.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + groups.get(i - 1).rows();
        }
        return new BatchIterator() {
            private LongVector positions = new LongVector(AtomicType.LONG, ColumnarBatch.ROWS);
            private long next;

            @Override
            public void open(int morsel) {
                next = starts[rows.morsel(morsel).group().index()]
                        + rows.morsel(morsel).from();
                input.open(morsel);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch batch = input.next();
                if (batch == null) {
                    return null;
                }
                if (positions.capacity() < batch.size) {
                    positions = new LongVector(AtomicType.LONG, batch.size);
                }
                for (int row = 0; row < batch.size; row++) {
                    positions.values[row] = next++;
                }
                positions.size = batch.size;
                for (int i = 0; i < output.columns.length; i++) {
                    output.columns[i] = i == column ? positions : batch.columns[i < column ? i : i - 1];
                }
                output.size = batch.size;
                return output;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
