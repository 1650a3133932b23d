package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.compression.Gzip;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file's text as UTF-8, whatever its compression and encoding. All positions count bytes of that text. */
final class CsvText {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final Pattern OWN_PART = Pattern.compile("part-\\d{5,}-[-0-9a-f]{36}-c\\d{3,}\\.csv(\\.gz)?");
    private static final List<String> OTHER_COMPRESSIONS =
            List.of("bz2", "zst", "zstd", "lz4", "snappy", "deflate", "xz", "zip");

    final DataFile data;

    private final CsvOptions options;
    private final boolean gzip;
    private final Charset charset;

    CsvText(DataFile data, CsvOptions options) {
        this.data = data;
        this.options = options;
        String name = data.path().toString().toLowerCase(Locale.ROOT);
        String extension = name.substring(name.lastIndexOf('.') + 1);
        if (OTHER_COMPRESSIONS.contains(extension)) {
            throw SinterException.unsupported("CSV files compressed other than with gzip, such as " + data.path());
        }
        gzip = isGzip(data, options);
        byte[] head = new byte[3];
        InputStream in = bytes();
        try {
            read(in, head, 0, head.length);
        } finally {
            close(in);
        }
        int two = (head[0] & 0xFF) << 8 | (head[1] & 0xFF);
        boolean wide = two == 0xFFFE || two == 0xFEFF;
        charset = options.charset != null
                ? options.charset
                : wide && options.detect ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        if (wide && !charset.name().contains("UTF-16") && !charset.name().contains("UTF-32")) {
            throw markedAs("UTF-16");
        }
        if (two == 0xEFBB && head[2] == (byte) 0xBF && !charset.equals(StandardCharsets.UTF_8)) {
            throw markedAs("UTF-8");
        }
    }

    /** Whether the file's bytes are the text, so that it can be read from any position. */
    boolean isPlain() {
        return !gzip && charset.equals(StandardCharsets.UTF_8) && !options.hasLongMarks();
    }

    /** Whether the name says that a job wrote the file, which then has no decoration and Spark's escapes. */
    boolean isJobOutput() {
        return String.valueOf(data.path().getFileName()).startsWith("part-");
    }

    /** Whether it was a job's CSV writer, which puts quotes just where they belong. */
    boolean isWrittenAsCsv() {
        return isWrittenAsCsv(data);
    }

    static boolean isWrittenAsCsv(DataFile file) {
        String name = String.valueOf(file.path().getFileName());
        return name.startsWith("part-") && name.contains(".csv");
    }

    /**
     * Whether Sinter wrote the file as a part of a table. It names its parts as Spark does, but Spark writes through Hadoop,
     * which puts a file of checksums beside each.
     */
    boolean isOwnPart() {
        String name = String.valueOf(data.path().getFileName());
        return isWrittenAsCsv()
                && OWN_PART.matcher(name).matches()
                && !Files.exists(data.path().resolveSibling("." + name + ".crc"));
    }

    long estimatedSize() {
        return estimatedSize(data, options);
    }

    static long estimatedSize(DataFile file, CsvOptions options) {
        return isGzip(file, options) ? 4 * file.size() : file.size();
    }

    private static boolean isGzip(DataFile file, CsvOptions options) {
        String name = file.path().toString().toLowerCase(Locale.ROOT);
        return file.size() > 0 && (options.gzip || name.endsWith(".gz") || name.endsWith(".gzip"));
    }

    InputStream open() {
        InputStream in = bytes();
        if (!charset.equals(StandardCharsets.UTF_8)) {
            in = new TranscodingStream(in, charset, data.path());
        }
        return options.hasLongMarks()
                ? new SeparatorStream(in, options, CsvDialect.of(this, options, options.quote, options.escape))
                : in;
    }

    /** Reads as many bytes as are asked for, or as are left. */
    int read(InputStream in, byte[] into, int offset, int length) {
        try {
            return in.readNBytes(into, offset, length);
        } catch (IOException e) {
            throw corrupt(e);
        }
    }

    void skip(InputStream in, long count) {
        byte[] block = new byte[(int) Math.min(count, BLOCK_BYTES)];
        for (long left = count; left > 0; left -= block.length) {
            read(in, block, 0, (int) Math.min(left, block.length));
        }
    }

    void close(InputStream in) {
        try {
            in.close();
        } catch (IOException e) {
            throw corrupt(e);
        }
    }

    /** The file and the line that hold a position. It reads the file, so it is for errors. */
    String place(long position) {
        return data.path() + ", line " + line(position);
    }

    long line(long position) {
        byte[] block = new byte[BLOCK_BYTES];
        long line = 1;
        byte previous = 0;
        InputStream in = open();
        try {
            for (long at = 0; at < position; at += block.length) {
                int length = read(in, block, 0, (int) Math.min(block.length, position - at));
                for (int i = 0; i < length; i++) {
                    line += block[i] == '\r' || (block[i] == '\n' && previous != '\r') ? 1 : 0;
                    previous = block[i];
                }
            }
        } finally {
            close(in);
        }
        return line;
    }

    private InputStream bytes() {
        return gzip ? Gzip.decompress(data.stream(), BLOCK_BYTES) : data.stream();
    }

    private SinterException corrupt(IOException cause) {
        String reason =
                cause instanceof EOFException ? "it is truncated" : "it is corrupt (" + cause.getMessage() + ")";
        return new SinterException(Tokenizer.BAD_FORMAT, "Cannot decompress " + data.path() + ": " + reason, cause);
    }

    private SinterException markedAs(String encoding) {
        return new SinterException(
                "22021",
                data.path() + ", line 1, is marked as " + encoding + ", but the option `encoding` is " + charset);
    }
}
