package dev.sinter.files.parquet.write;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a column chunk as statistics store them. One that is not exact lies outside. */
@SuppressWarnings("ArrayRecordComponent")
record ChunkBounds(byte[] min, boolean minExact, byte[] max, boolean maxExact) {
    /** The longest bound that is stored. */
    static final int MAX_LENGTH = 64;

    /** Shortens long bounds, keeping text valid UTF-8. Null if no short value lies above {@code max}. */
    static @Nullable ChunkBounds shortened(byte[] min, byte[] max, boolean text) {
        boolean minExact = min.length <= MAX_LENGTH;
        boolean maxExact = max.length <= MAX_LENGTH;
        byte[] above = maxExact ? max : above(max, text);
        if (above == null) {
            return null;
        }
        return new ChunkBounds(
                minExact ? min : Arrays.copyOf(min, cut(min, MAX_LENGTH, text)), minExact, above, maxExact);
    }

    /** The greatest length up to {@code limit} that splits no character. */
    private static int cut(byte[] value, int limit, boolean text) {
        int length = limit;
        while (text && length > 0 && (value[length] & 0xC0) == 0x80) {
            length--;
        }
        return length;
    }

    private static byte @Nullable [] above(byte[] value, boolean text) {
        for (int length = cut(value, MAX_LENGTH, text); length > 0; length = cut(value, length - 1, text)) {
            int last = value[length - 1] & 0xFF;
            // A character's last byte can grow up to the end of ASCII, or of the continuation bytes.
            if (text ? last != 0x7F && last < 0xBF : last != 0xFF) {
                byte[] above = Arrays.copyOf(value, length);
                above[length - 1]++;
                return above;
            }
        }
        return null;
    }
}
