package dev.sinter.function.text;

import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;

/** Builds a string or binary result in its holder's own array. The caller keeps the size so far. */
public final class ResultBytes {
    private ResultBytes() {}

    /** The holder's array with room for so many bytes in all, and its contents kept. */
    public static byte[] reserve(Value out, long size) {
        return out.buffer(size);
    }

    /** Refuses a result that is too large, before it is allocated. */
    public static void check(long size) {
        ValueLimits.checkValue(size);
    }

    /** Returns the new size. */
    public static int append(Value out, int size, byte[] bytes, int offset, int length) {
        ShortBytes.append(bytes, offset, reserve(out, (long) size + length), size, length);
        return size + length;
    }

    /** Returns the new size. */
    public static int appendCodePoint(Value out, int size, int codePoint) {
        return Utf8.encode(codePoint, reserve(out, size + 4L), size);
    }

    public static void finish(Value out, int size) {
        out.setBytes(out.buffer(size), 0, size);
    }
}
