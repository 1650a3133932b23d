package dev.sinter.files.parquet.page;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes the frames of Zstandard's highest levels acceptable to the library, which refuses a window of over 8 MB. A window
 * only tells a decoder how much of its output to keep, and a page is kept whole, so a frame may as well declare a smaller
 * one. The layout is that of RFC 8878, section 3.1.1.
 */
final class ZstdFrames {
    private static final int MAGIC = 0xFD2FB528;
    /** The descriptor of a window of 8 MB. Greater descriptors stand for larger windows. */
    private static final int LARGEST_WINDOW = (23 - 10) << 3;

    private static final int SINGLE_SEGMENT = 0x20;
    private static final int CHECKSUM = 0x04;
    private static final int BLOCK_HEADER_BYTES = 3;
    private static final int REPEATED_BYTE = 1;

    private ZstdFrames() {}

    /** A copy of the frames with their windows made small, or null if all are. Faults are left to the decoder. */
    static byte @Nullable [] withSmallWindows(byte[] input, int offset, int length) {
        byte[] copy = null;
        int end = offset + length;
        long at = offset;
        while (at + Integer.BYTES + 2 <= end && number(input, at, Integer.BYTES) == MAGIC) {
            at += Integer.BYTES;
            int flags = number(input, at++, 1);
            boolean hasWindow = (flags & SINGLE_SEGMENT) == 0;
            if (hasWindow && number(input, at, 1) > LARGEST_WINDOW) {
                copy = copy == null ? Arrays.copyOfRange(input, offset, end) : copy;
                copy[(int) at - offset] = LARGEST_WINDOW;
            }
            int dictionaryIdBytes = 1 << (flags & 3) >> 1;
            int contentSizeBytes = flags >> 6 == 0 && hasWindow ? 0 : 1 << (flags >> 6);
            at += (hasWindow ? 1 : 0) + dictionaryIdBytes + contentSizeBytes;
            for (boolean last = false; !last && at + BLOCK_HEADER_BYTES <= end; ) {
                int block = number(input, at, BLOCK_HEADER_BYTES);
                last = (block & 1) != 0;
                at += BLOCK_HEADER_BYTES + ((block >> 1 & 3) == REPEATED_BYTE ? 1 : block >> 3);
            }
            at += (flags & CHECKSUM) == 0 ? 0 : Integer.BYTES;
        }
        return copy;
    }

    private static int number(byte[] input, long start, int bytes) {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (input[(int) start + i] & 255) << (8 * i);
        }
        return value;
    }
}
