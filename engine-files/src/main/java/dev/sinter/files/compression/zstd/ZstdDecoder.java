package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.require;

import dev.sinter.function.hash.XxHash64;
import java.util.Arrays;
import java.util.Objects;

/**
 * Decompresses frames into an array that holds all of their content, so a window of any size will do. One thread at a time
 * uses it.
 */
public final class ZstdDecoder {
    private static final int TABLE_BYTES = 24 << 10;

    /** With any low four bits. */
    private static final int SKIPPABLE_MAGIC = 0x184D2A50;

    private static final int SINGLE_SEGMENT = 0x20;
    private static final int RESERVED = 0x08;
    private static final int CHECKSUM = 0x04;

    private final BlockDecoder blocks = new BlockDecoder();
    private int read;
    private int inputEnd;

    /** The most that a decoder holds, if neither an input nor an output has been longer than this. */
    public static long retainedBytes(int length) {
        return TABLE_BYTES + 2 * Math.min(2L * length, ZstdFormat.LARGEST_BLOCK);
    }

    /**
     * Writes at most {@code size} bytes from the start of the output, and counts them. Bad input raises an {@link
     * IllegalArgumentException} or an {@link IndexOutOfBoundsException}.
     */
    public int decompress(byte[] input, int offset, int length, byte[] output, int size) {
        read = offset;
        inputEnd = offset + length;
        int written = 0;
        while (read < inputEnd) {
            int magic = (int) number(input, Integer.BYTES);
            if ((magic & ~15) == SKIPPABLE_MAGIC) {
                take(number(input, Integer.BYTES));
            } else {
                require(magic == ZstdFormat.MAGIC, "a frame does not begin as it should");
                written = frame(input, output, written, size);
            }
        }
        return written;
    }

    /** The size that the first frame states for its content, or -1 if it states none. */
    public long statedSize(byte[] input) {
        read = 0;
        inputEnd = input.length;
        return (int) number(input, Integer.BYTES) == ZstdFormat.MAGIC ? header(input, (int) number(input, 1)) : -1;
    }

    /** Reads what follows a frame's flags, and gives the size that it states, or -1. */
    private long header(byte[] input, int flags) {
        require((flags & RESERVED) == 0, "a frame sets a reserved bit");
        boolean hasWindow = (flags & SINGLE_SEGMENT) == 0;
        take(hasWindow ? 1 : 0);
        require(number(input, 1 << (flags & 3) >> 1) == 0, "a frame needs a dictionary");
        int sizeBytes = flags >> 6 == 0 && hasWindow ? 0 : 1 << (flags >> 6);
        long size = number(input, sizeBytes) + (sizeBytes == 2 ? 256 : 0);
        require(size >= 0, "a frame does not have the size that it states");
        return sizeBytes == 0 ? -1 : size;
    }

    private int frame(byte[] input, byte[] output, int start, int limit) {
        int flags = (int) number(input, 1);
        long statedSize = header(input, flags);
        blocks.startFrame(start);
        int written = start;
        for (boolean last = false; !last; ) {
            int header = (int) number(input, ZstdFormat.BLOCK_HEADER_BYTES);
            last = (header & 1) != 0;
            written = block(header >> 1 & 3, header >> 3, input, output, written, limit);
        }
        require(statedSize < 0 || statedSize == written - start, "a frame does not have the size that it states");
        if ((flags & CHECKSUM) != 0) {
            int expected = (int) number(input, Integer.BYTES);
            require(
                    expected == (int) XxHash64.INSTANCE.ofBytes(output, start, written - start, 0),
                    "a frame's checksum is wrong");
        }
        return written;
    }

    private int block(int kind, int size, byte[] input, byte[] output, int at, int limit) {
        require(
                kind <= ZstdFormat.COMPRESSED && size <= ZstdFormat.LARGEST_BLOCK,
                "a block is of an unknown kind or too large");
        if (kind == ZstdFormat.COMPRESSED) {
            return blocks.decode(input, take(size), size, output, at, limit);
        }
        Objects.checkFromIndexSize(at, size, limit);
        if (kind == ZstdFormat.RAW) {
            System.arraycopy(input, take(size), output, at, size);
        } else {
            Arrays.fill(output, at, at + size, input[take(1)]);
        }
        return at + size;
    }

    private long number(byte[] input, int bytes) {
        return ZstdFormat.number(input, take(bytes), bytes);
    }

    /** Moves past so many bytes, and returns where they start. */
    private int take(long bytes) {
        require(bytes <= inputEnd - read, "a frame is cut short");
        read += (int) bytes;
        return read - (int) bytes;
    }
}
