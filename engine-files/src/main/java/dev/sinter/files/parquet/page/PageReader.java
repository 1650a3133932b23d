package dev.sinter.files.parquet.page;

import dev.sinter.SinterException;
import dev.sinter.context.MemoryBudget;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Encoding;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.ThriftReader;
import dev.sinter.files.parquet.metadata.ThriftStruct;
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
    private static final int READ_AHEAD = 128 << 10;
    private static final int DATA_PAGE = 0;
    private static final int DICTIONARY_PAGE = 2;
    private static final int DATA_PAGE_V2 = 3;

    /** Whether the page is the chunk's dictionary, whose values are PLAIN. */
    public boolean isDictionary;

    /** The entries of a dictionary, or the levels of a data page: its values and NULLs together. */
    public int valueCount;

    public Encoding encoding = Encoding.PLAIN;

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
    private final DataFile file;
    private final MemoryBudget.Reservation memory;
    private final PageDecompressor decompressor = new PageDecompressor();
    private Codec codec = Codec.UNCOMPRESSED;
    private byte[] window = data;
    private byte[] inflated = new byte[PADDING];
    private long windowStart;
    private int windowLength;
    private long position;
    private long chunkEnd;
    private long valuesLeft;
    private boolean first;
    private ThriftStruct header = new ThriftStruct();
    private ThriftStruct detail = header;
    private boolean secondVersion;
    private int storedBytes;

    /** A reader whose buffers are added to a reservation, which the caller releases. */
    public PageReader(DataFile file, SchemaNode leaf, MemoryBudget.Reservation memory) {
        this.file = file;
        this.leaf = leaf;
        this.memory = memory;
    }

    /** The bits that levels up to this one take. */
    public static int bitWidth(int level) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(level);
    }

    public void open(ChunkMetadata chunk) {
        chunk.requireReadable(leaf);
        codec = Codec.of(chunk.codec());
        valuesLeft = chunk.values();
        position = chunk.start();
        if (valuesLeft > 0 && (position < Integer.BYTES || position >= file.size())) {
            throw Corruption.of("the chunk starts at byte " + position + ", which is outside the file's data");
        }
        chunkEnd = position + Math.min(chunk.compressedBytes(), file.size() - position);
        first = true;
    }

    /** Moves to the dictionary or to the next data page that has values. False when the chunk has no more. */
    public boolean next() {
        while (valuesLeft > 0) {
            readHeader();
            int type = header.size(1, "a page's type");
            if (type != DATA_PAGE && type != DATA_PAGE_V2 && type != DICTIONARY_PAGE) {
                continue;
            }
            isDictionary = type == DICTIONARY_PAGE;
            secondVersion = type == DATA_PAGE_V2;
            detail = header.struct(isDictionary ? 7 : secondVersion ? 8 : 5);
            valueCount = detail.size(1, "a page's number of values");
            encoding = Encoding.of(detail.size(secondVersion ? 4 : 2, "a page's encoding"));
            if (isDictionary && (!first || (encoding != Encoding.PLAIN && !encoding.usesDictionary()))) {
                throw Corruption.of("a dictionary is not the chunk's first page, or is not PLAIN");
            }
            first = false;
            if (isDictionary) {
                return true;
            }
            if (valueCount > valuesLeft) {
                throw Corruption.of("the pages hold more values than the footer counts");
            }
            valuesLeft -= valueCount;
            if (valueCount > 0) {
                return true;
            }
        }
        return false;
    }

    /** Reads the current page, checks its checksum if it has one, and decompresses it. */
    public void load() {
        int start = fetch(position - storedBytes, storedBytes);
        if (header.has(4)) {
            CRC32 checksum = new CRC32();
            checksum.update(window, start, storedBytes);
            if ((int) checksum.getValue() != (int) header.number(4, 0)) {
                throw Corruption.of("a page does not match its CRC checksum");
            }
        }
        int size = (int) header.count(2, MAX_PAGE_BYTES, "a page's uncompressed size");
        if (secondVersion) {
            int most = Math.min(size, storedBytes);
            int repetitions = (int) detail.count(6, most, "the length of a page's repetition levels");
            int both = repetitions + (int) detail.count(5, most - repetitions, "the length of a page's levels");
            levels = window;
            repetitionStart = start;
            repetitionEnd = start + repetitions;
            definitionStart = repetitionEnd;
            definitionEnd = start + both;
            repetitionPacked = false;
            definitionPacked = false;
            inflate(detail.flag(7, true) ? codec : Codec.UNCOMPRESSED, start + both, storedBytes - both, size - both);
            return;
        }
        inflate(codec, start, storedBytes, size);
        if (!isDictionary) {
            levels = data;
            repetitionPacked = detail.number(4, 0) == Encoding.BIT_PACKED.code;
            repetitionStart = takeLevels(leaf.repetitionLevel(), repetitionPacked);
            repetitionEnd = valuesStart;
            definitionPacked = detail.number(3, 0) == Encoding.BIT_PACKED.code;
            definitionStart = takeLevels(leaf.definitionLevel(), definitionPacked);
            definitionEnd = valuesStart;
        }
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

    private void inflate(Codec used, int start, int length, int size) {
        // Writers store no bytes at all for the values of a page that holds only NULLs.
        if (used == Codec.UNCOMPRESSED || size == 0) {
            data = window;
            valuesStart = start;
            valuesEnd = used == Codec.UNCOMPRESSED ? start + length : start;
            return;
        }
        if (size > (long) length * used.expansion) {
            throw Corruption.of("a page of " + length + " bytes cannot decompress to " + size);
        }
        inflated = room(inflated, size);
        decompressor.decompress(used, window, start, length, inflated, size);
        data = inflated;
        valuesStart = 0;
        valuesEnd = size;
    }

    /** A header does not give its length, so one that is longer than usual is read again with more bytes. */
    private void readHeader() {
        long left = file.size() - position;
        for (int wanted = 256; ; wanted *= 16) {
            int length = (int) Math.min(wanted, left);
            int start = fetch(position, length);
            ThriftReader reader = new ThriftReader(window, start, start + length);
            try {
                header = reader.read();
            } catch (SinterException e) {
                if (reader.isExhausted() && length < left && wanted < MAX_HEADER_BYTES) {
                    continue;
                }
                throw Corruption.of("the page header at byte " + position + " is corrupt: " + e.reason());
            }
            position += reader.position() - start;
            storedBytes = (int) header.count(3, Math.min(MAX_PAGE_BYTES, file.size() - position), "a page's size");
            position += storedBytes;
            return;
        }
    }

    /** Brings a range of the file into the window, and returns where it starts there. */
    private int fetch(long from, int length) {
        long offset = from - windowStart;
        if (offset >= 0 && offset + length <= windowLength) {
            return (int) offset;
        }
        // A little more than a long page brings the next header along.
        long ahead = Math.min(Math.max(READ_AHEAD, length + 256L), chunkEnd + 256 - from);
        int size = (int) Math.min(Math.max(length, ahead), file.size() - from);
        int kept = offset >= 0 && offset < windowLength ? windowLength - (int) offset : 0;
        byte[] old = window;
        window = room(window, size);
        if (kept > 0) {
            System.arraycopy(old, (int) offset, window, 0, kept);
        }
        windowLength = 0;
        file.read(from + kept, window, kept, size - kept);
        windowStart = from;
        windowLength = size;
        return 0;
    }

    private byte[] room(byte[] buffer, int size) {
        if (buffer.length - PADDING >= size) {
            return buffer;
        }
        int length = (int) Math.min(size + Math.min(size / 8L, 1 << 20), MAX_PAGE_BYTES + 256L) + PADDING;
        memory.grow(length - buffer.length);
        return new byte[length];
    }
}
