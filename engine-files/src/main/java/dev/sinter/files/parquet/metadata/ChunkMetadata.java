package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_COLUMN_INDEX_LENGTH;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_COLUMN_INDEX_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_CRYPTO_METADATA;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_ENCRYPTED_COLUMN_METADATA;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_FILE_PATH;
import static dev.sinter.files.parquet.metadata.ThriftField.CHUNK_META_DATA;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_BLOOM_FILTER_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_CODEC;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_DATA_PAGE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_DICTIONARY_PAGE_OFFSET;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_ENCODINGS;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_PATH_IN_SCHEMA;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_STATISTICS;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TOTAL_COMPRESSED_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TOTAL_UNCOMPRESSED_SIZE;
import static dev.sinter.files.parquet.metadata.ThriftField.COLUMN_TYPE;

import dev.sinter.SinterException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One leaf's values in one row group. A footer may have a hundred thousand, so this keeps only what a reader needs.
 *
 * @param unsupported words for why the chunk cannot be read, which fails only a query that reads it; or null
 * @param pathLength the names in the chunk's own copy of its column's path
 * @param pathHash the {@link #hashOf} of that path
 * @param type the number of the physical type
 * @param codec the number of the codec
 * @param encodings a bit for each encoding, by its number
 * @param values the number of levels: of values, NULLs and empty lists together
 * @param start where the first page starts
 * @param dictionaryBytes the bytes from there to the first data page
 * @param compressedBytes the bytes in the file. Old writers count too few, so this is no more than a hint
 * @param indexStart where the statistics of its pages start, or 0
 * @param bloomStart where its Bloom filter starts, or 0
 */
public record ChunkMetadata(
        @Nullable String unsupported,
        int pathLength,
        int pathHash,
        int type,
        int codec,
        int encodings,
        long values,
        long start,
        long dictionaryBytes,
        long compressedBytes,
        long uncompressedBytes,
        Statistics statistics,
        long indexStart,
        int indexBytes,
        long bloomStart) {
    /** From the footer's ColumnChunk. */
    public static ChunkMetadata of(ThriftStruct chunk) {
        if (chunk.has(CHUNK_CRYPTO_METADATA) || chunk.has(CHUNK_ENCRYPTED_COLUMN_METADATA)) {
            return unreadable("encrypted Parquet columns");
        }
        if (!chunk.text(CHUNK_FILE_PATH).isEmpty()) {
            return unreadable("Parquet column chunks that lie in another file");
        }
        if (!chunk.has(CHUNK_META_DATA)) {
            throw Corruption.of(CHUNK_META_DATA.describe() + " is missing");
        }
        ThriftStruct column = chunk.struct(CHUNK_META_DATA);
        List<byte[]> names = column.list(COLUMN_PATH_IN_SCHEMA, byte[].class);
        StringJoiner path = new StringJoiner(".");
        for (byte[] name : names) {
            path.add(new String(name, StandardCharsets.UTF_8));
        }
        int encodings = 0;
        for (long encoding : column.list(COLUMN_ENCODINGS, Long.class)) {
            encodings |= 1 << (int) Math.min(Integer.SIZE - 1, encoding);
        }
        // Some writers say 0 for a page that is not there, or point past a dictionary.
        long data = column.number(COLUMN_DATA_PAGE_OFFSET, 0);
        long dictionary = column.number(COLUMN_DICTIONARY_PAGE_OFFSET, 0);
        long start = dictionary > 0 && (dictionary < data || data <= 0) ? dictionary : data;
        return new ChunkMetadata(
                null,
                names.size(),
                hashOf(path.toString()),
                (int) column.number(COLUMN_TYPE, -1),
                (int) column.number(COLUMN_CODEC, -1),
                encodings,
                column.count(COLUMN_NUM_VALUES, Long.MAX_VALUE, "a chunk's number of values"),
                start,
                data - start,
                Math.max(0, column.number(COLUMN_TOTAL_COMPRESSED_SIZE, 0)),
                Math.max(0, column.number(COLUMN_TOTAL_UNCOMPRESSED_SIZE, 0)),
                Statistics.of(column.struct(COLUMN_STATISTICS)),
                chunk.number(CHUNK_COLUMN_INDEX_OFFSET, 0),
                (int) chunk.number(CHUNK_COLUMN_INDEX_LENGTH, 0),
                column.number(COLUMN_BLOOM_FILTER_OFFSET, 0));
    }

    private static ChunkMetadata unreadable(String what) {
        return new ChunkMetadata(what, 0, 0, -1, -1, 0, 0, 0, 0, 0, 0, Statistics.NONE, 0, 0, 0);
    }

    /** Names are matched in any case, so their case is no difference here either. */
    static int hashOf(String path) {
        return path.toLowerCase(Locale.ROOT).hashCode();
    }

    /** Whether a data page may be PLAIN. Some writers list only that, or only a dictionary, whatever their pages use. */
    public boolean mayBePlain() {
        int usual = 1 << PageEncoding.PLAIN.code
                | 1 << PageEncoding.PLAIN_DICTIONARY.code
                | 1 << PageEncoding.RLE_DICTIONARY.code;
        return (encodings & usual) != 0 || encodings < 1 << PageEncoding.DELTA_BINARY_PACKED.code;
    }

    /** Fails unless the chunk lies unencrypted in this file, and is of the leaf's type. */
    public void requireReadable(SchemaNode leaf) {
        if (unsupported != null) {
            throw SinterException.unsupported(unsupported);
        }
        if (type != leaf.physical().code) {
            throw Corruption.of("the chunk is not of the type " + leaf.physical() + " that the schema gives");
        }
        if (leaf.definitionLevel() == 0 && statistics.nulls() > 0) {
            throw Corruption.of("the chunk counts NULLs, and the schema allows none");
        }
    }
}
