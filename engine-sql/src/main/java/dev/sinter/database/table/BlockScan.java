package dev.sinter.database.table;

import dev.sinter.table.BatchSource;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some columns of all rows in some blocks, and then their ids. */
final class BlockScan implements BatchSource {
    private static final int BATCH_BYTES = 1 << 20;

    private final List<RowBlock> blocks;
    private final List<DataType> types;
    private final int[] columnIds;

    /** Each morsel's first block, and then the number of blocks. */
    private final List<Integer> starts = new ArrayList<>();

    BlockScan(TableShape shape, List<RowBlock> blocks, List<Integer> ordinals) {
        this.blocks = blocks;
        types = new ArrayList<>(shape.project(ordinals).types());
        types.add(AtomicType.LONG);
        columnIds = new int[ordinals.size()];
        Arrays.setAll(columnIds, i -> shape.id(ordinals.get(i)));
        long rows = 0;
        for (int i = 0; i < blocks.size(); i++) {
            rows += blocks.get(i).rows();
            if (i == 0 || rows > DebugFlags.MORSEL_ROWS) {
                starts.add(i);
                rows = blocks.get(i).rows();
            }
        }
        starts.add(blocks.size());
    }

    @Override
    public int morsels() {
        return starts.size() - 1;
    }

    @Override
    public BatchIterator newIterator() {
        ColumnarBatch batch = ColumnarBatch.of(types, 1);
        LongVector ids = (LongVector) batch.columns[columnIds.length];
        List<ColumnVector> columns = Arrays.asList(batch.columns).subList(0, columnIds.length);
        @Nullable
        ColumnVector[] byId = new ColumnVector[Arrays.stream(columnIds).max().orElse(0) + 1];
        for (int i = 0; i < columnIds.length; i++) {
            byId[columnIds[i]] = columns.get(i);
        }
        Value value = new Value();
        return new BatchIterator() {
            private int next;
            private int end;

            @Override
            public void open(int morsel) {
                next = starts.get(morsel);
                end = starts.get(morsel + 1);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                batch.clear();
                for (long bytes = 0; next < end && bytes < BATCH_BYTES; next++) {
                    RowBlock block = blocks.get(next);
                    if (ids.size > 0 && ids.size + block.rows() > ColumnarBatch.ROWS) {
                        break;
                    }
                    block.decode(columns, byId, value);
                    for (long id = block.firstId(); id < block.endId(); id++) {
                        ids.append(value.setLong(id));
                    }
                    bytes += block.bytes();
                }
                batch.size = ids.size;
                return batch.size == 0 ? null : batch;
            }
        };
    }
}
