package dev.sinter.files.parquet.page;

import dev.sinter.SinterException;
import dev.sinter.files.compression.Gzip;
import dev.sinter.files.compression.zstd.ZstdDecoder;
import dev.sinter.files.parquet.metadata.Corruption;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decompresses pages. One thread at a time uses it. */
public final class PageDecompressor {
    private static final int FRAME_BYTES = 8;

    private @Nullable ZstdDecoder zstd;
    private long retainedBytes;

    /** How much more memory it will hold once it has decompressed a page of so many bytes. It counts that as held. */
    long growthFor(CompressionCodec codec, int bytes) {
        long growth =
                codec == CompressionCodec.ZSTD ? Math.max(0, ZstdDecoder.retainedBytes(bytes) - retainedBytes) : 0;
        retainedBytes += growth;
        return growth;
    }

    /** Fills the first {@code size} bytes of the output, or fails if the input stands for more or fewer. */
    public void decompress(CompressionCodec codec, byte[] input, int offset, int length, byte[] output, int size) {
        int actual;
        try {
            actual = switch (codec) {
                case UNCOMPRESSED -> {
                    System.arraycopy(input, offset, output, 0, Math.min(length, size));
                    yield length;
                }
                case SNAPPY -> Snappy.decompress(input, offset, length, output, size);
                case GZIP -> gzip(input, offset, length, output, size);
                case ZSTD -> zstd(input, offset, length, output, size);
                case LZ4_RAW -> new Lz4Decompressor().decompress(input, offset, length, output, 0, size);
                case LZ4 ->
                    hadoopFrames(input, offset, length, output, size)
                            ? size
                            : new Lz4Decompressor().decompress(input, offset, length, output, 0, size);
            };
        } catch (IOException | RuntimeException e) {
            // The codecs report bad input with several kinds of unchecked exception.
            throw new SinterException("22000", "a page is not valid " + codec + " data", e);
        }
        if (actual != size) {
            throw Corruption.of("a page does not decompress to the " + size + " bytes that its header gives");
        }
    }

    private int zstd(byte[] input, int offset, int length, byte[] output, int size) {
        if (zstd == null) {
            zstd = new ZstdDecoder();
        }
        return zstd.decompress(input, offset, length, output, size);
    }

    private static int gzip(byte[] input, int offset, int length, byte[] output, int size) throws IOException {
        try (InputStream stream = Gzip.decompress(new ByteArrayInputStream(input, offset, length), 8192)) {
            int count = stream.readNBytes(output, 0, size);
            return stream.read() < 0 ? count : -1;
        }
    }

    /** A frame is its uncompressed length and then blocks, each after its compressed length. False if it is not so. */
    private static boolean hadoopFrames(byte[] input, int offset, int length, byte[] output, int size) {
        ByteBuffer frames = ByteBuffer.wrap(input, offset, length);
        int done = 0;
        while (frames.remaining() >= FRAME_BYTES) {
            int frame = frames.getInt();
            if (frame < 0 || frame > size - done) {
                return false;
            }
            int end = done + frame;
            while (done < end) {
                int block = frames.remaining() < Integer.BYTES ? -1 : frames.getInt();
                if (block <= 0 || block > frames.remaining()) {
                    return false;
                }
                try {
                    done += new Lz4Decompressor().decompress(input, frames.position(), block, output, done, end - done);
                } catch (RuntimeException notABlock) {
                    return false;
                }
                frames.position(frames.position() + block);
            }
        }
        return done == size;
    }
}
