package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.Encoding;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.files.parquet.page.Codec;
import dev.sinter.files.parquet.page.PageCompressor;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Compresses pages and gives them headers with checksums. The columns of a file share one, and so its buffers. */
final class PageWriter {
    static final int DATA_PAGE = 0;
    static final int DICTIONARY_PAGE = 2;

    /** Where a data page is put together. */
    final Bytes body = new Bytes();

    private final PageCompressor compressor;
    private final CRC32 checksum = new CRC32();

    PageWriter(Codec codec) {
        compressor = new PageCompressor(codec);
    }

    /** Makes a page of {@link #body}, and empties that. */
    void writeData(int entries, Encoding encoding, Pages target) {
        ThriftWriter details = new ThriftWriter().i32(1, entries).i32(2, encoding.code);
        write(DATA_PAGE, body, 5, details.i32(3, Encoding.RLE.code).i32(4, Encoding.RLE.code), target);
        body.size = 0;
    }

    void writeDictionary(Dictionary dictionary, Pages target) {
        ThriftWriter details = new ThriftWriter().i32(1, dictionary.size()).i32(2, Encoding.PLAIN.code);
        write(DICTIONARY_PAGE, dictionary.page, 7, details, target);
    }

    private void write(int kind, Bytes page, int detailsField, ThriftWriter details, Pages target) {
        int length = compressor.compress(page.data, 0, page.size);
        byte[] stored = Arrays.copyOf(compressor.output(), length);
        checksum.reset();
        checksum.update(stored);
        ThriftWriter header = new ThriftWriter().i32(1, kind).i32(2, page.size).i32(3, length);
        header.i32(4, (int) checksum.getValue()).struct(detailsField, details);
        target.add(header.toBytes(), stored, page.size);
    }
}
