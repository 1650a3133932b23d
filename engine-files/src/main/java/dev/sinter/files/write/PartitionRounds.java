package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * With partition columns, the workers share out a round's partitions. A partition's file stays open for the next round
 * while few are open and memory is plentiful, so any number of partitions needs a bounded number of files and buffers.
 */
final class PartitionRounds extends Rounds {
    private static final int MAX_OPEN_FILES = 64;
    private static final int PARTITION_BYTES = 512;
    /** What an open file takes besides what its format reserves. */
    private static final int FILE_BYTES = 512 << 10;

    private final PartitionFolders partitioning;
    private final Map<ByteBuffer, Partition> partitions = new HashMap<>();
    private final Value value = new Value();
    private ByteBuffer key = ByteBuffer.allocate(256);
    private long round;

    PartitionRounds(PartFiles files, PartitionFolders partitioning) {
        super(files);
        this.partitioning = partitioning;
    }

    @Override
    long hold(ColumnarBatch batch) {
        int known = partitions.size();
        for (int row = 0; row < batch.size; row++) {
            fillKey(batch, row);
            Partition partition = partitions.get(key);
            if (partition == null) {
                partition = new Partition(files.part(partitioning.folder(batch, row), round));
                partitions.put(ByteBuffer.wrap(Arrays.copyOf(key.array(), key.limit())), partition);
            }
            partition.add(held.size(), row);
        }
        ColumnarBatch copy = partitioning.stored(batch).copy();
        held.add(copy);
        return copy.retainedBytes()
                + 2L * Long.BYTES * batch.size
                + (long) PARTITION_BYTES * (partitions.size() - known);
    }

    /** The row's partition values as bytes that are equal when their folders are. */
    private void fillKey(ColumnarBatch batch, int row) {
        key.clear();
        for (int ordinal : partitioning.ordinals) {
            ColumnVector column = batch.columns[ordinal];
            column.read(row, value);
            Layout layout = column.type.layout();
            int needed = 1 + 2 * Long.BYTES + (layout == Layout.BYTES && !value.isNull ? value.length : 0);
            if (key.remaining() < needed) {
                key = ByteBuffer.allocate(2 * key.capacity() + needed).put(key.flip());
            }
            key.put((byte) (value.isNull ? 0 : 1));
            if (!value.isNull) {
                switch (layout) {
                    case BYTES -> key.putInt(value.length).put(value.bytes, value.offset, value.length);
                    case FLOAT, DOUBLE -> key.putLong(Double.doubleToLongBits(value.real + 0.0));
                    case WIDE -> key.putLong(value.high).putLong(value.low);
                    default -> key.putLong(value.low);
                }
            }
        }
        key.flip();
    }

    @Override
    void writeHeld(boolean last) {
        List<Partition> all = new ArrayList<>(partitions.values());
        MemoryBudget budget = files.context.memory();
        long room = Math.min(budget.limit(), budget.available());
        long maxOpen = Math.min(MAX_OPEN_FILES, room / 8 / FILE_BYTES);
        files.context.workers().forEach(all.size(), task -> {
            Partition partition = all.get(task);
            boolean idle = partition.count == 0;
            partition.writeRows();
            if (last || idle || files.openFiles() > maxOpen || budget.used() > room / 2) {
                partition.part.finish();
                partition.finished = true;
            }
        });
        partitions.values().removeIf(partition -> partition.finished);
        round++;
    }

    private final class Partition {
        final PartFiles.Part part;
        /** Each row's batch in the high half, and its position there in the low half. */
        long[] rows = new long[4];

        int count;
        boolean finished;

        Partition(PartFiles.Part part) {
            this.part = part;
        }

        void add(int batch, int row) {
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, 2 * count);
            }
            rows[count++] = ((long) batch << 32) | row;
        }

        void writeRows() {
            int[] positions = new int[Math.min(count, ColumnarBatch.ROWS)];
            ColumnarBatch gathered = ColumnarBatch.of(files.schema.types(), positions.length);
            for (int next = 0; next < count; ) {
                int batch = (int) (rows[next] >>> 32);
                int run = 0;
                while (next < count && rows[next] >>> 32 == batch && gathered.size + run < positions.length) {
                    positions[run++] = (int) rows[next++];
                }
                gathered.appendRows(held.get(batch), positions, 0, run);
                if (gathered.size == positions.length || next == count) {
                    part.write(gathered);
                    gathered.clear();
                }
            }
            rows = new long[4];
            count = 0;
        }
    }
}
