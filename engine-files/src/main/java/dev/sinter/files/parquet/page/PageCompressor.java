package dev.sinter.files.parquet.page;

import dev.sinter.files.compression.Gzip;
import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Compresses pages into a buffer that it reuses. One thread at a time uses it. */
public final class PageCompressor {
    private final CompressionCodec codec;
    private final @Nullable Compressor library;
    private @Nullable SnappyEncoder snappy;
    private byte[] output = new byte[0];

    public PageCompressor(CompressionCodec codec) {
        this.codec = codec;
        library = switch (codec) {
            case ZSTD -> new ZstdCompressor();
            case LZ4, LZ4_RAW -> new Lz4Compressor();
            case UNCOMPRESSED, SNAPPY, GZIP -> null;
        };
    }

    /** Compresses a range to the start of {@link #output}, and returns the length there. */
    public int compress(byte[] input, int offset, int length) {
        if (codec == CompressionCodec.GZIP) {
            output = gzip(input, offset, length);
            return output.length;
        }
        if (codec == CompressionCodec.SNAPPY) {
            reserve(SnappyEncoder.maxLength(length));
            snappy = snappy == null ? new SnappyEncoder() : snappy;
            return snappy.compress(input, offset, length, output);
        }
        int frame = codec == CompressionCodec.LZ4 ? 2 * Integer.BYTES : 0;
        int room = library == null ? length : library.maxCompressedLength(length);
        reserve((long) frame + room + Long.BYTES);
        if (library == null) {
            System.arraycopy(input, offset, output, 0, length);
            return length;
        }
        int size = library.compress(input, offset, length, output, frame, room);
        if (frame > 0) {
            ByteBuffer.wrap(output).putInt(length).putInt(size);
        }
        return frame + size;
    }

    /** The last page that was compressed. */
    public byte[] output() {
        return output;
    }

    public long retainedBytes() {
        return HeapSizes.ofArray(output.length) + (snappy == null ? 0 : SnappyEncoder.TABLE_BYTES);
    }

    private void reserve(long bytes) {
        if (output.length < bytes) {
            // Pages differ a little in size, and each larger one should not need a new array.
            output = new byte[ColumnVector.grown(0, Math.max(bytes, Math.min(bytes + bytes / 8, 1 << 22)))];
        }
    }

    private static byte[] gzip(byte[] input, int offset, int length) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(length / 2);
        try (OutputStream stream = Gzip.compress(bytes, 8192)) {
            stream.write(input, offset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
