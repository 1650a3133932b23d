package dev.sinter.files.compression;

import java.io.InputStream;

/** The one way out of gzip, for whole files and for Parquet's pages. */
public final class Gzip {
    private Gzip() {}

    /** Whether data that begins with these bytes is gzip. */
    public static boolean begins(byte[] head) {
        return head.length >= 2 && head[0] == 0x1F && head[1] == (byte) 0x8B;
    }

    /** As {@link GzipStream}, which reads nothing yet, and then the source in pieces of {@code bufferBytes}. */
    public static InputStream decompress(InputStream source, int bufferBytes) {
        return new GzipStream(source, bufferBytes);
    }
}
