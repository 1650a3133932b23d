package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the live rows of some parts, in the order of their ids. Filters apply to files alone, and there as
 * far as a {@link DeltaScan} says.
 */
final class PartScan implements BatchSource {
    private final Path root;
    private final TableShape shape;
    private final IdBitmap live;
    private final List<ScanColumn> stored = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private final List<ScanFilter> filters = new ArrayList<>();
    private final QueryContext context;

    /** For each column of the batches, its place among {@link #stored}, or the place after them for the id. */
    private final int[] places;

    private final boolean withIds;
    private final List<Run> runs = new ArrayList<>();
    private int[] firstMorsels = {};
    private int morsels;

    /**
     * Adjacent parts that are read alike.
     *
     * @param rows has the stored columns, and then the ids if they are asked for or it has dead rows
     */
    private record Run(BatchSource rows, boolean masked) {}

    /** An ordinal beyond the table's columns asks for each row's id. Codes can be asked only of files. */
    PartScan(
            Path root,
            TableShape shape,
            List<? extends StoredPart> parts,
            IdBitmap live,
            ScanRequest request,
            QueryContext context) {
        this.root = root;
        this.shape = shape;
        this.live = live;
        this.context = context;
        int width = shape.schema.size();
        List<ScanColumn> columns = request.columns();
        for (ScanColumn column : columns) {
            if (column.ordinal() < width && !stored.contains(column)) {
                stored.add(column);
                types.add(
                        column.codes()
                                ? AtomicType.INT
                                : shape.schema.field(column.ordinal()).type());
            }
        }
        withIds = request.ordinals().contains(width);
        places = new int[columns.size()];
        Arrays.setAll(places, i -> columns.get(i).ordinal() < width ? stored.indexOf(columns.get(i)) : stored.size());
        for (ScanFilter kernel : request.kernels()) {
            if (kernel.ordinal() < width
                    && !(kernel instanceof ScanFilter.ColumnComparison both && both.otherOrdinal() >= width)) {
                filters.add(kernel);
            }
        }
        divide(parts);
    }

    private void divide(List<? extends StoredPart> parts) {
        List<StoredFile> files = new ArrayList<>();
        List<RowBlock> blocks = new ArrayList<>();
        boolean masked = false;
        for (StoredPart part : parts) {
            if (part instanceof RowBlock block) {
                addFiles(files, masked);
                blocks.add(block);
            } else if (part instanceof StoredFile file) {
                long alive = live.within(file.firstId(), file.endId()).size();
                if (alive > 0) {
                    addBlocks(blocks);
                    if (masked != (alive < file.rows() && file.hasGaps())) {
                        addFiles(files, masked);
                        masked = !masked;
                    }
                    files.add(file);
                }
            }
        }
        addFiles(files, masked);
        addBlocks(blocks);
        firstMorsels = new int[runs.size()];
        for (int i = 0; i < firstMorsels.length; i++) {
            firstMorsels[i] = morsels;
            morsels += runs.get(i).rows.morsels();
        }
    }

    private void addFiles(List<StoredFile> files, boolean masked) {
        if (!files.isEmpty()) {
            boolean numbered = masked || withIds;
            BatchSource rows =
                    StoredFileScan.of(root, shape, List.copyOf(files), live, stored, numbered, filters, context);
            if (rows.morsels() > 0) {
                runs.add(new Run(rows, masked));
            }
            files.clear();
        }
    }

    private void addBlocks(List<RowBlock> blocks) {
        if (!blocks.isEmpty()) {
            runs.add(new Run(
                    new BlockScan(
                            shape,
                            List.copyOf(blocks),
                            stored.stream().map(ScanColumn::ordinal).toList()),
                    true));
            blocks.clear();
        }
    }

    @Override
    public int morsels() {
        return morsels;
    }

    @Override
    public BatchIterator newIterator() {
        return new Reader();
    }

    /** Hands all rows to sinks, of which each worker makes one. */
    void drain(Supplier<BatchSink> sinks) {
        AtomicInteger next = new AtomicInteger();
        context.workers().forEach(Math.min(morsels, context.workers().threads()), worker -> {
            try (BatchIterator rows = newIterator()) {
                BatchSink sink = sinks.get();
                for (int morsel = next.getAndIncrement(); morsel < morsels; morsel = next.getAndIncrement()) {
                    copy(rows, morsel, sink);
                }
                sink.finish();
            } catch (RuntimeException | Error e) {
                next.set(morsels);
                throw e;
            }
        });
    }

    static void copy(BatchIterator rows, int morsel, BatchSink sink) {
        rows.open(morsel);
        for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
            sink.accept(morsel, batch);
        }
    }

    private final class Reader implements BatchIterator {
        private final IdBitmap.Probe alive = live.probe();
        private final Relabelling relabelling = new Relabelling(types);
        private final ColumnarBatch output = new ColumnarBatch(new ColumnVector[places.length], 0);
        private final @Nullable ColumnVector[] survivors = new ColumnVector[places.length];
        private int[] kept = {};
        private int run = -1;
        private @Nullable BatchIterator input;

        @Override
        public void open(int morsel) {
            int found = Arrays.binarySearch(firstMorsels, morsel);
            int wanted = found < 0 ? -found - 2 : found;
            if (input == null || wanted != run) {
                close();
                run = wanted;
                input = runs.get(run).rows.newIterator();
            }
            input.open(morsel - firstMorsels[run]);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            BatchIterator rows = Objects.requireNonNull(input);
            for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
                context.cancellation().check();
                int count = runs.get(run).masked
                        ? select((LongVector) batch.columns[stored.size()], batch.size)
                        : batch.size;
                if (count > 0) {
                    return arrange(batch, count);
                }
            }
            return null;
        }

        private int select(LongVector ids, int size) {
            if (kept.length < size) {
                kept = new int[Math.max(size, 2 * kept.length)];
            }
            int count = 0;
            for (int row = 0; row < size; row++) {
                kept[count] = row;
                count += alive.contains(ids.values[row]) ? 1 : 0;
            }
            return count;
        }

        private ColumnarBatch arrange(ColumnarBatch batch, int count) {
            ColumnarBatch columns = relabelling.apply(batch);
            for (int i = 0; i < places.length; i++) {
                ColumnVector column = places[i] < stored.size() ? columns.columns[places[i]] : batch.columns[places[i]];
                output.columns[i] = count == batch.size ? column : gather(column, i, count);
            }
            output.size = count;
            return output;
        }

        private ColumnVector gather(ColumnVector column, int place, int count) {
            ColumnVector copy = survivors[place];
            if (copy == null) {
                copy = ColumnVector.of(column.type, count);
                survivors[place] = copy;
            }
            if (column instanceof BytesVector strings) {
                return view(strings, (BytesVector) copy, count);
            }
            copy.clear();
            copy.appendRows(column, kept, 0, count);
            return copy;
        }

        /** Strings stay where they are. */
        private BytesVector view(BytesVector strings, BytesVector view, int count) {
            view.clear();
            view.ensureCapacity(count);
            view.borrow(strings.data);
            for (int i = 0; i < count; i++) {
                view.starts[i] = strings.starts[kept[i]];
                view.lengths[i] = strings.lengths[kept[i]];
            }
            for (int i = 0; strings.nulls != null && i < count; i++) {
                view.writableNulls()[i] = strings.nulls[kept[i]];
            }
            view.size = count;
            return view;
        }

        @Override
        public void close() {
            if (input != null) {
                input.close();
                input = null;
            }
        }
    }
}
