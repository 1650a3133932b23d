package dev.sinter.files.write;

import dev.sinter.context.Workers;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.table.OrderedWrite;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one write on their way from the workers to its files. It deals each worker a span of morsels that should
 * fill a block, judging by the morsels so far: with 65,536 rows in each and 131,072 in a row group, two at a time.
 */
final class ParallelWrite implements OrderedWrite, Closeable {
    private static final int MOST_MORSELS_IN_A_SPAN = 16;

    /** Copying a row is seldom less than an eighth of the work, so one reader cannot keep more workers busy. */
    private static final int WORKERS_PER_MORSEL = 8;

    private static final int DESTINATION_BYTES = 320;

    final PartFiles files;
    final WriteQueue queue;
    final PagePool pages;
    final BatchPool batches;
    final Schema schema;
    final @Nullable PartitionFolders partitioning;
    private final List<WorkerShare> shares = new ArrayList<>();
    private final Map<String, Destination> destinations = new HashMap<>();
    private final MemoryBudget.Reservation memory;
    private final int firstPart;
    private final Workers threads;
    private int workers = 1;
    private int nextMorsel;

    /** Near the most rows of the recent morsels, or -1 before the first has ended. */
    private long morselRows = -1;

    private boolean stopped;

    /** @param schema the query's columns, with those that name partitions */
    ParallelWrite(PartFiles files, Schema schema, @Nullable PartitionFolders partitioning) {
        this(files, schema, partitioning, 0, files.context.workers());
    }

    private ParallelWrite(
            PartFiles files, Schema schema, @Nullable PartitionFolders partitioning, int firstPart, Workers threads) {
        this.firstPart = firstPart;
        this.threads = threads;
        this.memory = files.context.memory().reservation("the partitions of a write");
        this.files = files;
        this.schema = schema;
        this.partitioning = partitioning;
        this.queue = new WriteQueue(files);
        this.pages = new PagePool(files.context.memory(), queue.room());
        this.batches = new BatchPool(files.context.memory(), queue.room());
    }

    /** A write of its own for one numbered part of the same folder, which stays on the calling thread. */
    ParallelWrite part(int number) {
        return new ParallelWrite(files, schema, null, number, Workers.SERIAL);
    }

    Destination destination(String folder) {
        synchronized (destinations) {
            Destination destination = destinations.get(folder);
            if (destination == null) {
                memory.grow(DESTINATION_BYTES + 2L * folder.length());
                destination = new Destination(folder, firstPart);
                destinations.put(folder, destination);
            }
            return destination;
        }
    }

    @Override
    public synchronized int workers(int morsels, int threads) {
        long affordable = queue.room() / files.encoding.sizes().workerBytes();
        workers = (int) Math.max(1, Math.min(Math.min(threads, affordable), (long) WORKERS_PER_MORSEL * morsels));
        queue.expectWorkers(workers);
        return workers;
    }

    @Override
    public synchronized WorkerShare newShare() {
        WorkerShare share = new WorkerShare(this);
        shares.add(share);
        return share;
    }

    /** A sink that takes all rows, in their order, in the place of any shares. */
    BatchSink onlySink() {
        WorkerShare share = newShare();
        share.nextMorsel(1);
        return share;
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        queue.stop();
    }

    synchronized void morselEnded(long rows) {
        morselRows = Math.max(rows, (3 * morselRows + rows) / 4);
    }

    /** Makes a span longer if the morsels after it are still free, so that its open block can go on. */
    synchronized boolean extend(WriteQueue.Span span, int end) {
        if (stopped || span.end != nextMorsel || nextMorsel >= end) {
            return false;
        }
        nextMorsel += spanLength(end - nextMorsel);
        span.end = nextMorsel;
        return true;
    }

    synchronized WriteQueue.@Nullable Span deal(int end) {
        if (stopped || nextMorsel >= end) {
            return null;
        }
        WriteQueue.Span span = queue.open();
        span.next = nextMorsel;
        span.end = nextMorsel;
        extend(span, end);
        return span;
    }

    /** Spans shrink towards the end, so that the workers finish together. Rows that will be held anyway need none. */
    private int spanLength(int left) {
        FileEncoding.Sizes sizes = files.encoding.sizes();
        long filling = sizes.fullRows() / Math.max(1, morselRows);
        long length = Math.min(Math.min(filling, MOST_MORSELS_IN_A_SPAN), left / workers);
        return length * morselRows < sizes.leastRows() ? 1 : (int) length;
    }

    /** As {@link #finishFiles}, and waits until the files of all parts are lasting. */
    void finish(boolean evenIfEmpty) {
        finishFiles(evenIfEmpty);
        files.encoding.finish();
        files.awaitForces();
    }

    /**
     * Writes what the shares have left, and ends all files.
     *
     * @param evenIfEmpty whether there is to be a file without rows if there is no other, which keeps the columns
     */
    void finishFiles(boolean evenIfEmpty) {
        runJobs(queue.finish());
        if (evenIfEmpty && files.rows() == 0) {
            queue.ensureFile(destination(""));
            runJobs(queue.finish());
        }
        release();
    }

    private void runJobs(int jobs) {
        int count = workers(jobs, Math.min(jobs, threads.threads()));
        while (shares.size() < count) {
            newShare();
        }
        if (count == 1) {
            shares.get(0).help(WriteQueue.Goal.END);
        } else {
            threads.forEach(count, task -> helpToEnd(shares.get(task)));
        }
    }

    private void helpToEnd(WorkerShare share) {
        try {
            share.help(WriteQueue.Goal.END);
        } catch (RuntimeException | Error e) {
            queue.stop();
            throw e;
        }
    }

    private synchronized void release() {
        for (WorkerShare share : shares) {
            share.release();
        }
        shares.clear();
        pages.release();
        batches.release();
        synchronized (destinations) {
            memory.release();
        }
    }

    /** Abandons the files that a failure has left open. */
    @Override
    public void close() throws IOException {
        release();
        files.close();
    }
}
