package dev.sinter.physical.join;

import dev.sinter.SinterException;
import dev.sinter.codegen.VectorCode;
import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.exchange.PageWriter;
import dev.sinter.storage.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A build side or a partition of one: its rows in pages, the index on their words, and marks on the rows that have found a match. */
public final class JoinTable implements Execution.Releasable {
    private static final int MAX_PAGES = Integer.MAX_VALUE >> JoinIndex.PAGE_BITS;

    public final RowIndex index;

    private final List<ColumnarBatch> pages = new ArrayList<>();
    private final List<MemoryBudget.Reservation> reservations = new ArrayList<>();
    private final List<ColumnVector[]> columns = new ArrayList<>();
    private final MemoryBudget.Reservation memory;
    private final QueryContext context;
    private final int wordPosition;
    private final KeyColumn words;
    private boolean[] marks = {};

    /**
     * Takes rows in, and indexes them by one of their integer columns.
     *
     * @param sorted whether the rows, and the words that will be looked up, come in ascending order
     * @param fill puts the rows into sinks, of which it takes one for each worker
     */
    JoinTable(
            List<Attribute> output,
            int wordPosition,
            boolean sorted,
            QueryContext context,
            Consumer<Supplier<BatchSink>> fill) {
        this.context = context;
        this.wordPosition = wordPosition;
        this.memory = reservation();
        fill.accept(() -> new PageWriter(JoinIndex.PAGE_ROWS, reservation(), this::add));
        for (Attribute column : output) {
            ColumnVector[] vectors = (ColumnVector[])
                    Array.newInstance(VectorCode.classOf(column.type().layout()), pages.size());
            Arrays.setAll(vectors, page -> pages.get(page).columns[columns.size()]);
            columns.add(vectors);
        }
        words = new KeyColumn(columns.get(wordPosition), memory, context.workers());
        index = sorted
                ? new MergeCursor(columns.get(wordPosition), context.cancellation())
                : new JoinIndex(words, memory, context);
    }

    private MemoryBudget.Reservation reservation() {
        MemoryBudget.Reservation reservation = context.memory().reservation("the build side of a join");
        synchronized (reservations) {
            reservations.add(reservation);
        }
        return reservation;
    }

    private ColumnarBatch add(ColumnarBatch page) {
        synchronized (pages) {
            if (pages.size() == MAX_PAGES) {
                throw new SinterException("54000", "The build side of a join has more than two billion rows");
            }
            pages.add(page);
        }
        return page;
    }

    /** One column's vector in each page, in an array of their class. */
    public ColumnVector[] column(int position) {
        return columns.get(position);
    }

    public boolean isEmpty() {
        return pages.isEmpty();
    }

    public boolean hasNullKey() {
        return words.hasNull();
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

    void enableMarks() {
        memory.grow(words.ids());
        marks = new boolean[words.ids()];
    }

    int pageCount() {
        return pages.size();
    }

    long rowCount() {
        return words.count();
    }

    IntFunction<ScanFilter> filterOn(int position) {
        return (position == wordPosition ? words : new KeyColumn(column(position), memory, context.workers()))
                .filter(context);
    }

    /** Points holders at a row's columns. */
    void read(int row, Value[] into) {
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

    @Override
    public void release() {
        reservations.forEach(MemoryBudget.Reservation::release);
    }
}
