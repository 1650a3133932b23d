package dev.sinter.files.parquet.page;

import dev.sinter.files.compression.GzipMembers;
import dev.sinter.files.compression.zstd.ZstdEncoder;
import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import io.airlift.compress.lz4.Lz4Compressor;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Compresses pages into a buffer that it reuses. One thread at a time uses it. */
public final class PageCompressor {
    private final CompressionCodec codec;
    private @Nullable SnappyEncoder snappy;
    private @Nullable ZstdEncoder zstd;
    private @Nullable Lz4Compressor lz4;
    private byte[] output = new byte[0];

    public PageCompressor(CompressionCodec codec) {
        this.codec = codec;
    }

    /** Compresses a range to the start of {@link #output}, and returns the length there. */
    public int compress(byte[] input, int offset, int length) {
        return compress(input, offset, length, 1);
    }

    /** Whether a unit of several bytes makes a difference. */
    public boolean takesUnits() {
        return codec == CompressionCodec.SNAPPY;
    }

    /** The same, but repeats need only be sought a multiple of {@code unit} bytes before the end, which is 1, 2, 4 or 8. */
    public int compress(byte[] input, int offset, int length, int unit) {
        return switch (codec) {
            case UNCOMPRESSED -> {
                System.arraycopy(input, offset, room(length), 0, length);
                yield length;
            }
            case SNAPPY -> {
                snappy = snappy == null ? new SnappyEncoder() : snappy;
                yield snappy.compress(input, offset, length, unit, room(SnappyEncoder.maxLength(length)));
            }
            case ZSTD -> {
                zstd = zstd == null ? new ZstdEncoder() : zstd;
                yield zstd.compress(input, offset, length, room(ZstdEncoder.maxLength(length)));
            }
            case GZIP -> gzip(input, offset, length);
            case LZ4, LZ4_RAW -> lz4(input, offset, length);
        };
    }

    /** The last page that was compressed. */
    public byte[] output() {
        return output;
    }

    public long retainedBytes() {
        return HeapSizes.ofArray(output.length)
                + (snappy == null ? 0 : SnappyEncoder.TABLE_BYTES)
                + (zstd == null ? 0 : zstd.retainedBytes());
    }

    private byte[] room(long bytes) {
        if (output.length < bytes) {
            // Pages differ a little in size, and each larger one should not need a new array.
            output = new byte[ColumnVector.grown(0, Math.max(bytes, Math.min(bytes + bytes / 8, 1 << 22)))];
        }
        return output;
    }

    private int lz4(byte[] input, int offset, int length) {
        lz4 = lz4 == null ? new Lz4Compressor() : lz4;
        int frame = codec == CompressionCodec.LZ4 ? 2 * Integer.BYTES : 0;
        int most = lz4.maxCompressedLength(length);
        int size = lz4.compress(input, offset, length, room((long) frame + most + Long.BYTES), frame, most);
        if (frame > 0) {
            ByteBuffer.wrap(output).putInt(length).putInt(size);
        }
        return frame + size;
    }

    private int gzip(byte[] input, int offset, int length) {
        output = GzipMembers.of(input, offset, length);
        return output.length;
    }
}
