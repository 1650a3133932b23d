package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.INDEX_MAX_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.INDEX_MIN_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.INDEX_NULL_COUNTS;
import static dev.sinter.files.parquet.metadata.ThriftField.INDEX_NULL_PAGES;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statistics of a chunk's pages, which some writers gather in a ColumnIndex near the footer. */
public final class PageIndex {
    private static final int MOST_BYTES = 1 << 20;

    /** Parsed, an index takes at most about so many times its bytes. */
    private static final int GROWTH = 24;

    private final List<Boolean> onlyNulls;
    private final List<byte[]> mins;
    private final List<byte[]> maxes;
    private final List<Long> nulls;

    private PageIndex(ThriftStruct index) {
        onlyNulls = index.list(INDEX_NULL_PAGES, Boolean.class);
        mins = index.list(INDEX_MIN_VALUES, byte[].class);
        maxes = index.list(INDEX_MAX_VALUES, byte[].class);
        nulls = index.list(INDEX_NULL_COUNTS, Long.class);
    }

    /** The most of the heap that {@link #read} takes. */
    public static long heapBytes(ChunkMetadata chunk) {
        return chunk.indexBytes() > MOST_BYTES ? 0 : (long) GROWTH * Math.max(0, chunk.indexBytes());
    }

    /** Null if the chunk has none. One that is damaged counts as none too, since the rows can be read without it. */
    public static @Nullable PageIndex read(DataFile file, ChunkMetadata chunk) {
        int length = chunk.indexBytes();
        if (heapBytes(chunk) == 0 || chunk.indexStart() <= 0 || chunk.indexStart() > file.size() - length) {
            return null;
        }
        byte[] bytes = new byte[length];
        file.read(chunk.indexStart(), bytes, 0, length);
        try {
            ThriftReader reader = new ThriftReader(bytes, 0, length);
            PageIndex index = new PageIndex(reader.read(ThriftField.Struct.INDEX));
            return reader.position() == length && index.isEven() ? index : null;
        } catch (SinterException damaged) {
            return null;
        }
    }

    private boolean isEven() {
        int pages = onlyNulls.size();
        return mins.size() == pages && maxes.size() == pages && (nulls.isEmpty() || nulls.size() == pages);
    }

    /** Those of a data page, counted from 0. Bounds on strings may have been cut short. */
    public Statistics of(int page) {
        if (page >= onlyNulls.size()) {
            return Statistics.NONE;
        }
        long count = nulls.isEmpty() ? -1 : nulls.get(page);
        return onlyNulls.get(page)
                ? new Statistics(null, null, false, null, null, count, -1, -1)
                : new Statistics(mins.get(page), maxes.get(page), false, null, null, count, -1, -1);
    }
}
