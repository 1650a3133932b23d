package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scan of a table that is in the order of one column, in which a value's rows all belong to the morsel of the row group
 * where the value starts. So a morsel leaves out its group's first rows, and may go on into the groups after it.
 */
final class ClusteredScan implements BatchIterator {
    private final ScanIterator rows;
    private final List<RowGroup> groups;
    private final int ordinal;
    private int group;
    /** Whether the morsel has started a value, its last, that may go on in the next group. */
    private boolean continues;

    private long last;

    ClusteredScan(ScanIterator rows, List<RowGroup> groups, int ordinal) {
        this.rows = rows;
        this.groups = groups;
        this.ordinal = ordinal;
    }

    @Override
    public void open(int morsel) {
        group = morsel;
        int from = morsel == 0 ? 0 : chunk(morsel).rowsUpTo(chunk(morsel - 1).max);
        int to = groups.get(morsel).rows();
        last = chunk(morsel).max;
        continues = from < to;
        rows.open(morsel, continues ? from : 0, continues ? to : 0);
    }

    @Override
    public @Nullable ColumnarBatch next() {
        ColumnarBatch batch = rows.next();
        while (batch == null && continues && group + 1 < groups.size() && chunk(group + 1).min == last) {
            group++;
            rows.open(group, 0, chunk(group).rowsUpTo(last));
            batch = rows.next();
        }
        return batch;
    }

    @Override
    public void close() {
        rows.close();
    }

    private IntegerChunk chunk(int index) {
        return (IntegerChunk) groups.get(index).chunks()[ordinal];
    }
}
