package dev.sinter.files.parquet.metadata;

import dev.sinter.SinterException;

/**
 * One leaf's values in one row group. It is checked as it is asked, so that a bad chunk fails only a query that reads it.
 *
 * @param chunk the footer's ColumnChunk
 */
public record ChunkMetadata(ThriftStruct chunk) {
    /** The format's ColumnMetaData. */
    public ThriftStruct details() {
        return chunk.struct(3);
    }

    /** The format's Statistics, which has no fields if the writer left it out. */
    public ThriftStruct statistics() {
        return details().struct(12);
    }

    /** The number of the codec. */
    public int codec() {
        return details().size(4, "the chunk's codec");
    }

    /** The number of levels: of values, NULLs and empty lists together. */
    public long values() {
        return details().count(5, Long.MAX_VALUE, "the chunk's number of values");
    }

    /** Where the first page starts. Some writers say 0 for a page that is not there, or point past a dictionary. */
    public long start() {
        long data = details().number(9, 0);
        long dictionary = details().number(11, 0);
        return dictionary > 0 && (dictionary < data || data <= 0) ? dictionary : data;
    }

    /** The bytes in the file. Old writers count too few, so this is no more than a hint. */
    public long compressedBytes() {
        return Math.max(0, details().number(7, 0));
    }

    public long uncompressedBytes() {
        return Math.max(0, details().number(6, 0));
    }

    /** Fails unless the chunk lies unencrypted in this file, and is of the leaf's type. */
    public void requireReadable(SchemaNode leaf) {
        if (chunk.has(8) || chunk.has(9)) {
            throw SinterException.unsupported("encrypted Parquet columns");
        }
        if (!chunk.text(1).isEmpty()) {
            throw SinterException.unsupported("Parquet column chunks that lie in another file");
        }
        if (details().number(1, -1) != leaf.physical().code) {
            throw Corruption.of("the chunk is not of the type " + leaf.physical() + " that the schema gives");
        }
    }
}
