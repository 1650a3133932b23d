package dev.sinter.files.write;

import dev.sinter.files.compression.GzipMembers;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnarBatch;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's way from rows to {@link EncodedBlock}s. With gzip, each block is a member of its own. */
final class BlockEncoder extends BlockOutput {
    /** Shorter slices are gathered first, since each call of a format costs something for each column. */
    private static final int LONG_SLICE_ROWS = ColumnarBatch.ROWS / 8;

    private static final int GATHERED_BYTES = 256 << 10;
    private static final int PAGES_OF_TEXT = 4;

    /** Copying fewer bytes costs less than a call to the system for them alone. */
    private static final int LEAST_ADOPTED_BYTES = 64 << 10;

    private final PagePool pool;
    private final QueryContext context;
    private final RowWriter writer;
    private final @Nullable GzipMembers gzip;
    private final OutputStream stored = new Stored();
    private List<EncodedBlock> ended = new ArrayList<>();
    private EncodedBlock block;
    private long plainBytes;
    private long openRows;

    BlockEncoder(FileEncoding encoding, boolean gzip, PagePool pool, QueryContext context) {
        this.pool = pool;
        this.context = context;
        this.block = new EncodedBlock(pool, context.memory());
        this.gzip = gzip ? new GzipMembers(stored) : null;
        this.writer = encoding.newWriter(this, context);
    }

    void add(ColumnarBatch batch, int from, int count) {
        openRows += count;
        writer.write(batch, from, count);
    }

    /** Encodes rows that were held, to their end, and lets go of them. */
    List<EncodedBlock> encode(List<CopiedRows.Slice> slices) {
        ColumnarBatch gathered = slices.get(0).rows().batch().emptyLike(0);
        long gatheredBytes = 0;
        for (CopiedRows.Slice slice : slices) {
            context.cancellation().check();
            boolean gathers = slice.count() < LONG_SLICE_ROWS && slice.bytes() < GATHERED_BYTES;
            if (gathered.size > 0
                    && (!gathers
                            || gathered.size + slice.count() > ColumnarBatch.ROWS
                            || gatheredBytes > GATHERED_BYTES)) {
                add(gathered, 0, gathered.size);
                gathered.clear();
                gatheredBytes = 0;
            }
            if (gathers) {
                gathered.appendRange(slice.rows().batch(), slice.from(), slice.count());
                gatheredBytes += slice.bytes();
            } else {
                add(slice.rows().batch(), slice.from(), slice.count());
            }
            slice.rows().encoded(slice.count());
        }
        add(gathered, 0, gathered.size);
        endRows();
        return takeBlocks();
    }

    /** The rows that are in no finished block yet. */
    long openRows() {
        return openRows;
    }

    void endRows() {
        writer.endBlock();
    }

    /** The blocks that have been finished since this was last called. */
    List<EncodedBlock> takeBlocks() {
        if (ended.isEmpty()) {
            return List.of();
        }
        List<EncodedBlock> blocks = ended;
        ended = new ArrayList<>();
        return blocks;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        plainBytes += length;
        if (gzip == null) {
            block.append(bytes, offset, length);
        } else {
            gzip.write(bytes, offset, length);
        }
    }

    @Override
    public void adopt(byte[] bytes) {
        if (gzip == null && bytes.length >= LEAST_ADOPTED_BYTES) {
            plainBytes += bytes.length;
            block.adopt(bytes);
        } else {
            super.adopt(bytes);
        }
    }

    @Override
    public boolean isFull() {
        return plainBytes >= (long) PAGES_OF_TEXT * pool.pageBytes - pool.pageBytes / 2;
    }

    @Override
    public void endBlock(int rows, @Nullable Entry entry) {
        if (gzip != null) {
            gzip.endMember();
        }
        block.rows = rows;
        block.entry = entry;
        ended.add(block);
        block = new EncodedBlock(pool, context.memory());
        plainBytes = 0;
        openRows -= rows;
    }

    void release() {
        writer.release();
        if (gzip != null) {
            gzip.close();
        }
    }

    /** Adds compressed bytes to the open block. */
    private final class Stored extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            block.append(bytes, offset, length);
        }
    }
}
