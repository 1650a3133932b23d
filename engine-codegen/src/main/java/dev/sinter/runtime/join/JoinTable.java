package dev.sinter.runtime.join;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.Gather;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A build side or a partition of one: its rows in pages, the index on their packed keys, and marks on the rows that have found a match. */
public final class JoinTable {
    static final String HOLDER = "the build side of a join";
    static final int MAX_PAGES = Integer.MAX_VALUE >> JoinIndex.PAGE_BITS;

    /** Pages, and for each column its vector in each of them, in an array of their class. */
    static final class Columns {
        private final List<ColumnarBatch> pages;
        private final ColumnVector[][] vectors;

        Columns(List<DataType> types, List<ColumnarBatch> pages) {
            this.pages = pages;
            vectors = new ColumnVector[types.size()][];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = (ColumnVector[])
                        Array.newInstance(ColumnVector.classOf(types.get(i).layout()), pages.size());
                for (int page = 0; page < pages.size(); page++) {
                    vectors[i][page] = pages.get(page).columns[i];
                }
            }
        }

        ColumnVector[] at(int position) {
            return vectors[position];
        }
    }

    /** What only a table with an index of its own has. */
    private record Indexed(KeyColumn packedKeys, MemoryBudget.Reservation memory, QueryContext context) {}

    public final RowIndex index;

    private final List<ColumnarBatch> pages;
    private final Columns columns;
    private final @Nullable Indexed indexed;
    private final boolean hasNullKey;
    private @Nullable RangeIndex ranges;
    private boolean[] marks = {};
    private volatile long widestRow = -1;

    /**
     * Indexes rows by one of their integer columns.
     *
     * @param sorted whether the rows, and the packed keys that will be looked up, come in ascending order
     * @param memory where the index, the marks and the filters are reserved
     */
    JoinTable(
            Columns columns,
            KeyColumn packedKeys,
            boolean sorted,
            MemoryBudget.Reservation memory,
            QueryContext context) {
        this.columns = columns;
        pages = columns.pages;
        indexed = new Indexed(packedKeys, memory, context);
        hasNullKey = packedKeys.hasNull();
        index = sorted
                ? new MergeCursor(packedKeys.vectors(), context.cancellation())
                : new JoinIndex(packedKeys, memory, context);
    }

    /** A stand-in for a build side on disk: one batch, which its owner fills again and again. */
    JoinTable(ColumnarBatch page, RowIndex index, boolean hasNullKey) {
        List<DataType> types = new ArrayList<>();
        for (ColumnVector column : page.columns) {
            types.add(column.type);
        }
        this.index = index;
        this.hasNullKey = hasNullKey;
        pages = List.of(page);
        columns = new Columns(types, pages);
        indexed = null;
        marks = new boolean[ColumnarBatch.ROWS];
    }

    /** One column's vector in each page, in an array of their class. */
    public ColumnVector[] column(int position) {
        return columns.at(position);
    }

    /** The most bytes that the strings of one row take. */
    public long widestRow() {
        long bytes = indexed == null ? -1 : widestRow;
        if (bytes < 0) {
            bytes = 0;
            for (ColumnarBatch page : pages) {
                long ofPage = 0;
                for (ColumnVector column : page.columns) {
                    ofPage += column instanceof BytesVector strings ? Gather.longest(strings.lengths, strings.size) : 0;
                }
                bytes = Math.max(bytes, ofPage);
            }
            widestRow = bytes;
        }
        return bytes;
    }

    public boolean isEmpty() {
        return pages.isEmpty();
    }

    public boolean hasNullKey() {
        return hasNullKey;
    }

    public boolean isMarked(int row) {
        return marks[row];
    }

    /** Workers may race here, since they all write the same value, and the marks are read only after a barrier. */
    public void mark(int row) {
        if (!marks[row]) {
            marks[row] = true;
        }
    }

    public void enableMarks() {
        int ids = indexed().packedKeys().ids();
        indexed().memory().grow(ids);
        marks = new boolean[ids];
    }

    /** Also indexes each key's rows by a range, if it is given the places of two columns. */
    void indexRanges(int[] positions) {
        if (positions.length > 0 && index instanceof JoinIndex) {
            Indexed own = indexed();
            ranges = RangeIndex.of(
                    own.packedKeys(),
                    index,
                    column(positions[0]),
                    column(positions[1]),
                    own.memory(),
                    own.context().cancellation());
        }
    }

    /** If not, the two methods below ignore their range. */
    public boolean hasRanges() {
        return ranges != null;
    }

    /** Given what the index has found for a packed key, the first of its rows that may overlap a range, or -1. */
    public int firstOverlapping(int head, long low, long high) {
        return ranges == null || head < 0 ? head : ranges.first(head, low, high);
    }

    public int nextOverlapping(int row, long low, long high) {
        return ranges == null ? index.next(row) : ranges.next(row, low, high);
    }

    public int pageCount() {
        return pages.size();
    }

    public long rowCount() {
        return indexed().packedKeys().count();
    }

    /** A run-time filter on a column, or null if there is no room for it. */
    public @Nullable IntFunction<ScanFilter> filterOn(int position) {
        Indexed own = indexed();
        KeyColumn keys = own.packedKeys().isOver(column(position))
                ? own.packedKeys()
                : new KeyColumn(column(position), own.memory(), own.context().workers());
        return keys.filter(own.context());
    }

    private Indexed indexed() {
        return Objects.requireNonNull(indexed);
    }

    /** Points holders at a row's columns. */
    public void read(int row, Value[] into) {
        ColumnVector[] vectors = pages.get(row >>> JoinIndex.PAGE_BITS).columns;
        for (int i = 0; i < into.length; i++) {
            vectors[i].read(row & (JoinIndex.PAGE_ROWS - 1), into[i]);
        }
    }

    /** The rows that are marked, or those that are not, or both, a page a morsel, with the mark as a last column. */
    BatchIterator byMark(boolean marked, boolean unmarked) {
        return new BatchIterator() {
            private final int[] rows = new int[ColumnarBatch.ROWS];
            private final BooleanVector flags = new BooleanVector(AtomicType.BOOLEAN, rows.length);
            private @Nullable ColumnarBatch selected;
            private int page;
            private int position;

            @Override
            public void open(int morsel) {
                page = morsel;
                position = 0;
            }

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch source = pages.get(page);
                int count = 0;
                for (; position < source.size && count < rows.length; position++) {
                    boolean mark = marks[(page << JoinIndex.PAGE_BITS) + position];
                    rows[count] = position;
                    flags.values[count] = mark;
                    count += (mark ? marked : unmarked) ? 1 : 0;
                }
                if (selected == null) {
                    ColumnVector[] vectors = Arrays.copyOf(source.emptyLike(0).columns, source.columns.length + 1);
                    vectors[source.columns.length] = flags;
                    selected = new ColumnarBatch(vectors, 0);
                }
                selected.clear();
                for (int i = 0; i < source.columns.length; i++) {
                    selected.columns[i].appendRows(source.columns[i], rows, 0, count);
                }
                selected.setSize(count);
                return count == 0 ? null : selected;
            }
        };
    }
}
