package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_FILE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_META_DATA;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_CODEC;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_DATA_PAGE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_DICTIONARY_PAGE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_ENCODINGS;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_ENCODING_STATS;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_PATH_IN_SCHEMA;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_STATISTICS;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TOTAL_COMPRESSED_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TOTAL_UNCOMPRESSED_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_DISTINCT_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_IS_MAX_VALUE_EXACT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_IS_MIN_VALUE_EXACT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MAX_VALUE;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MIN_VALUE;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_NAN_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_NULL_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.TALLY_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.TALLY_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.TALLY_PAGE_TYPE;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PageType;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.files.parquet.page.CompressionCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The finished pages of one leaf in one row group, and what the footer says of them. They may go anywhere in a file. */
final class EncodedChunk {
    final Pages dictionaryPage = new Pages();
    final Pages dataPages = new Pages();

    long entries;
    long nullCount;
    /** Negative where it is not known. */
    long distinctCount = -1;
    /** Negative for a type that has no NaN. */
    long nanCount = -1;

    @Nullable
    ChunkBounds bounds;

    private final Leaf leaf;
    private final CompressionCodec codec;
    private int indexedPages;
    private int plainPages;
    private int packedPages;

    EncodedChunk(Leaf leaf, CompressionCodec codec) {
        this.leaf = leaf;
        this.codec = codec;
    }

    void countDataPage(PageEncoding encoding) {
        indexedPages += encoding == PageEncoding.RLE_DICTIONARY ? 1 : 0;
        plainPages += encoding == PageEncoding.PLAIN ? 1 : 0;
        packedPages += encoding == PageEncoding.DELTA_BINARY_PACKED ? 1 : 0;
    }

    long retainedBytes() {
        return dictionaryPage.retainedBytes() + dataPages.retainedBytes();
    }

    long storedBytes() {
        return dictionaryPage.storedBytes() + dataPages.storedBytes();
    }

    long uncompressedBytes() {
        return dictionaryPage.uncompressedBytes() + dataPages.uncompressedBytes();
    }

    /** Gives the pages away. The chunk can still be described. */
    void moveTo(BlockOutput out) {
        dictionaryPage.moveTo(out);
        dataPages.moveTo(out);
    }

    /** The footer's entry for the chunk, which starts at {@code offset} in the file. */
    ThriftWriter describe(long offset) {
        return new ThriftWriter().number(CHUNK_FILE_OFFSET, 0).struct(CHUNK_META_DATA, metadata(offset));
    }

    private ThriftWriter metadata(long offset) {
        List<Integer> encodings = new ArrayList<>(List.of(PageEncoding.PLAIN.code, PageEncoding.RLE.code));
        // The count of pages of each encoding tells a reader whether the dictionary holds every value.
        List<ThriftWriter> pageCounts = new ArrayList<>();
        if (indexedPages > 0) {
            encodings.add(PageEncoding.RLE_DICTIONARY.code);
            pageCounts.add(pageCount(PageType.DICTIONARY, PageEncoding.PLAIN, 1));
            pageCounts.add(pageCount(PageType.DATA, PageEncoding.RLE_DICTIONARY, indexedPages));
        }
        if (plainPages > 0) {
            pageCounts.add(pageCount(PageType.DATA, PageEncoding.PLAIN, plainPages));
        }
        if (packedPages > 0) {
            encodings.add(PageEncoding.DELTA_BINARY_PACKED.code);
            pageCounts.add(pageCount(PageType.DATA, PageEncoding.DELTA_BINARY_PACKED, packedPages));
        }
        ThriftWriter chunk = new ThriftWriter()
                .number(COLUMN_TYPE, leaf.physicalType().code)
                .numbers(COLUMN_ENCODINGS, encodings)
                .texts(COLUMN_PATH_IN_SCHEMA, leaf.path())
                .number(COLUMN_CODEC, codec.code)
                .number(COLUMN_NUM_VALUES, entries)
                .number(COLUMN_TOTAL_UNCOMPRESSED_SIZE, uncompressedBytes())
                .number(COLUMN_TOTAL_COMPRESSED_SIZE, storedBytes())
                .number(COLUMN_DATA_PAGE_OFFSET, offset + dictionaryPage.storedBytes());
        if (indexedPages > 0) {
            chunk.number(COLUMN_DICTIONARY_PAGE_OFFSET, offset);
        }
        return chunk.struct(COLUMN_STATISTICS, statistics()).structs(COLUMN_ENCODING_STATS, pageCounts);
    }

    private ThriftWriter statistics() {
        ThriftWriter statistics = new ThriftWriter().number(STATISTICS_NULL_COUNT, nullCount);
        if (distinctCount >= 0) {
            statistics.number(STATISTICS_DISTINCT_COUNT, distinctCount);
        }
        if (bounds != null) {
            statistics
                    .bytes(STATISTICS_MAX_VALUE, bounds.max())
                    .bytes(STATISTICS_MIN_VALUE, bounds.min())
                    .flag(STATISTICS_IS_MAX_VALUE_EXACT, bounds.maxExact())
                    .flag(STATISTICS_IS_MIN_VALUE_EXACT, bounds.minExact());
        }
        return nanCount < 0 ? statistics : statistics.number(STATISTICS_NAN_COUNT, nanCount);
    }

    private static ThriftWriter pageCount(PageType type, PageEncoding encoding, int count) {
        return new ThriftWriter()
                .number(TALLY_PAGE_TYPE, type.code)
                .number(TALLY_ENCODING, encoding.code)
                .number(TALLY_COUNT, count);
    }
}
