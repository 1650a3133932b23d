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

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PageType;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.memory.HeapSizes;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the pages of one leaf in one row group. Values go through a dictionary until that is full or proves to save
 * nothing, and are plain from then on.
 */
final class ChunkWriter {
    /** After so many values, nearly all different, the rest are not worth hashing. */
    private static final int TRIAL_VALUES = 16_384;

    /** What the objects of an empty chunk take. */
    private static final int OBJECT_BYTES = 640;

    private final Leaf leaf;
    private final WriteOptions options;
    private final PageWriter pageWriter;
    private final ValueEncoder values;
    private final RunEncoder definitions;
    private final RunEncoder repetitions;
    private final Pages dictionaryPage = new Pages();
    private final Pages dataPages = new Pages();
    private @Nullable ChunkDictionary dictionary;
    private int[] indexes = {};
    private int indexCount;
    private int pageEntries;
    private int indexedPages;
    private int plainPages;
    private long entries;
    private long nullCount;
    private long distinctCount = -1;

    ChunkWriter(Leaf leaf, WriteOptions options, PageWriter pageWriter) {
        this.leaf = leaf;
        this.options = options;
        this.pageWriter = pageWriter;
        values = leaf.newEncoder();
        definitions = new RunEncoder(leaf.definition());
        repetitions = new RunEncoder(leaf.repetition());
        dictionary = options.dictionaries() && leaf.type() != AtomicType.BOOLEAN ? new ChunkDictionary() : null;
    }

    /** Adds the entries of whole rows, as {@link Shredder} describes them. It overwrites {@code rows}. */
    void write(ColumnVector vector, int[] rows, int[] levels, int count) {
        int present = 0;
        int full = leaf.definition();
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            definitions.add(row < 0 ? ~row : full, 1);
            if (row >= 0) {
                rows[present++] = row;
            }
        }
        if (leaf.repetition() > 0) {
            for (int i = 0; i < count; i++) {
                repetitions.add(levels[i], 1);
            }
        }
        entries += count;
        pageEntries += count;
        nullCount += count - present;
        if (dictionary == null) {
            values.addPlain(vector, rows, present);
        } else {
            addIndexed(dictionary, vector, rows, present);
        }
        long pageBytes = 4L * indexCount + values.plain.size + definitions.size() + repetitions.size();
        // Long runs take no space, so entries are counted too.
        if (pageBytes >= options.pageBytes() || pageEntries >= options.pageBytes()) {
            endPage();
        }
    }

    long retainedBytes() {
        return OBJECT_BYTES
                + dataPages.retainedBytes()
                + dictionaryPage.retainedBytes()
                + values.retainedBytes()
                + HeapSizes.ofArray(4L * indexes.length)
                + definitions.retainedBytes()
                + repetitions.retainedBytes()
                + (dictionary == null ? 0 : dictionary.retainedBytes());
    }

    /** Ends the open page, which takes far less memory once it is packed and compressed. */
    void shrink() {
        endPage();
        values.plain.trim();
        indexes = new int[0];
    }

    /** Writes the chunk, which starts at {@code offset} in the file, and describes it for the footer. */
    ThriftWriter finish(OutputStream out, long offset) throws IOException {
        endPage();
        if (dictionary != null) {
            // A dictionary tells the two zeros apart, which compare as equal.
            distinctCount = leaf.type().isFloating() ? -1 : dictionary.size();
            closeDictionary(dictionary);
        }
        dictionaryPage.writeTo(out);
        dataPages.writeTo(out);
        return new ThriftWriter().number(CHUNK_FILE_OFFSET, 0).struct(CHUNK_META_DATA, describe(offset));
    }

    long storedBytes() {
        return dictionaryPage.storedBytes() + dataPages.storedBytes();
    }

    long uncompressedBytes() {
        return dictionaryPage.uncompressedBytes() + dataPages.uncompressedBytes();
    }

    private void addIndexed(ChunkDictionary open, ColumnVector vector, int[] rows, int count) {
        if (count > indexes.length - indexCount) {
            indexes = Arrays.copyOf(indexes, ColumnVector.grown(indexes.length, (long) indexCount + count));
        }
        values.addIndexed(vector, rows, count, open, indexes, indexCount);
        indexCount += count;
        if (indexedPages == 0 && indexCount >= TRIAL_VALUES && open.size() > indexCount - indexCount / 20) {
            abandon(open);
        } else if (open.page.size > options.dictionaryBytes()) {
            endPage();
            if (dictionary != null) {
                closeDictionary(open);
            }
        }
    }

    /** Turns the first page plain, so that the chunk has no dictionary. */
    private void abandon(ChunkDictionary open) {
        open.expand(indexes, indexCount, values.plain);
        indexCount = 0;
        closeDictionary(open);
    }

    private void closeDictionary(ChunkDictionary open) {
        if (indexedPages > 0) {
            pageWriter.writeDictionary(open, dictionaryPage);
        }
        dictionary = null;
        indexes = new int[0];
    }

    private void endPage() {
        if (pageEntries == 0) {
            return;
        }
        if (dictionary != null && indexedPages == 0 && !dictionary.savesSpace(indexes, indexCount)) {
            abandon(dictionary);
        }
        Bytes body = pageWriter.body;
        if (leaf.repetition() > 0) {
            repetitions.drainTo(body, true);
        }
        definitions.drainTo(body, true);
        if (dictionary == null) {
            values.drainTo(body);
            pageWriter.writeData(pageEntries, PageEncoding.PLAIN, dataPages);
            plainPages++;
        } else {
            drainIndexes(dictionary.size() - 1, body);
            pageWriter.writeData(pageEntries, PageEncoding.RLE_DICTIONARY, dataPages);
            indexedPages++;
        }
        pageEntries = 0;
    }

    private void drainIndexes(int greatest, Bytes body) {
        RunEncoder runs = new RunEncoder(greatest);
        for (int i = 0; i < indexCount; i++) {
            runs.add(indexes[i], 1);
        }
        indexCount = 0;
        body.putByte(RunEncoder.widthOf(greatest));
        runs.drainTo(body, false);
    }

    private ThriftWriter describe(long offset) {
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
        ThriftWriter chunk = new ThriftWriter()
                .number(COLUMN_TYPE, leaf.physicalType().code)
                .numbers(COLUMN_ENCODINGS, encodings)
                .texts(COLUMN_PATH_IN_SCHEMA, leaf.path())
                .number(COLUMN_CODEC, options.codec().code)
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
        ChunkBounds bounds = values.bounds();
        if (bounds != null) {
            statistics
                    .bytes(STATISTICS_MAX_VALUE, bounds.max())
                    .bytes(STATISTICS_MIN_VALUE, bounds.min())
                    .flag(STATISTICS_IS_MAX_VALUE_EXACT, bounds.maxExact())
                    .flag(STATISTICS_IS_MIN_VALUE_EXACT, bounds.minExact());
        }
        return values.nanCount() < 0 ? statistics : statistics.number(STATISTICS_NAN_COUNT, values.nanCount());
    }

    private static ThriftWriter pageCount(PageType type, PageEncoding encoding, int count) {
        return new ThriftWriter()
                .number(TALLY_PAGE_TYPE, type.code)
                .number(TALLY_ENCODING, encoding.code)
                .number(TALLY_COUNT, count);
    }
}
