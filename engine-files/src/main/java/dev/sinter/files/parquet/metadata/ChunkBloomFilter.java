package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.BLOOM_ALGORITHM;
import static dev.sinter.files.parquet.metadata.ThriftField.BLOOM_COMPRESSION;
import static dev.sinter.files.parquet.metadata.ThriftField.BLOOM_HASH;
import static dev.sinter.files.parquet.metadata.ThriftField.BLOOM_NUM_BYTES;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.function.hash.XxHash64;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's Bloom filter, which is left in the file. The upper half of a value's hash picks a block of eight words, and the
 * lower half, times a factor for each word, one bit in each. So a look-up reads 32 bytes.
 */
public final class ChunkBloomFilter {
    private static final int BLOCK_BYTES = 32;
    private static final int MOST_HEADER_BYTES = 64;

    /** The format's factors. */
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    private final DataFile file;
    private final long start;
    private final long blocks;

    private ChunkBloomFilter(DataFile file, long start, long blocks) {
        this.file = file;
        this.start = start;
        this.blocks = blocks;
    }

    /** Null if the chunk has none, or one that is damaged or of an unknown kind. */
    public static @Nullable ChunkBloomFilter of(DataFile file, ChunkMetadata chunk) {
        long at = chunk.bloomStart();
        if (at <= 0 || at > file.size() - MOST_HEADER_BYTES) {
            return null;
        }
        byte[] bytes = new byte[MOST_HEADER_BYTES];
        file.read(at, bytes, 0, bytes.length);
        ThriftReader reader = new ThriftReader(bytes, 0, bytes.length);
        ThriftStruct header;
        try {
            header = reader.read(ThriftField.Struct.BLOOM);
        } catch (SinterException damaged) {
            return null;
        }
        long start = at + reader.position();
        long length = header.number(BLOOM_NUM_BYTES, 0);
        boolean known = header.struct(BLOOM_ALGORITHM).has(ThriftField.CHOICE_FIRST)
                && header.struct(BLOOM_HASH).has(ThriftField.CHOICE_FIRST)
                && header.struct(BLOOM_COMPRESSION).has(ThriftField.CHOICE_FIRST);
        return known && length > 0 && length % BLOCK_BYTES == 0 && length <= file.size() - start
                ? new ChunkBloomFilter(file, start, length / BLOCK_BYTES)
                : null;
    }

    /** False only if the chunk lacks a value, which is given in the PLAIN form, a string without its length. */
    public boolean mayHold(byte[] value) {
        long hash = XxHash64.INSTANCE.ofBytes(value, 0, value.length, 0);
        byte[] block = new byte[BLOCK_BYTES];
        file.read(start + (((hash >>> 32) * blocks) >>> 32) * BLOCK_BYTES, block, 0, BLOCK_BYTES);
        ByteBuffer words = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        for (int salt : SALTS) {
            if ((words.getInt() >>> (((int) hash * salt) >>> 27) & 1) == 0) {
                return false;
            }
        }
        return true;
    }
}
