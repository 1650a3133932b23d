package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.Arrays;
import java.util.List;

/**
 * Tells one worker the partition of each row, by numbers of its own. A row whose key is that of the row before it is not
 * looked up, so input that is clustered by the key costs one comparison a row.
 */
final class PartitionRouter {
    /** After {@link #route}, each row's partition. */
    int[] partitions = {};

    private final PartitionFolders folders;
    private final ParallelWrite write;
    private final List<Destination> destinations;
    private final MemoryBudget.Reservation memory;
    private final ColumnVector[] known;
    private final ColumnVector[] keys;
    private boolean[] changes = {};

    /** Open addressing: a partition's number plus one, or 0. */
    private int[] slots = new int[64];

    /** It adds each new partition to {@code destinations}. */
    PartitionRouter(PartitionFolders folders, ParallelWrite write, List<Destination> destinations) {
        this.folders = folders;
        this.write = write;
        this.destinations = destinations;
        this.memory = write.files.context.memory().reservation("the partitions of a write");
        this.known = folders.emptyKeys();
        this.keys = new ColumnVector[known.length];
    }

    /** Fills {@link #partitions}, and counts the runs of rows with the same partition. */
    int route(ColumnarBatch batch) {
        int size = batch.size;
        if (partitions.length < size) {
            partitions = new int[size];
            changes = new boolean[size];
        }
        Arrays.fill(changes, 0, size, false);

        for (int i = 0; i < keys.length; i++) {
            keys[i] = batch.columns[folders.ordinals[i]];
            markChanges(keys[i], size);
        }
        int runs = 0;
        int partition = -1;
        for (int row = 0; row < size; ) {
            int found = find(batch, row);
            runs += found == partition ? 0 : 1;
            partition = found;
            row = fillRun(row, size, partition);
        }
        return runs;
    }

    /** Gives a partition to a row and to those after it with the same key, and returns where they end. */
    private int fillRun(int from, int size, int partition) {
        int row = from;
        do {
            partitions[row++] = partition;
        } while (row < size && !changes[row]);
        return row;
    }

    /** It may mark too much, as between two NULLs whose slots differ. */
    private void markChanges(ColumnVector key, int size) {
        if (key instanceof IntVector integers) {
            markChanges(integers.values, size);
        } else if (key instanceof LongVector longs) {
            markChanges(longs.values, size);
        } else if (key instanceof BytesVector strings && strings.codebook() != null) {
            markChanges(strings.codes(), size);
        } else {
            for (int row = 1; row < size; row++) {
                changes[row] |= !same(key, row, key, row - 1);
            }
        }
        boolean[] nulls = key.nulls;
        for (int row = 1; nulls != null && row < size; row++) {
            changes[row] |= nulls[row] != nulls[row - 1];
        }
    }

    private void markChanges(int[] values, int size) {
        for (int row = 1; row < size; row++) {
            changes[row] |= values[row] != values[row - 1];
        }
    }

    private void markChanges(long[] values, int size) {
        for (int row = 1; row < size; row++) {
            changes[row] |= values[row] != values[row - 1];
        }
    }

    private int find(ColumnarBatch batch, int row) {
        int mask = slots.length - 1;
        int slot = hash(keys, row) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (matches(slots[slot] - 1, row)) {
                return slots[slot] - 1;
            }
        }
        return add(batch, row, slot);
    }

    private int add(ColumnarBatch batch, int row, int slot) {
        int partition = destinations.size();
        destinations.add(write.destination(folders.folder(batch, row)));
        long bytes = 6L * Integer.BYTES * slots.length;
        for (int i = 0; i < keys.length; i++) {
            known[i].appendRange(keys[i], row, 1);
            bytes += known[i].retainedBytes();
        }
        memory.resize(bytes);
        slots[slot] = partition + 1;
        if (2 * destinations.size() > slots.length) {
            slots = new int[2 * slots.length];
            for (int i = 0; i < destinations.size(); i++) {
                int free = hash(known, i) & (slots.length - 1);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = i + 1;
            }
        }
        return partition;
    }

    private boolean matches(int partition, int row) {
        for (int i = 0; i < keys.length; i++) {
            if (!same(keys[i], row, known[i], partition)) {
                return false;
            }
        }
        return true;
    }

    private static boolean same(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
        boolean isNull = left.isNull(leftRow);
        return isNull == right.isNull(rightRow) && (isNull || left.compare(leftRow, right, rightRow) == 0);
    }

    private static int hash(ColumnVector[] columns, int row) {
        long hash = 0;
        for (ColumnVector column : columns) {
            hash = Hashing.combine(hash, column.isNull(row) ? 1 : column.hash(row));
        }
        return (int) (hash ^ (hash >>> 32));
    }

    void release() {
        memory.release();
    }
}
