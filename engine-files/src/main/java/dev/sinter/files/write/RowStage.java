package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Where one worker collects rows until it is known whether they make a block, and sorts them by partition if not. */
final class RowStage {
    private final BatchPool pool;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch rows;

    /** Each row's partition, by the worker's own numbers. */
    private int[] partitions = {};

    private int[] order = {};
    private int[] counts = {};
    private boolean mixed;
    private long bytes;

    RowStage(Schema schema, MemoryBudget budget, BatchPool pool) {
        this.pool = pool;
        this.memory = budget.reservation("the rows to write");
        this.rows = ColumnarBatch.of(schema.types(), 0);
    }

    /** Copies rows that need no company. */
    static CopiedRows.Slice copy(ColumnarBatch batch, int from, int count, BatchPool pool) {
        MemoryBudget.Reservation copied = pool.reserve(batch.weigh(from, count));
        ColumnarBatch copy = pool.take(batch, from, count);
        copy.appendRange(batch, from, count);
        return new CopiedRows.Slice(new CopiedRows(copy, 1, copied, pool), 0, count);
    }

    ColumnarBatch rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    boolean holdsOnly(int partition) {
        return rows.size > 0 && !mixed && partitions[0] == partition;
    }

    /** Adds rows of one partition, which weigh so much. */
    void add(ColumnarBatch batch, int from, int count, long weight, int partition) {
        int at = rows.size;
        mixed |= at > 0 && partitions[0] != partition;
        append(batch, from, count, weight);
        Arrays.fill(partitions, at, at + count, partition);
    }

    /** Adds a batch whose rows belong to various partitions. */
    void addMixed(ColumnarBatch batch, int[] ofEachRow) {
        int at = rows.size;
        mixed = true;
        append(batch, 0, batch.size, batch.weigh(0, batch.size));
        System.arraycopy(ofEachRow, 0, partitions, at, batch.size);
    }

    private void append(ColumnarBatch batch, int from, int count, long weight) {
        bytes += weight;
        if (bytes > memory.held()) {
            memory.resize(bytes);
        }
        rows.appendRange(batch, from, count);
        if (rows.size > partitions.length) {
            partitions = Arrays.copyOf(partitions, ColumnVector.grown(partitions.length, rows.size));
        }
        memory.resize(rows.retainedBytes() + 2L * Integer.BYTES * partitions.length);
    }

    /** Empties the stage into a slice for each partition. */
    List<WriteQueue.Piece> drain(List<Destination> destinations) {
        List<WriteQueue.Piece> pieces = new ArrayList<>();
        if (mixed) {
            sortInto(pieces, destinations);
        } else if (rows.size > 0) {
            pieces.add(new WriteQueue.Piece(destinations.get(partitions[0]), copy(rows, 0, rows.size, pool), null));
        }
        clear();
        return pieces;
    }

    private void sortInto(List<WriteQueue.Piece> pieces, List<Destination> destinations) {
        int size = rows.size;
        if (counts.length < destinations.size()) {
            counts = new int[2 * destinations.size()];
        }
        if (order.length < size) {
            order = new int[partitions.length];
        }
        int[] present = tally(size, Math.min(size, destinations.size()));
        int start = 0;
        for (int partition : present) {
            int count = counts[partition];
            counts[partition] = start;
            start += count;
        }
        arrange(size);
        MemoryBudget.Reservation copied = pool.reserve(bytes);
        ColumnarBatch sorted = pool.take(rows, 0, size);
        sorted.appendRows(rows, order, 0, size);
        CopiedRows held = new CopiedRows(sorted, present.length, copied, pool);
        start = 0;
        for (int partition : present) {
            CopiedRows.Slice slice = new CopiedRows.Slice(held, start, counts[partition] - start);
            pieces.add(new WriteQueue.Piece(destinations.get(partition), slice, null));
            start = counts[partition];
            counts[partition] = 0;
        }
    }

    /** Counts the rows of each partition, and gives those that have any. */
    private int[] tally(int size, int most) {
        int[] present = new int[most];
        int found = 0;
        for (int row = 0; row < size; row++) {
            if (counts[partitions[row]]++ == 0) {
                present[found++] = partitions[row];
            }
        }
        return Arrays.copyOf(present, found);
    }

    private void arrange(int size) {
        for (int row = 0; row < size; row++) {
            order[counts[partitions[row]]++] = row;
        }
    }

    void clear() {
        rows.clear();
        mixed = false;
        bytes = 0;
    }

    /** Gives up the memory of an empty stage, which can be used again. */
    void release() {
        for (ColumnVector column : rows.columns) {
            column.release();
        }
        partitions = new int[0];
        order = partitions;
        memory.release();
    }
}
