package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one statement appends, on their way into parts. While they are few they become blocks, which the log holds.
 * Once they prove many, the morsels under way each turn to a file of their own, and all later ones go to one ordered write.
 *
 * <pre>
 * morsel   0        1      2      3 4 5 6 7 ...
 *          blocks   file   file   files
 * </pre>
 */
final class StagedRows {
    private static final long MOST_BLOCK_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 128);

    /** One of so many morsels that has so many rows shows that the write is large. */
    private static final int MANY_MORSELS = 16;

    private static final int MANY_ROWS = 8 * 1024;

    private final Path root;
    private final TableShape shape;
    private final QueryContext context;
    private final List<Stretch> stretches = new ArrayList<>();
    private final List<NewDataFiles> opened = new ArrayList<>();
    private final AtomicLong blockBytes = new AtomicLong();
    private volatile boolean large;
    private int morsels;
    private int lanes = 1;
    private int dealt;
    private boolean stopped;

    /** Takes the morsels from {@link #dealt} on. */
    private @Nullable NewDataFiles bulk;

    private @Nullable OrderedWrite bulkWrite;
    private int freeShares;

    StagedRows(Path root, TableShape shape, QueryContext context) {
        this.root = root;
        this.shape = shape;
        this.context = context;
    }

    /** As {@link OrderedWrite#workers}. */
    synchronized int workers(int morselCount, int threads) {
        morsels = morselCount;
        lanes = Math.max(1, Math.min(morselCount, threads));
        return lanes;
    }

    synchronized void stop() {
        stopped = true;
        if (bulkWrite != null) {
            bulkWrite.stop();
        }
    }

    /** A worker's sink. One that never asks for a morsel takes all rows in their order. */
    OrderedWrite.Share newShare() {
        return new Lane();
    }

    /** All parts in the rows' order, with their files forced. The ids of each start at 0. */
    synchronized List<StoredPart> finish() {
        stretches.sort(Comparator.comparingInt(stretch -> stretch.morsel));
        List<StoredPart> parts = new ArrayList<>();
        for (Stretch stretch : stretches) {
            stretch.end();
            parts.addAll(stretch.parts);
        }
        if (bulk != null) {
            parts.addAll(bulk.finish());
        }
        return parts;
    }

    /** Deletes all files. */
    synchronized void abort() {
        opened.forEach(NewDataFiles::abort);
        opened.clear();
    }

    private synchronized NewDataFiles open() {
        NewDataFiles files = new NewDataFiles(root, shape, context);
        opened.add(files);
        return files;
    }

    private final class Lane implements OrderedWrite.Share {
        private final Relabelling stored = new Relabelling(shape.storedTypes);
        private @Nullable Stretch stretch;
        private OrderedWrite.@Nullable Share inBulk;
        private int firstMorsel;

        @Override
        public int nextMorsel(int end) {
            endStretch();
            OrderedWrite.Share share = inBulk;
            if (share == null) {
                synchronized (StagedRows.this) {
                    if (stopped || (bulk == null && dealt >= end)) {
                        return -1;
                    } else if (!large) {
                        return dealt++;
                    }
                    share = joinBulk();
                }
            }
            int morsel = share == null ? -1 : share.nextMorsel(end - firstMorsel);
            return morsel < 0 ? -1 : firstMorsel + morsel;
        }

        /** Null if there is no memory for another worker. */
        private OrderedWrite.@Nullable Share joinBulk() {
            if (bulkWrite == null) {
                bulk = open();
                bulkWrite = bulk.ordered();
                freeShares = bulkWrite.workers(morsels - dealt, lanes);
            }
            if (freeShares > 0) {
                freeShares--;
                firstMorsel = dealt;
                inBulk = bulkWrite.newShare();
            }
            return inBulk;
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            if (inBulk != null) {
                inBulk.accept(morsel - firstMorsel, stored.apply(batch));
                return;
            }
            if (stretch == null) {
                stretch = new Stretch(morsel, stored);
                synchronized (StagedRows.this) {
                    stretches.add(stretch);
                }
            }
            stretch.add(batch);
        }

        @Override
        public void finish() {
            endStretch();
            if (inBulk != null) {
                inBulk.finish();
            }
        }

        private void endStretch() {
            if (stretch != null) {
                stretch.end();
                stretch = null;
            }
        }
    }

    /** Adjacent rows that one worker has. */
    private final class Stretch {
        final int morsel;
        final List<StoredPart> parts = new ArrayList<>();
        private final Relabelling stored;
        private long rows;
        private @Nullable NewDataFiles files;
        private @Nullable BatchSink sink;

        Stretch(int morsel, Relabelling stored) {
            this.morsel = morsel;
            this.stored = stored;
        }

        void add(ColumnarBatch batch) {
            rows += batch.size;
            if (!large
                    && (blockBytes.get() + batch.weigh(0, batch.size) > MOST_BLOCK_BYTES
                            || (rows > MANY_ROWS && morsels >= MANY_MORSELS))) {
                large = true;
            }
            if (sink == null && !large) {
                RowBlock block = RowBlock.encode(shape, batch);
                blockBytes.addAndGet(block.heapBytes());
                parts.add(block);
                return;
            }
            if (sink == null) {
                sink = moveToFile();
            }
            sink.accept(0, stored.apply(batch));
        }

        private BatchSink moveToFile() {
            files = open();
            BatchSink target = files.newSink();
            List<RowBlock> blocks = parts.stream().map(RowBlock.class::cast).toList();
            BlockScan earlier = new BlockScan(shape, blocks, shape.allOrdinals());
            BatchIterator decoded = earlier.newIterator();
            for (int i = 0; i < earlier.morsels(); i++) {
                PartScan.copy(decoded, i, (ignored, batch) -> target.accept(0, stored.apply(batch)));
            }
            parts.clear();
            return target;
        }

        void end() {
            if (sink != null && files != null) {
                sink.finish();
                sink = null;
                parts.addAll(files.finish());
            }
        }
    }
}
