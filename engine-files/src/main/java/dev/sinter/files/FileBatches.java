package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The morsels of several files, one file after another, with the partition values added as columns. */
public final class FileBatches implements BatchSource {
    private final IntUnaryOperator partitionIndex;
    private final IgnoredFailures tolerance;
    private final Schema schema;
    private final List<Integer> ordinals;
    private final List<FilePart> parts = new ArrayList<>();
    private final List<BatchSource> sources = new ArrayList<>();
    /** Each file's first morsel, and then the number of all. */
    private final int[] starts;

    private final boolean addsColumns;

    /** Files of which none may be passed over. */
    public FileBatches(
            IntUnaryOperator partitionIndex,
            Schema schema,
            List<Integer> ordinals,
            List<FilePart> files,
            BatchSource[] opened) {
        this(partitionIndex, new IgnoredFailures(false, false), schema, ordinals, files, opened);
    }

    /** {@code opened} has the rows of each file, without partition columns, or null where it is left out. */
    FileBatches(
            IntUnaryOperator partitionIndex,
            IgnoredFailures tolerance,
            Schema schema,
            List<Integer> ordinals,
            List<FilePart> files,
            @Nullable BatchSource[] opened) {
        this.partitionIndex = partitionIndex;
        this.tolerance = tolerance;
        this.schema = schema;
        this.ordinals = ordinals;
        starts = new int[files.size() + 1];
        for (int i = 0; i < opened.length; i++) {
            BatchSource source = opened[i];
            if (source != null && source.morsels() > 0) {
                starts[parts.size() + 1] = Math.addExact(starts[parts.size()], source.morsels());
                parts.add(files.get(i));
                sources.add(source);
            }
        }
        boolean any = false;
        for (int ordinal : ordinals) {
            any |= partitionIndex.applyAsInt(ordinal) >= 0;
        }
        addsColumns = any;
    }

    @Override
    public int morsels() {
        return starts[parts.size()];
    }

    @Override
    public BatchIterator newIterator() {
        return new Reader();
    }

    private final class Reader implements BatchIterator {
        private final ColumnarBatch output = new ColumnarBatch(new ColumnVector[ordinals.size()], 0);
        private @Nullable BatchIterator rows;
        private int current = -1;
        /** How many rows of the partition columns hold the current file's values. */
        private int filled;

        @Override
        public void open(int morsel) {
            int found = Arrays.binarySearch(starts, 0, parts.size(), morsel);
            int index = found >= 0 ? found : -found - 2;
            try {
                if (rows == null || index != current) {
                    close();
                    current = index;
                    filled = 0;
                    rows = sources.get(index).newIterator();
                }
                rows.open(morsel - starts[index]);
            } catch (SinterException e) {
                giveUp(e);
            }
        }

        @Override
        public @Nullable ColumnarBatch next() {
            try {
                ColumnarBatch batch = rows == null ? null : rows.next();
                return batch == null || !addsColumns ? batch : withPartitionValues(batch);
            } catch (SinterException e) {
                giveUp(e);
                return null;
            }
        }

        private void giveUp(SinterException failure) {
            if (!tolerance.ignores(failure)) {
                throw failure;
            }
            close();
        }

        private ColumnarBatch withPartitionValues(ColumnarBatch batch) {
            for (int i = 0, next = 0; i < output.columns.length; i++) {
                int index = partitionIndex.applyAsInt(ordinals.get(i));
                if (index < 0) {
                    output.columns[i] = batch.columns[next++];
                    continue;
                }
                if (filled < batch.size) {
                    output.columns[i] =
                            ColumnVector.of(schema.field(ordinals.get(i)).type(), batch.size);
                    for (int row = 0; row < batch.size; row++) {
                        output.columns[i].append(parts.get(current).values[index]);
                    }
                }
                output.columns[i].size = batch.size;
            }
            filled = Math.max(filled, batch.size);
            output.size = batch.size;
            return output;
        }

        @Override
        public void close() {
            BatchIterator open = rows;
            rows = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
