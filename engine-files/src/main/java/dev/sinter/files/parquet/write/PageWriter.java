package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.DATA_DEFINITION_LEVEL_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_REPETITION_LEVEL_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DICTIONARY_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DICTIONARY_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_COMPRESSED_PAGE_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_CRC;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_UNCOMPRESSED_PAGE_SIZE;

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PageType;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.files.parquet.page.CompressionCodec;
import dev.sinter.files.parquet.page.PageCompressor;
import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Compresses pages and gives them headers with checksums. The columns of a file share one, and so its buffers. */
final class PageWriter {
    /** Where a data page is put together. */
    final Bytes body = new Bytes();

    final DeltaEncoder differences = new DeltaEncoder();
    /** Where levels wait to be packed. */
    final Longs numbers = new Longs(0);

    /** The width of the values in {@link #body} if they come again only whole, and otherwise 1. */
    int unit = 1;

    private int[] rows = {};
    private final PageCompressor compressor;
    private final CRC32 checksum = new CRC32();

    PageWriter(CompressionCodec codec) {
        compressor = new PageCompressor(codec);
    }

    long retainedBytes() {
        return body.retainedBytes()
                + numbers.retainedBytes()
                + HeapSizes.ofArray(4L * rows.length)
                + compressor.retainedBytes();
    }

    /** An array for so many rows, for use within one call. */
    int[] rows(int count) {
        if (rows.length < count) {
            rows = new int[ColumnVector.grown(rows.length, count)];
        }
        return rows;
    }

    /** Takes off the end of {@link #body}, and says how long that would have been when compressed. */
    int takeBack(int start) {
        int length = compressor.compress(body.data, start, body.size - start);
        body.size = start;
        return length;
    }

    /** Takes off the end of {@link #body}, and says whether it shrinks about as well if only whole words are sought again. */
    boolean repeatsOnlyWords(int start) {
        int length = body.size - start;
        body.size = start;
        if (!compressor.takesUnits()) {
            return false;
        }
        int whole = compressor.compress(body.data, start, length, Long.BYTES);
        return whole - whole / 32 <= compressor.compress(body.data, start, length);
    }

    /** Makes a page of {@link #body}, and empties that. */
    void writeData(int entries, PageEncoding encoding, Pages target) {
        ThriftWriter details = new ThriftWriter()
                .number(DATA_NUM_VALUES, entries)
                .number(DATA_ENCODING, encoding.code)
                .number(DATA_DEFINITION_LEVEL_ENCODING, PageEncoding.RLE.code)
                .number(DATA_REPETITION_LEVEL_ENCODING, PageEncoding.RLE.code);
        write(PageType.DATA, body, details, target);
        body.size = 0;
    }

    void writeDictionary(ChunkDictionary dictionary, Pages target) {
        ThriftWriter details = new ThriftWriter()
                .number(DICTIONARY_NUM_VALUES, dictionary.size())
                .number(DICTIONARY_ENCODING, PageEncoding.PLAIN.code);
        write(PageType.DICTIONARY, dictionary.page, details, target);
    }

    private void write(PageType type, Bytes page, ThriftWriter details, Pages target) {
        int length = compressor.compress(page.data, 0, page.size, unit);
        unit = 1;
        byte[] stored = Arrays.copyOf(compressor.output(), length);
        checksum.reset();
        checksum.update(stored);
        int signedChecksum = (int) checksum.getValue();
        ThriftWriter header = new ThriftWriter()
                .number(PAGE_TYPE, type.code)
                .number(PAGE_UNCOMPRESSED_PAGE_SIZE, page.size)
                .number(PAGE_COMPRESSED_PAGE_SIZE, length)
                .number(PAGE_CRC, signedChecksum)
                .struct(type.details, details);
        target.add(header.toBytes(), stored, page.size);
    }
}
