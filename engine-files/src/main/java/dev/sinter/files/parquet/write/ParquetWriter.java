package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_COLUMNS;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_FILE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_TOTAL_BYTE_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_TOTAL_COMPRESSED_SIZE;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.RowWriter;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/** Writes row groups. It holds a group's compressed pages until the group is full or memory grows short. */
final class ParquetWriter implements RowWriter {
    /** Pages and row groups end only between slices of rows, so this is how far they may overshoot. */
    private static final long SLICE_BYTES = 256 << 10;
    /** A row group takes at most this fraction of the free memory, since a query may write many files at once. */
    private static final int MEMORY_SHARE = 8;
    /** With hundreds of columns it may take up to a third to have this much for each, or the footer would outgrow the data. */
    private static final long LEAST_BYTES_OF_A_COLUMN = 32 << 10;
    /** Memory is counted after each slice, so one of many columns has fewer rows. */
    private static final int MOST_VALUES_IN_A_SLICE = 64 * ColumnarBatch.ROWS;

    private final BlockOutput out;
    private final WriteOptions options;
    private final MemoryBudget budget;
    private final MemoryBudget.Reservation memory;
    private final FileSchema fileSchema;
    private final PageWriter pageWriter;
    private final ChunkWriter[] chunks;
    private final int[] rows = new int[ColumnarBatch.ROWS];
    private final int[] rowStarts = new int[ColumnarBatch.ROWS];
    private int groupRows;
    private long reserved;

    ParquetWriter(BlockOutput out, Schema schema, WriteOptions options, DictionaryTrial[] trials, MemoryBudget budget) {
        this.out = out;
        this.options = options;
        this.budget = budget;
        memory = budget.reservation("a row group of a Parquet file");
        fileSchema = new FileSchema(schema);
        pageWriter = new PageWriter(options.codec());
        chunks = new ChunkWriter[fileSchema.leaves.size()];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = new ChunkWriter(fileSchema.leaves.get(i), options, pageWriter, trials[i]);
        }
    }

    @Override
    public void write(ColumnarBatch batch, int first, int length) {
        for (int from = first; from < first + length; ) {
            int count = sliceLength(batch, from, first + length);
            listRows(from, count);
            for (int column = 0; column < fileSchema.columns.length; column++) {
                if (options.refusesOldTimes()) {
                    OldTimes.refuse(batch.columns[column], from, count);
                }
                fileSchema.columns[column].write(batch.columns[column], rows, rowStarts, count, chunks);
            }
            from += count;
            groupRows += count;
            endGroupIfFull();
        }
    }

    @Override
    public void endBlock() {
        if (groupRows > 0) {
            endGroup();
            reserve(heldBytes());
        }
    }

    @Override
    public void release() {
        memory.release();
    }

    private void listRows(int from, int count) {
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
    }

    private int sliceLength(ColumnarBatch batch, int from, int end) {
        int count = Math.min(Math.min(end - from, rows.length), options.groupRows() - groupRows);
        count = Math.min(count, Math.max(1, MOST_VALUES_IN_A_SLICE / chunks.length));
        long limit = Math.min(Math.min(SLICE_BYTES, 16 * SLICE_BYTES / batch.columns.length), options.pageBytes());
        for (ColumnVector column : batch.columns) {
            while (count > 1 && column.weigh(from, count) > limit) {
                count /= 2;
            }
        }
        return count;
    }

    private void endGroupIfFull() {
        long held = heldBytes();
        long room = room();
        boolean full = groupRows == options.groupRows() || held >= options.groupBytes();
        if (!full && held >= room) {
            shrink();
            held = heldBytes();
            full = held >= room / 4 * 3;
        }
        if (full) {
            endGroup();
            held = heldBytes();
        }
        reserve(held);
    }

    /** What a row group may hold now. */
    private long room() {
        long free = budget.limit() - budget.used() + reserved;
        long share = Math.min(free / MEMORY_SHARE, budget.available() / 4);
        return Math.max(share, Math.min(LEAST_BYTES_OF_A_COLUMN * chunks.length, free / 3));
    }

    private void reserve(long held) {
        reserved = held + pageWriter.retainedBytes();
        memory.resize(reserved);
    }

    private long heldBytes() {
        long held = 0;
        for (ChunkWriter chunk : chunks) {
            held += chunk.retainedBytes();
        }
        return held;
    }

    private void endGroup() {
        long uncompressed = 0;
        List<EncodedChunk> described = new ArrayList<>();
        for (ChunkWriter writer : chunks) {
            EncodedChunk chunk = writer.finish();
            // The block reserves the pages from now on.
            reserved = Math.max(0, reserved - chunk.retainedBytes());
            memory.resize(reserved);
            chunk.moveTo(out);
            uncompressed += chunk.uncompressedBytes();
            described.add(chunk);
        }
        out.endBlock(groupRows, new GroupEntry(described, uncompressed, groupRows));
        groupRows = 0;
        // The buffers serve the next group too, unless they would leave it little room.
        if (heldBytes() > room() / 2) {
            shrink();
        }
    }

    private void shrink() {
        for (ChunkWriter chunk : chunks) {
            chunk.shrink();
        }
    }

    /** A row group as the footer describes it. */
    private record GroupEntry(List<EncodedChunk> chunks, long uncompressed, int rows) implements BlockOutput.Entry {
        @Override
        public byte[] at(long offset) {
            List<ThriftWriter> columns = new ArrayList<>();
            long end = offset;
            for (EncodedChunk chunk : chunks) {
                columns.add(chunk.describe(end));
                end += chunk.storedBytes();
            }
            return new ThriftWriter()
                    .structs(GROUP_COLUMNS, columns)
                    .number(GROUP_TOTAL_BYTE_SIZE, uncompressed)
                    .number(GROUP_NUM_ROWS, rows)
                    .number(GROUP_FILE_OFFSET, offset)
                    .number(GROUP_TOTAL_COMPRESSED_SIZE, end - offset)
                    .toBytes();
        }
    }
}
