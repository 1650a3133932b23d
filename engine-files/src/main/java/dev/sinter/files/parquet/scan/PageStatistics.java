package dev.sinter.files.parquet.scan;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.PageIndex;
import dev.sinter.files.parquet.metadata.Statistics;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.RevocableMemory;
import org.jspecify.annotations.Nullable;

/** What a writer says of a flat column's current page: in the chunk's index if there is one, or else in the page's header. */
final class PageStatistics {
    private final DataFile file;
    private final PageReader pages;
    private final RevocableMemory memory;

    /** The chunk, until its index has been looked for. */
    private @Nullable ChunkMetadata unread;

    private @Nullable PageIndex index;
    private long indexBytes;
    private long chunkRows;
    private long chunks;

    PageStatistics(DataFile file, PageReader pages, RevocableMemory memory) {
        this.file = file;
        this.pages = pages;
        this.memory = memory;
    }

    void open(ChunkMetadata chunk) {
        unread = chunk;
        index = null;
        memory.grow(-indexBytes);
        indexBytes = 0;
        chunkRows = chunk.values();
        chunks++;
    }

    /** Tells one page from the next. */
    long number() {
        return (chunks << Integer.SIZE) + pages.dataPages();
    }

    int rows() {
        return pages.valueCount;
    }

    Statistics get() {
        // The footer has spoken for the only page of a chunk.
        if (pages.valueCount == chunkRows) {
            return Statistics.NONE;
        }
        if (unread != null) {
            indexBytes = PageIndex.heapBytes(unread);
            memory.grow(indexBytes);
            index = PageIndex.read(file, unread);
            unread = null;
        }
        // Writers differ in whether they list a page without values.
        return index == null || pages.hadEmptyPage() ? pages.statistics() : index.of(pages.dataPages() - 1);
    }
}
