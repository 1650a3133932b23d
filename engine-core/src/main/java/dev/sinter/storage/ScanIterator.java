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
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One worker's scan: it filters a row group, and then decodes only the rows that pass, a batch at a time. Filtering a whole
 * group when it is opened keeps the filters out of {@link #next}, which the JIT would compile again for each new kind of them.
 */
final class ScanIterator implements FoldingScan {
    private final List<RowGroup> groups;
    private final RowSelector filters;
    private final Cancellation cancellation;
    private final List<ScanColumn> output;
    private final int[] ordinals;
    private final ChunkReader[] readers;
    private final ColumnarBatch batch;

    /** Where each row lies, by which {@link ChunkedStrings} finds it. */
    private @Nullable LongVector places;

    private @Nullable LongVector ids;
    private @Nullable ChunkFolder folder;
    private int[] survivors = {};

    /** So many rows are filtered ahead. They are few at first, since a limit may want no more. */
    private int rowsAhead = ColumnarBatch.ROWS;

    /** Rows that have passed, of which those from {@link #delivered} to {@link #passed} are still to be decoded. */
    private int[] rows = {};

    private int delivered;
    private int passed;
    private Chunk[] chunks = {};
    private int @Nullable [] chosen;
    private int opened;

    /** The rows from here up to {@link #end} are still to be filtered. */
    private int position;

    private int end;
    private @Nullable ColumnarBatch folded;

    /** Each of the groups is a morsel. The column after the schema's last is that of the rows' ids. */
    ScanIterator(
            Schema schema,
            IntFunction<ColumnValues> values,
            List<RowGroup> groups,
            List<ScanColumn> output,
            RowSelector filters,
            Cancellation cancellation) {
        this.groups = groups;
        this.filters = filters;
        this.cancellation = cancellation;
        this.output = output;
        ColumnVector[] vectors = new ColumnVector[output.size()];
        int[] stored = new int[output.size()];
        List<ChunkReader> made = new ArrayList<>();
        for (int i = 0; i < vectors.length; i++) {
            ScanColumn column = output.get(i);
            if (column.isRowId()) {
                places = places == null ? new LongVector(AtomicType.LONG, 0) : places;
                vectors[i] = places;
            } else if (column.ordinal() == schema.size()) {
                ids = ids == null ? new LongVector(AtomicType.LONG, 0) : ids;
                vectors[i] = ids;
            } else {
                DataType type = column.codes()
                        ? AtomicType.INT
                        : schema.field(column.ordinal()).type();
                ChunkReader reader = values.apply(column.ordinal()).reader(type);
                stored[made.size()] = column.ordinal();
                made.add(reader);
                vectors[i] = reader.vector;
            }
        }
        ordinals = stored;
        readers = made.toArray(new ChunkReader[0]);
        batch = new ColumnarBatch(vectors, 0);
    }

    @Override
    public void fold(ScanFolds folds) {
        folder = new ChunkFolder(folds, output);
    }

    /** Leaves out all groups but these, of which each is then a morsel. */
    void confine(int[] positions) {
        chosen = positions;
    }

    @Override
    public void open(int morsel) {
        int at = chosen == null ? morsel : chosen[morsel];
        open(at, 0, groups.get(at).rows());
    }

    /** Starts on the rows of a group from {@code from} up to {@code to}. */
    void open(int morsel, int from, int to) {
        RowGroup group = groups.get(morsel);
        chunks = group.chunks();
        opened = morsel;
        position = 0;
        end = 0;
        delivered = 0;
        passed = 0;
        folded = null;
        Verdict verdict = filters.bind(group, from, to);
        if (verdict == Verdict.NONE) {
            return;
        }
        boolean whole = verdict == Verdict.ALL && filters.endRow - filters.firstRow == group.rows();
        boolean all = verdict == Verdict.ALL && group.live() == null;
        if (folder != null && (whole || !folder.readsValues()) && folder.bind(chunks)) {
            if (!whole) {
                folded = folder.fold(all ? filters.endRow - filters.firstRow : countPassing());
                return;
            }
            folded = folder.fold(group);
            if (folded != null) {
                return;
            }
        }
        if (all) {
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
        if (places != null) {
            number(places, (long) opened << ChunkedStrings.ROW_BITS, count);
        }
        if (ids != null) {
            identify(ids, groups.get(opened), count);
        }
        delivered += count;
        batch.size = count;
        return batch;
    }

    private void number(LongVector out, long first, int count) {
        out.ensureCapacity(count);
        for (int i = 0; i < count; i++) {
            out.values[i] = first + rows[delivered + i];
        }
        out.size = count;
    }

    private void identify(LongVector out, RowGroup group, int count) {
        if (group.ids() == null) {
            number(out, group.firstId(), count);
            return;
        }
        out.ensureCapacity(count);
        for (int i = 0; i < count; i++) {
            out.values[i] = group.id(rows[delivered + i]);
        }
        out.size = count;
    }

    @Override
    public void close() {
        survivors = new int[0];
        rows = survivors;
    }
}
