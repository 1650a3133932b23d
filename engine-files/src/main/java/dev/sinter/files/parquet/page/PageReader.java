package dev.sinter.files.parquet.page;

import static dev.sinter.files.parquet.metadata.ThriftField.DATA_DEFINITION_LEVEL_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_REPETITION_LEVEL_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_STATISTICS;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_COMPRESSED_PAGE_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_CRC;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_UNCOMPRESSED_PAGE_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_DEFINITION_LEVELS_BYTE_LENGTH;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_IS_COMPRESSED;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_REPETITION_LEVELS_BYTE_LENGTH;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_STATISTICS;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PageType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.Statistics;
import dev.sinter.files.parquet.metadata.ThriftField;
import dev.sinter.files.parquet.metadata.ThriftField.Struct;
import dev.sinter.files.parquet.metadata.ThriftReader;
import dev.sinter.files.parquet.metadata.ThriftStruct;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.RevocableMemory;
import java.util.zip.CRC32;

/**
 * Streams the pages of one column chunk after another through buffers that it reuses. {@link #next} reads a header, and
 * {@link #load} the page's bytes, which stay valid until the next header; a page that is not loaded costs nothing more.
 * Its failures name the cause alone: the caller adds the place with {@link Corruption#at}.
 */
public final class PageReader {
    /** The bytes that may be read past the end of any part of a page, so that decoders can load whole words. */
    public static final int PADDING = 64;

    private static final int MAX_PAGE_BYTES = Integer.MAX_VALUE - 1024;
    private static final int MAX_HEADER_BYTES = 16 << 20;
    private static final int MOST_READ_AHEAD = 128 << 10;
    private static final int LEAST_READ_AHEAD = 8 << 10;
    private static final int READ_AHEAD_OF_ALL_COLUMNS = 8 << 20;

    /** Whether the page is the chunk's dictionary, whose values are PLAIN. */
    public boolean isDictionary;

    /** The entries of a dictionary, or the levels of a data page: its values and NULLs together. */
    public int valueCount;

    public PageEncoding encoding = PageEncoding.PLAIN;

    /** After {@link #load}: the values lie here, from {@link #valuesStart} to {@link #valuesEnd}. */
    public byte[] data = new byte[PADDING];

    public int valuesStart;
    public int valuesEnd;

    /** After {@link #load}: both kinds of levels lie here, without a length in front. */
    public byte[] levels = data;

    public int repetitionStart;
    public int repetitionEnd;
    public int definitionStart;
    public int definitionEnd;

    /** Whether the levels are in the deprecated BIT_PACKED encoding, and not in runs. */
    public boolean repetitionPacked;

    public boolean definitionPacked;

    private final SchemaNode leaf;
    private final Footer footer;
    private final DataFile file;
    private final int readAhead;
    private final RevocableMemory memory;
    private final PageDecompressor decompressor = new PageDecompressor();
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private byte[] window = data;
    private byte[] inflated = new byte[PADDING];
    private long windowStart;
    private int windowLength;
    private long position;
    private long chunkEnd;
    private long valuesLeft;
    private boolean first;
    private boolean mayBePlain;
    private ThriftStruct header = ThriftStruct.EMPTY;
    private ThriftStruct detail = header;
    private boolean secondVersion;
    private int storedBytes;
    private int dataPages;
    private boolean hadEmptyPage;

    /** A reader whose buffers are counted in memory that the caller releases. */
    public PageReader(Footer footer, SchemaNode leaf, RevocableMemory memory) {
        this.footer = footer;
        file = footer.file();
        this.leaf = leaf;
        int share = READ_AHEAD_OF_ALL_COLUMNS / footer.leaves().size();
        readAhead = Math.max(LEAST_READ_AHEAD, Math.min(MOST_READ_AHEAD, share));
        this.memory = memory;
    }

