package dev.sinter.volcano;

import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows collected into batches. */
public final class RowBatches implements BatchIterator {
    private final RowIterator rows;
    private final ColumnarBatch batch;
    private boolean more;

    public RowBatches(RowIterator rows, List<DataType> types) {
        this.rows = rows;
        this.batch = ColumnarBatch.of(types, 0);
    }

    @Override
    public void open(int morsel) {
        rows.open(morsel);
        more = true;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        batch.clear();
        while (more && batch.size < ColumnarBatch.ROWS) {
            Value[] row = rows.next();
            if (row == null) {
                more = false;
            } else {
                batch.append(row);
            }
        }
        return batch.size == 0 ? null : batch;
    }

    @Override
    public void close() {
        rows.close();
    }
}
