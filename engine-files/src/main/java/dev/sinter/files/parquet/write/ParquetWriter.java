package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.FILE_COLUMN_ORDERS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_CREATED_BY;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_KEY_VALUE_METADATA;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_ROW_GROUPS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_SCHEMA;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_VERSION;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_COLUMNS;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_FILE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_TOTAL_BYTE_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.GROUP_TOTAL_COMPRESSED_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.ORDER_TYPE_ORDER;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_KEY;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_VALUE;

import dev.sinter.files.format.RowWriter;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes one file. It holds a row group's compressed pages until the group is full or memory grows short. */
final class ParquetWriter implements RowWriter {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    /** Pages and row groups end only between slices of rows, so this is how far they may overshoot. */
    private static final long SLICE_BYTES = 256 << 10;
    /** A row group takes at most this fraction of the free memory, since a query may write many files at once. */
    private static final int MEMORY_SHARE = 8;
    /** With hundreds of columns it may take up to a third to have this much for each, or the footer would outgrow the data. */
    private static final long LEAST_BYTES_OF_A_COLUMN = 32 << 10;
    /** Memory is counted after each slice, so one of many columns has fewer rows. */
    private static final int MOST_VALUES_IN_A_SLICE = 64 * ColumnarBatch.ROWS;

    private final OutputStream out;
    private final Schema schema;
    private final WriteOptions options;
    private final MemoryBudget budget;
    private final MemoryBudget.Reservation memory;
    private final FileSchema fileSchema;
    private final PageWriter pageWriter;
    private final ChunkWriter[] chunks;
    private final int[] rows = new int[ColumnarBatch.ROWS];
    private final int[] rowStarts = new int[ColumnarBatch.ROWS];
    private final List<byte[]> groups = new ArrayList<>();
    private long footerBytes;
    private int groupRows;
    private long fileRows;
    private long position;
    private long reserved;

    ParquetWriter(OutputStream out, Schema schema, WriteOptions options, MemoryBudget budget) {
        this.out = out;
        this.schema = schema;
        this.options = options;
        this.budget = budget;
        memory = budget.reservation("a row group of a Parquet file");
        fileSchema = new FileSchema(schema);
        pageWriter = new PageWriter(options.codec());
        chunks = new ChunkWriter[fileSchema.leaves.size()];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = new ChunkWriter(fileSchema.leaves.get(i), options, pageWriter);
        }
        emit(MAGIC);
    }

    @Override
    public void write(ColumnarBatch batch) {
        for (int from = 0; from < batch.size; ) {
            int count = sliceLength(batch, from);
            for (int i = 0; i < count; i++) {
                rows[i] = from + i;
            }
            for (int column = 0; column < fileSchema.columns.length; column++) {
                fileSchema.columns[column].write(batch.columns[column], rows, rowStarts, count, chunks);
            }
            from += count;
            groupRows += count;
            endGroupIfFull();
        }
    }

    @Override
    public void finish() {
        if (groupRows > 0) {
            endGroup();
        }
        long start = position;
        ThriftWriter metadata = new ThriftWriter()
                .number(FILE_VERSION, 1)
                .structs(FILE_SCHEMA, fileSchema.elements)
                .number(FILE_NUM_ROWS, fileRows)
                .list(FILE_ROW_GROUPS, groups.size());
        // The row groups are most of a footer, so they are not copied into it.
        emit(metadata.drain());
        for (byte[] group : groups) {
            emit(group);
        }
        ThriftWriter sparkSchema =
                new ThriftWriter().text(PROPERTY_KEY, SparkSchema.KEY).text(PROPERTY_VALUE, SparkSchema.of(schema));
        // Readers trust bounds only where the column declares the order that its type defines.
        emit(metadata.structs(FILE_KEY_VALUE_METADATA, List.of(sparkSchema))
                .text(FILE_CREATED_BY, createdBy())
                .structs(FILE_COLUMN_ORDERS, Collections.nCopies(chunks.length, ThriftWriter.union(ORDER_TYPE_ORDER)))
                .toBytes());
        Bytes footer = new Bytes();
        footer.putInt(Math.toIntExact(position - start));
        footer.put(MAGIC, 0, MAGIC.length);
        emit(footer.toArray());
    }

    @Override
    public void release() {
        memory.release();
    }

    private int sliceLength(ColumnarBatch batch, int from) {
        int count = Math.min(Math.min(batch.size - from, rows.length), options.groupRows() - groupRows);
        count = Math.min(count, Math.max(1, MOST_VALUES_IN_A_SLICE / chunks.length));
        long limit = Math.min(Math.min(SLICE_BYTES, 16 * SLICE_BYTES / batch.columns.length), options.pageBytes());
        for (ColumnVector column : batch.columns) {
            while (count > 1 && Shredder.weigh(column, from, count) > limit) {
                count /= 2;
            }
        }
        return count;
    }

    private void endGroupIfFull() {
        long held = heldBytes();
        long free = budget.limit() - budget.used() + reserved;
        long share = Math.min(free / MEMORY_SHARE, budget.available() / 4);
        long room = Math.max(share, Math.min(LEAST_BYTES_OF_A_COLUMN * chunks.length, free / 3));
        boolean full = groupRows == options.groupRows() || held >= options.groupBytes();
        if (!full && held >= room) {
            for (ChunkWriter chunk : chunks) {
                chunk.shrink();
            }
            held = heldBytes();
            full = held >= room / 4 * 3;
        }
        if (full) {
            endGroup();
            held = heldBytes();
        }
        reserved = held + footerBytes + pageWriter.retainedBytes();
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
        long start = position;
        long uncompressed = 0;
        List<ThriftWriter> described = new ArrayList<>();
        for (ChunkWriter writer : chunks) {
            Chunk chunk = writer.finish();
            described.add(chunk.describe(position));
            try {
                chunk.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            position += chunk.storedBytes();
            uncompressed += chunk.uncompressedBytes();
        }
        byte[] group = new ThriftWriter()
                .structs(GROUP_COLUMNS, described)
                .number(GROUP_TOTAL_BYTE_SIZE, uncompressed)
                .number(GROUP_NUM_ROWS, groupRows)
                .number(GROUP_FILE_OFFSET, start)
                .number(GROUP_TOTAL_COMPRESSED_SIZE, position - start)
                .toBytes();
        groups.add(group);
        footerBytes += group.length;
        fileRows += groupRows;
        groupRows = 0;
    }

    private void emit(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        position += bytes.length;
    }

    private static String createdBy() {
        String version = ParquetWriter.class.getPackage().getImplementationVersion();
        return version == null ? "sinter" : "sinter version " + version;
    }
}
