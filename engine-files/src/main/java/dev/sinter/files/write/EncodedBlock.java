package dev.sinter.files.write;

import dev.sinter.files.access.DiskFile;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows as the bytes that a file will hold. */
final class EncodedBlock {
    int rows;
    long length;
    BlockOutput.@Nullable Entry entry;
    private final List<byte[]> pages = new ArrayList<>();
    private final PagePool pool;
    private final MemoryBudget.Reservation memory;

    /** The bytes in their order: ranges of the pages, and arrays that were adopted between them. */
    private final List<ByteBuffer> parts = new ArrayList<>();

    /** The last part, if that ends where the last page's bytes do. */
    private @Nullable ByteBuffer open;

    private int used;
    private long retainedBytes;

    EncodedBlock(PagePool pool, MemoryBudget budget) {
        this.pool = pool;
        this.memory = budget.reservation("the encoded rows to write");
    }

    void append(byte[] bytes, int offset, int count) {
        for (int done = 0; done < count; ) {
            if (pages.isEmpty() || used == pool.pageBytes) {
                pages.add(pool.take(memory));
                retainedBytes += pool.pageBytes;
                used = 0;
                open = null;
            }
            byte[] page = pages.get(pages.size() - 1);
            if (open == null) {
                open = ByteBuffer.wrap(page, used, 0);
                parts.add(open);
            }
            int step = Math.min(count - done, pool.pageBytes - used);
            System.arraycopy(bytes, offset + done, page, used, step);
            done += step;
            used += step;
            open.limit(used);
        }
        length += count;
    }

    void adopt(byte[] bytes) {
        memory.grow(HeapSizes.ofArray(bytes.length));
        retainedBytes += HeapSizes.ofArray(bytes.length);
        parts.add(ByteBuffer.wrap(bytes));
        open = null;
        length += bytes.length;
    }

    long retainedBytes() {
        return retainedBytes;
    }

    void writeTo(DiskFile file, long offset) throws IOException {
        long at = offset;
        for (ByteBuffer part : parts) {
            int start = part.arrayOffset() + part.position();
            file.writeAt(at, part.array(), start, part.remaining());
            at += part.remaining();
        }
    }

    void release() {
        memory.release();
        for (byte[] page : pages) {
            pool.give(page);
        }
        pages.clear();
        parts.clear();
        open = null;
    }
}
