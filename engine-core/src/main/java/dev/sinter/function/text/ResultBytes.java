package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;

/** Builds a string or binary result in its holder's own array. The caller keeps the size so far. */
public final class ResultBytes {
    /** A value is copied a few times on its way out, so one that takes much of the heap cannot be delivered. */
    private static final long LIMIT =
            Math.min(Integer.MAX_VALUE - 16, Runtime.getRuntime().maxMemory() / 4);

    private ResultBytes() {}

    /** The holder's array with room for so many bytes in all, and its contents kept. */
    public static byte[] reserve(Value out, long size) {
        check(size);
        return out.buffer(size);
    }

    /** Refuses a result that is too large, before it is allocated. */
    public static void check(long size) {
        if (size > LIMIT) {
            throw new SinterException(
                    "54000", "A value of " + size + " bytes is too large: the limit in this JVM is " + LIMIT);
        }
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
