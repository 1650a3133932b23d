package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.FoldingScan;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFolds;
import dev.sinter.table.filter.AdaptiveFilter.Verdict;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's scan: it filters a row group, and then decodes only the rows that pass, a batch at a time. Filtering a whole
 * group when it is opened keeps the filters out of {@link #next}, which the JIT would compile again for each new kind of them.
 */
final class ScanIterator implements FoldingScan {
    private final List<RowGroup> groups;
    private final int firstGroup;
    private final RowSelector filters;
    private final Cancellation cancellation;
    private final List<ScanColumn> output;
    private final int[] ordinals;
    private final ChunkReader[] readers;
    private final ColumnarBatch batch;
    private final @Nullable LongVector rowIds;
    private @Nullable ChunkFolder folder;
    private int[] survivors = {};

    /** So many rows are filtered ahead. They are few at first, since a limit may want no more. */
    private int rowsAhead = ColumnarBatch.ROWS;

    /** Rows that have passed, of which those from {@link #delivered} to {@link #passed} are still to be decoded. */
    private int[] rows = {};

    private int delivered;
    private int passed;
    private Chunk[] chunks = {};
    private long firstRowId;

    /** The rows from here up to {@link #end} are still to be filtered. */
    private int position;

    private int end;
    private @Nullable ColumnarBatch folded;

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
        this.output = output;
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
    }

    @Override
    public void fold(ScanFolds folds) {
        folder = new ChunkFolder(folds, output);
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
        position = 0;
        end = 0;
        delivered = 0;
        passed = 0;
        folded = null;
        Verdict verdict = filters.bind(chunks, from, to);
        if (verdict == Verdict.NONE) {
            return;
        }
        boolean whole = verdict == Verdict.ALL && filters.endRow - filters.firstRow == group.rows();
        if (folder != null && (whole || !folder.readsValues()) && folder.bind(chunks)) {
            folded = folder.fold(verdict == Verdict.ALL ? filters.endRow - filters.firstRow : countPassing());
        } else if (verdict == Verdict.ALL) {
            rows = Selections.identity();
            delivered = filters.firstRow;
            passed = filters.endRow;
        } else {
            position = filters.firstRow;
            end = filters.endRow;
            filterAhead();
        }
    }

    private int countPassing() {
        int count = 0;
        for (int row = filters.firstRow; row < filters.endRow; row = filters.endOfWindow(row)) {
            cancellation.check();
            count += filters.count(row);
        }
        return count;
    }

    private void filterAhead() {
        delivered = 0;
        passed = 0;
        for (; passed < rowsAhead && position < end; position = filters.endOfWindow(position)) {
            cancellation.check();
            int count = filters.select(position);
            if (survivors.length < passed + count) {
                survivors = Arrays.copyOf(survivors, roomFor(passed + count));
            }
            System.arraycopy(filters.selection, 0, survivors, passed, count);
            passed += count;
        }
        rows = survivors;
        if (!filters.tightens()) {
            rowsAhead = Selections.MAX_ROWS;
        }
    }

    /** Goes by the share of the group's rows that have passed so far, so that the array seldom grows twice. */
    private int roomFor(int count) {
        long likely = (long) count * (end - filters.firstRow) / (filters.endOfWindow(position) - filters.firstRow);
        return (int) Math.min(Selections.MAX_ROWS, Math.max(2L * survivors.length, likely + likely / 4));
    }

    @Override
    public @Nullable ColumnarBatch next() {
        cancellation.check();
        if (delivered == passed && position < end) {
            filterAhead();
        }
        // Adjacent rows are quickest to decode from a round number on.
        int count = Math.min(ColumnarBatch.ROWS - delivered % ColumnarBatch.ROWS, passed - delivered);
        if (count == 0) {
            ColumnarBatch last = folded;
            folded = null;
            return last;
        }
        for (int i = 0; i < readers.length; i++) {
            readers[i].read(chunks[ordinals[i]], rows, delivered, count);
        }
        if (rowIds != null) {
            number(rowIds, count);
        }
        delivered += count;
        batch.size = count;
        return batch;
    }

    private void number(LongVector ids, int count) {
        for (int i = 0; i < count; i++) {
            ids.values[i] = firstRowId + rows[delivered + i];
        }
        ids.size = count;
    }

    @Override
    public void close() {
        survivors = new int[0];
        rows = survivors;
    }
}