    /** The bits that levels up to this one take. */
    public static int bitWidth(int level) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(level);
    }

    public void open(ChunkMetadata chunk) {
        chunk.requireReadable(leaf);
        codec = CompressionCodec.of(chunk.codec());
        valuesLeft = chunk.values();
        position = chunk.start();
        chunkEnd = valuesLeft > 0 ? footer.endOf(chunk) : position;
        first = true;
        dataPages = 0;
        hadEmptyPage = false;
        mayBePlain = chunk.mayBePlain();
    }

    /** Moves to the dictionary or to the next data page that has values. False when the chunk has no more. */
    public boolean next() {
        while (valuesLeft > 0) {
            readHeader();
            PageType type = PageType.of(header);
            if (type == null) {
                continue;
            }
            isDictionary = type == PageType.DICTIONARY;
            secondVersion = type == PageType.DATA_V2;
            detail = header.struct(type.details);
            valueCount = detail.size(type.valueCount, "a page's number of values");
            encoding = PageEncoding.of(detail.size(type.encoding, "a page's encoding"));
            if (isDictionary && (!first || (encoding != PageEncoding.PLAIN && !encoding.usesDictionary()))) {
                throw Corruption.of("a dictionary is not the chunk's first page, or is not PLAIN");
            }
            first = false;
            if (isDictionary) {
                return true;
            }
            if (encoding == PageEncoding.PLAIN && valueCount > 0 && !mayBePlain) {
                throw Corruption.of("a page is PLAIN, and the footer lists other encodings");
            }
            if (valueCount > valuesLeft) {
                throw Corruption.of("the pages hold more values than the footer counts");
            }
            valuesLeft -= valueCount;
            if (valueCount > 0) {
                dataPages++;
                return true;
            }
            hadEmptyPage = true;
        }
        return false;
    }

    /** The chunk's data pages so far, with the current one, and without any that have no values. */
    public int dataPages() {
        return dataPages;
    }

    /** Whether a data page of this chunk has been passed over for having no values. */
    public boolean hadEmptyPage() {
        return hadEmptyPage;
    }

    /** What the header of a data page says of its values. */
    public Statistics statistics() {
        return Statistics.of(detail.struct(secondVersion ? V2_STATISTICS : DATA_STATISTICS));
    }

    /** Reads the current page, checks its checksum if it has one, and decompresses it. */
    public void load() {
        int start = fetch(position - storedBytes, storedBytes, readAhead);
        if (header.has(PAGE_CRC)) {
            CRC32 checksum = new CRC32();
            checksum.update(window, start, storedBytes);
            if ((int) checksum.getValue() != (int) header.number(PAGE_CRC, 0)) {
                throw Corruption.of("a page does not match its CRC checksum");
            }
        }
        int size = (int) header.count(PAGE_UNCOMPRESSED_PAGE_SIZE, MAX_PAGE_BYTES, "a page's uncompressed size");
        if (secondVersion) {
            int most = Math.min(size, storedBytes);
            int repetitions = (int)
                    detail.count(V2_REPETITION_LEVELS_BYTE_LENGTH, most, "the length of a page's repetition levels");
            int both = repetitions
                    + (int) detail.count(
                            V2_DEFINITION_LEVELS_BYTE_LENGTH, most - repetitions, "the length of a page's levels");
            levels = window;
            repetitionStart = start;
            repetitionEnd = start + repetitions;
            definitionStart = repetitionEnd;
            definitionEnd = start + both;
            repetitionPacked = false;
            definitionPacked = false;
            inflate(
                    detail.flag(V2_IS_COMPRESSED, true) ? codec : CompressionCodec.UNCOMPRESSED,
                    start + both,
                    storedBytes - both,
                    size - both);
            return;
        }
        inflate(codec, start, storedBytes, size);
        if (!isDictionary) {
            levels = data;
            repetitionPacked = isPacked(DATA_REPETITION_LEVEL_ENCODING);
            repetitionStart = takeLevels(leaf.repetitionLevel(), repetitionPacked);
            repetitionEnd = valuesStart;
            definitionPacked = isPacked(DATA_DEFINITION_LEVEL_ENCODING);
            definitionStart = takeLevels(leaf.definitionLevel(), definitionPacked);
            definitionEnd = valuesStart;
        }
    }

    /**
     * Fails if values that have all been read end here, and the page goes on. Then the header has miscounted them,
     * or the schema their levels or their width, and they are not the ones that were written.
     */
    public void requireEnd(int end) {
        if (!Corruption.isPadding(data, end, valuesEnd)) {
            throw Corruption.of("a page has more values than its header counts");
        }
    }

    private boolean isPacked(ThriftField levelEncoding) {
        return detail.number(levelEncoding, 0) == PageEncoding.BIT_PACKED.code;
    }

    /** Moves the start of the values past one kind of levels, and returns where these start. */
    private int takeLevels(int most, boolean packed) {
        if (most == 0) {
            return valuesStart;
        }
        long length = 0;
        int start = valuesStart;
        if (packed) {
            length = ((long) valueCount * bitWidth(most) + 7) / 8;
        } else {
            for (int shift = 0; shift < Integer.SIZE; shift += 8) {
                length |= (data[start++] & 255L) << shift;
            }
        }
        if (length > valuesEnd - start) {
            throw Corruption.of("a page's levels are longer than the page");
        }
        valuesStart = start + (int) length;
        return start;
    }

    private void inflate(CompressionCodec used, int start, int length, int size) {
        if (used == CompressionCodec.UNCOMPRESSED && size != length) {
            throw Corruption.of("a page has " + length + " bytes, and its header gives " + size + " uncompressed");
        }
        // Writers store no bytes at all for the values of a page that holds only NULLs.
        if (used == CompressionCodec.UNCOMPRESSED || size == 0) {
            data = window;
            valuesStart = start;
            valuesEnd = used == CompressionCodec.UNCOMPRESSED ? start + length : start;
            return;
        }
        if (size > (long) length * used.expansion) {
            throw Corruption.of("a page of " + length + " bytes cannot decompress to " + size);
        }
        inflated = room(inflated, size, memory);
        memory.grow(decompressor.growthFor(used, Math.max(length, size)));
        decompressor.decompress(used, window, start, length, inflated, size);
        data = inflated;
        valuesStart = 0;
        valuesEnd = size;
    }

    /** A header does not give its length, so one that is longer than usual is read again with more bytes. */
    private void readHeader() {
        long left = chunkEnd - position;
        if (left == 0) {
            throw Corruption.of("the pages hold fewer values than the footer counts");
        }
        for (int wanted = 256; ; wanted *= 16) {
            int length = (int) Math.min(wanted, left);
            // After a long page another is likely, which may never be loaded.
            int start = fetch(position, length, storedBytes > 2 * LEAST_READ_AHEAD ? length : readAhead);
            ThriftReader reader = new ThriftReader(window, start, start + length);
            try {
                header = reader.read(Struct.PAGE);
            } catch (SinterException e) {
                if (reader.isExhausted() && length < left && wanted < MAX_HEADER_BYTES) {
                    continue;
                }
                throw Corruption.of("the page header at byte " + position + " is corrupt: " + e.reason());
            }
            position += reader.position() - start;
            storedBytes = (int) header.count(
                    PAGE_COMPRESSED_PAGE_SIZE, Math.min(MAX_PAGE_BYTES, chunkEnd - position), "a page's size");
            position += storedBytes;
            return;
        }
    }

    /** Brings a range of the file into the window, reading at least so many bytes if it has to read, and returns where it starts there. */
    private int fetch(long from, int length, int least) {
        long offset = from - windowStart;
        if (offset >= 0 && offset + length <= windowLength) {
            return (int) offset;
        }
        // A little more than a long page brings the next header along.
        long ahead = Math.min(Math.max(least, length + 256L), chunkEnd + 256 - from);
        int size = (int) Math.min(Math.max(length, ahead), file.size() - from);
        int kept = offset >= 0 && offset < windowLength ? windowLength - (int) offset : 0;
        byte[] old = window;
        window = room(window, size, memory);
        if (kept > 0) {
            System.arraycopy(old, (int) offset, window, 0, kept);
        }
        windowLength = 0;
        file.read(from + kept, window, kept, size - kept);
        windowStart = from;
        windowLength = size;
        return 0;
    }

    /** A buffer for so many bytes and their padding: this one, or a new one that is counted at its size in the heap. */
    public static byte[] room(byte[] buffer, int size, RevocableMemory memory) {
        if (buffer.length - PADDING >= size) {
            return buffer;
        }
        // The next page may be a little longer. A large array has that room in its last region, at no cost.
        long needed = (long) size + PADDING;
        long whole = HeapSizes.capacity(needed);
        long roomy = needed + size / 8;
        long length =
                Math.min(MAX_PAGE_BYTES + 512L, whole == needed && HeapSizes.capacity(roomy) == roomy ? roomy : whole);
        memory.grow(HeapSizes.ofArray(length) - HeapSizes.ofArray(buffer.length));
        return new byte[(int) length];
    }
}
