package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LongVector;

/** A column that is not stored: each row's position in its file, plus a number. */
final class PositionCursor implements ColumnCursor {
    private final long[] firstRows;
    private final long added;
    private final LongVector positions;
    private long groupStart;

    PositionCursor(long[] firstRows, long added, int windowRows) {
        this.firstRows = firstRows;
        this.added = added;
        positions = new LongVector(AtomicType.LONG, windowRows);
    }

    @Override
    public void open(RowGroupMetadata group) {
        groupStart = firstRows[group.index()] + added;
    }

    @Override
    public int available(long row) {
        return Integer.MAX_VALUE;
    }

    @Override
    public ColumnVector read(RowWindow window) {
        long first = groupStart + window.start;
        for (int i = 0; i < window.count; i++) {
            positions.values[i] = first + window.selection[i];
        }
        positions.size = window.count;
        return positions;
    }
}
