package dev.sinter.runtime.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Releasable;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a build side in: as pages while the budget allows, and from then on, all of it, on disk. */
public final class BuildRows implements Releasable {
    /** So that a page of long strings stays far below the size limit of an array. */
    static final long MAX_PAGE_BYTES = 16 << 20;
    /** Rows this few are not worth a file, however tight memory is. */
    private static final long MAX_UNASKED_BYTES = 1 << 16;

    private static final long MAX_GUESSED_BYTES = 2 << 20;

    private final List<DataType> types;
    private final int packedKeyPosition;
    private final QueryContext context;
    private final List<ColumnarBatch> pages = new ArrayList<>();
    private final List<MemoryBudget.Reservation> reservations = new ArrayList<>();
    private volatile @Nullable SpilledRun run;
    private boolean hasNullKey;

    public BuildRows(List<Attribute> output, int packedKeyPosition, QueryContext context) {
        this.types = Expression.typesOf(output);
        this.packedKeyPosition = packedKeyPosition;
        this.context = context;
    }

    /** One worker's way in. */
    public synchronized BatchSink newSink() {
        MemoryBudget.Reservation memory = context.memory().reservation(JoinTable.HOLDER);
        reservations.add(memory);
        return new Sink(memory);
    }

    /**
     * The table of all rows, or null if they are {@link #spilled()}. It is good until this is released.
     *
     * @param sorted whether the rows, and the packed keys that will be looked up, come in ascending order
     * @param rangePositions as {@link JoinInputs#rangePositions}
     */
    @Nullable
    public JoinTable finish(boolean sorted, int[] rangePositions) {
        if (run == null) {
            MemoryBudget.Reservation memory = context.memory().reservation(JoinTable.HOLDER);
            reservations.add(memory);
            JoinTable.Columns columns = new JoinTable.Columns(types, pages);
            KeyColumn packedKeys = new KeyColumn(columns.at(packedKeyPosition), memory, context.workers());
            long rangeBytes = rangePositions.length > 0 ? RangeIndex.bytesFor(packedKeys) : 0;
            if (sorted || reserve(memory, JoinIndex.bytesFor(packedKeys) + rangeBytes)) {
                memory.release();
                JoinTable table = new JoinTable(columns, packedKeys, sorted, memory, context);
                table.indexRanges(rangePositions);
                return table;
            }
            spill();
        }
        release();
        return null;
    }

    /** The rows on disk, which the caller then owns. */
    SpilledRun spilled() {
        return Objects.requireNonNull(run);
    }

    /** Whether a spilled row has no packed key. */
    boolean hasNullKey() {
        return hasNullKey;
    }

    @Override
    public void release() {
        reservations.forEach(MemoryBudget.Reservation::release);
    }

    private boolean reserve(MemoryBudget.Reservation memory, long bytes) {
        if (memory.tryResize(bytes)) {
            return true;
        }
        boolean few = bytes <= Math.min(MAX_UNASKED_BYTES, context.memory().share() / 8);
        if (few) {
            memory.resize(bytes);
        }
        return few;
    }

    private synchronized void keep(ColumnarBatch page) {
        if (run == null && pages.size() < JoinTable.MAX_PAGES) {
            pages.add(page);
        } else {
            write(page);
        }
    }

    private synchronized SpilledRun spill() {
        SpilledRun rows = run;
        if (rows == null) {
            rows = new SpilledRun(context.spills().create(types));
            run = rows;
            for (ColumnarBatch page : pages) {
                write(page);
            }
            pages.clear();
        }
        return rows;
    }

    private synchronized void write(ColumnarBatch batch) {
        ColumnVector packedKeys = batch.columns[packedKeyPosition];
        for (int row = 0; row < batch.size && packedKeys.nulls != null && !hasNullKey; row++) {
            hasNullKey = packedKeys.isNull(row);
        }
        spill().append(batch);
    }

    private final class Sink implements BatchSink {
        private final MemoryBudget.Reservation memory;
        private @Nullable ColumnarBatch page;
        private long keptBytes;
        /** For each column of strings, the room that a page starts with: a little more than the last one took. */
        private final int[] textBytes = new int[types.size()];

        Sink(MemoryBudget.Reservation memory) {
            this.memory = memory;
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            for (int from = 0, count; from < batch.size; from += count) {
                ColumnarBatch filling = page;
                if (filling == null) {
                    filling = batch.emptyLike(keptBytes == 0 ? 0 : JoinIndex.PAGE_ROWS);
                    for (int i = 0; keptBytes > 0 && i < textBytes.length; i++) {
                        if (filling.columns[i] instanceof BytesVector strings) {
                            strings.reserveBytes(textBytes[i]);
                        }
                    }
                    page = filling;
                }
                int full = run == null ? JoinIndex.PAGE_ROWS : Math.max(filling.size + 1, ColumnarBatch.ROWS);
                count = Math.min(batch.size - from, full - filling.size);
                filling.appendRange(batch, from, count);
                long bytes = filling.retainedBytes();
                if (run == null && !reserve(memory, keptBytes + bytes)) {
                    spill();
                }
                if (bytes > MAX_PAGE_BYTES || filling.size == full || (run != null && memory.held() > 0)) {
                    finish();
                }
            }
        }

        @Override
        public void finish() {
            if (page != null) {
                keptBytes += page.retainedBytes() + 64;
                for (int i = 0; i < textBytes.length && page.retainedBytes() <= MAX_GUESSED_BYTES; i++) {
                    textBytes[i] = page.columns[i] instanceof BytesVector strings ? strings.usedBytes() / 15 * 16 : 0;
                }
                keep(page);
                page = null;
            }
            if (run != null) {
                keptBytes = 0;
                memory.release();
            }
        }
    }
}
