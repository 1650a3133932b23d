package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.filter.AdaptiveFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's scan: it filters a row group window by window, and decodes only the rows that pass. */
final class ScanIterator implements BatchIterator {
    private final List<RowGroup> groups;
    private final int firstGroup;
    private final RowSelector filters;
    private final Cancellation cancellation;
    private final int[] ordinals;
    private final ChunkReader[] readers;
    private final ColumnarBatch batch;
    private final @Nullable LongVector rowIds;

    /** Rows that have passed, of which those from {@link #delivered} to {@link #passed} are still to be decoded. */
    private final int[] survivors;

    private Chunk[] chunks = {};
    private long firstRowId;
    private boolean filtering;
    private int first;
    private int position;
    private int end;
    private int delivered;
    private int passed;

    /** {@code firstGroup} is the row group that is the first morsel. */
    ScanIterator(
            TableSnapshot table,
            int firstGroup,
            List<ScanColumn> output,
            RowSelector filters,
            Cancellation cancellation) {
        this.groups = table.groups();
        this.firstGroup = firstGroup;
        this.filters = filters;
        this.cancellation = cancellation;
        List<ScanColumn> stored = new ArrayList<>(output);
        stored.removeIf(ScanColumn::isRowId);
        rowIds = stored.size() < output.size() ? new LongVector(AtomicType.LONG, ColumnarBatch.ROWS) : null;
        ordinals = new int[stored.size()];
        readers = new ChunkReader[stored.size()];
        for (int i = 0; i < readers.length; i++) {
            ordinals[i] = stored.get(i).ordinal();
            DataType type = stored.get(i).codes()
                    ? AtomicType.INT
                    : table.schema().field(ordinals[i]).type();
            readers[i] = StoredColumn.reader(table.column(ordinals[i]).dictionary(), type);
        }
        ColumnVector[] vectors = new ColumnVector[output.size()];
        for (int i = 0, reader = 0; i < vectors.length; i++) {
            vectors[i] = output.get(i).isRowId() ? rowIds : readers[reader++].vector;
        }
        batch = new ColumnarBatch(vectors, 0);
        survivors = new int[filters.isEmpty() ? 0 : ColumnarBatch.ROWS + RowSelector.WINDOW];
    }

    @Override
    public void open(int morsel) {
        open(firstGroup + morsel, 0, groups.get(firstGroup + morsel).rows());
    }

    /** Starts on the rows of a group from {@code from} up to {@code to}. */
    void open(int morsel, int from, int to) {
        RowGroup group = groups.get(morsel);
        chunks = group.chunks();
        firstRowId = (long) morsel << ChunkedStrings.ROW_BITS;
        AdaptiveFilter.Verdict verdict = filters.bind(chunks);
        filtering = verdict == AdaptiveFilter.Verdict.SOME;
        // Filters work on whole windows, and the survivors before the first row are dropped afterwards.
        first = filtering ? filters.firstRow(from) : from;
        position = filtering ? first & -RowSelector.WINDOW : from;
        end = verdict == AdaptiveFilter.Verdict.NONE ? position : filtering ? filters.endRow(to) : to;
        delivered = 0;
        passed = 0;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        cancellation.check();
        return filtering ? nextFiltered() : nextWhole();
    }

    private @Nullable ColumnarBatch nextWhole() {
        int count = Math.min(ColumnarBatch.ROWS, end - position);
        if (count == 0) {
            return null;
        }
        for (int i = 0; i < readers.length; i++) {
            readers[i].read(chunks[ordinals[i]], position, count);
        }
        if (rowIds != null) {
            number(rowIds, firstRowId + position, count);
        }
        position += count;
        batch.size = count;
        return batch;
    }

    private @Nullable ColumnarBatch nextFiltered() {
        if (passed - delivered < ColumnarBatch.ROWS / 2) {
            refill();
        }
        int count = Math.min(ColumnarBatch.ROWS, passed - delivered);
        if (count == 0) {
            return null;
        }
        for (int i = 0; i < readers.length; i++) {
            readers[i].read(chunks[ordinals[i]], survivors, delivered, count);
        }
        if (rowIds != null) {
            numberSurvivors(rowIds, count);
        }
        delivered += count;
        batch.size = count;
        return batch;
    }

    private static void number(LongVector ids, long first, int count) {
        for (int i = 0; i < count; i++) {
            ids.values[i] = first + i;
        }
        ids.size = count;
    }

    private void numberSurvivors(LongVector ids, int count) {
        for (int i = 0; i < count; i++) {
            ids.values[i] = firstRowId + survivors[delivered + i];
        }
        ids.size = count;
    }

    private void refill() {
        passed -= delivered;
        System.arraycopy(survivors, delivered, survivors, 0, passed);
        delivered = 0;
        while (passed < ColumnarBatch.ROWS / 2 && position < end) {
            cancellation.check();
            int rows = Math.min(RowSelector.WINDOW, end - position);
            int count = filters.run(position, rows);
            int early = 0;
            while (early < count && filters.selection[early] < first) {
                early++;
            }
            System.arraycopy(filters.selection, early, survivors, passed, count - early);
            passed += count - early;
            position += rows;
        }
    }
}
