package dev.sinter.files.json;

import dev.sinter.SinterException;
import dev.sinter.context.Workers;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.compression.Gzip;
import dev.sinter.files.compression.ReadAhead;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * One file, and its division into ranges. Within any JSON value a comma parts two objects, so a line break between a
 * closing and an opening brace lies between two records, however they are printed. A range begins after the first such
 * closing brace in its share of the bytes. In an array, where commas part the records too, {@link ArrayBoundaries} finds it.
 */
final class JsonFile {
    /** One of a file's ranges, which holds whole records, and maybe none. */
    record Range(JsonFile file, int index) {}

    /** What the first bytes tell. */
    private record Head(boolean splittable, boolean array, boolean document, long records) {}

    private static final int SAMPLE_BYTES = 16 << 10;
    private static final int USUAL_GZIP_RATIO = 8;

    final DataFile data;
    private final JsonOptions options;
    private final int rangeBytes;
    private byte @Nullable [] magic;
    private @Nullable Head head;
    private @Nullable ArrayBoundaries array;

    JsonFile(DataFile data, JsonOptions options, int rangeBytes) {
        this.data = data;
        this.options = options;
        this.rangeBytes = rangeBytes;
    }

    int ranges() {
        // As a variant, an array is one record.
        return data.size() > rangeBytes && head().splittable && !(options.variantColumn != null && isArray())
                ? (int) ((data.size() - 1) / rangeBytes + 1)
                : 1;
    }

    long mostTextBytes() {
        return isGzip() ? Long.MAX_VALUE : data.size();
    }

    long estimatedRecords() {
        return head().records;
    }

    /** Whether records span lines, as they do in an array or when they are pretty-printed. Spark must be told. */
    boolean isDocument() {
        return options.multiLine || (options.detect && head().document);
    }

    /** Whether all ranges but the first begin after a record within an array. */
    boolean isArray() {
        return head().array;
    }

    /** About how large a window holds all the text, so that a small file gets a small one. */
    long windowBytes() {
        return windowBytes(isGzip());
    }

    private long windowBytes(boolean gzip) {
        return data.size() * (gzip ? USUAL_GZIP_RATIO : 1) + 64;
    }

    /** Where a range begins in the file, or -1 if it is empty. */
    long start(int range, Runnable poll) {
        long from = (long) range * rangeBytes;
        return range == 0 ? 0 : isArray() ? array().firstIn(range, poll) : boundary(from, from + rangeBytes, poll);
    }

    /** The text of a range that begins at {@code start}. Where it ends within an array, a bracket is added. */
    Utf8Stream open(int range, long start, TextWindow window, Runnable poll) {
        long end = end(range, poll);
        InputStream bytes =
                isGzip() ? window.ahead(unpacked(), pieceBytes(true)) : data.stream(start, end < 0 ? data.size() : end);
        if (end >= 0 && isArray()) {
            bytes = new SequenceInputStream(bytes, new ByteArrayInputStream(new byte[] {']'}));
        }
        return new Utf8Stream(bytes, window.of(this), options.encoding, start == 0, poll);
    }

    private long end(int range, Runnable poll) {
        int count = ranges();
        if (range + 1 < count && !isArray()) {
            return boundary((range + 1L) * rangeBytes, data.size(), poll);
        }
        long end = -1;
        for (int next = range + 1; end < 0 && next < count; next++) {
            end = array().following(next, poll);
        }
        return end;
    }

    private synchronized ArrayBoundaries array() {
        if (array == null) {
            array = new ArrayBoundaries(data, rangeBytes, ranges());
        }
        return array;
    }

    /** The user's error for a fault at an offset in the text of the range that begins at {@code start}. */
    SinterException error(long start, long offset, MalformedJson fault) {
        long line = 1;
        long column = 1;
        long remaining = Math.max(0, offset) + (start == 0 ? 0 : start - markBytes());
        try (InputStream text = text(isGzip())) {
            int previous = 0;
            for (int next; remaining-- > 0 && (next = text.read()) >= 0; previous = next) {
                if (next == '\n' || next == '\r') {
                    line += next == '\n' && previous == '\r' ? 0 : 1;
                    column = 1;
                } else if ((next & 0xC0) != 0x80) {
                    column++;
                }
            }
        } catch (IOException earlier) {
            // The text cannot be followed further, so the place reached is the nearest that can be named.
            fault.addSuppressed(earlier);
        }
        return new SinterException(
                        fault.sqlState,
                        "Malformed JSON in " + data.path() + ", line " + line + ", column " + column + ": "
                                + fault.getMessage())
                .named("FAILED_READ_FILE.NO_HINT");
    }

    private int markBytes() {
        byte[] first = new byte[1];
        data.read(0, first, 0, 1);
        return first[0] == (byte) 0xEF ? 3 : 0;
    }

    private Utf8Stream text(boolean gzip) {
        InputStream bytes = gzip ? new ReadAhead(unpacked(), pieceBytes(true), 1, Workers.SERIAL) : data.stream();
        return new Utf8Stream(bytes, Utf8Stream.window(pieceBytes(gzip)), options.encoding, true, () -> {});
    }

    private int pieceBytes(boolean gzip) {
        return (int) Math.min(Utf8Stream.BUFFER_BYTES, windowBytes(gzip));
    }

    private InputStream unpacked() {
        return Gzip.decompress(data.stream(), 64 << 10);
    }

    /** The position after the first brace from {@code from} and before {@code limit} that ends a record, or -1. */
    private long boundary(long from, long limit, Runnable poll) {
        byte[] buffer = new byte[SAMPLE_BYTES];
        long afterBrace = -1;
        boolean newLine = false;
        for (long at = from; at < data.size() && (at < limit || afterBrace >= 0); at += buffer.length) {
            poll.run();
            int count = (int) Math.min(buffer.length, data.size() - at);
            data.read(at, buffer, 0, count);
            for (int i = 0; i < count; i++) {
                byte next = buffer[i];
                if (next == '{' && afterBrace >= 0 && newLine) {
                    return afterBrace;
                } else if (next == '\n' || next == '\r') {
                    newLine = true;
                } else if (next != ' ' && next != '\t') {
                    afterBrace = next == '}' && at + i < limit ? at + i + 1 : -1;
                    newLine = false;
                }
            }
        }
        return -1;
    }

    private boolean isGzip() {
        return Gzip.begins(magic());
    }

    /** The first two bytes, which is all that a file of one range needs of its {@link #head}. */
    private synchronized byte[] magic() {
        if (magic == null) {
            byte[] first = new byte[2];
            data.read(0, first, 0, (int) Math.min(first.length, data.size()));
            magic = first;
        }
        return magic;
    }

    private synchronized Head head() {
        if (head == null) {
            head = readHead();
        }
        return head;
    }

    private Head readHead() {
        byte[] sample = new byte[SAMPLE_BYTES];
        boolean gzip = isGzip();
        boolean plain = !gzip && !Utf8Stream.isUtf16(magic());
        int length = 0;
        try (InputStream text = text(gzip)) {
            for (int count;
                    length < sample.length && (count = text.read(sample, length, sample.length - length)) >= 0; ) {
                length += count;
            }
        } catch (IOException reportedWhenRead) {
            plain = false;
        }
        String text = new String(sample, 0, length, StandardCharsets.ISO_8859_1).stripLeading();
        boolean array = text.startsWith("[");
        boolean document = array || isBraceAloneInLine(text);
        double scale = length < sample.length ? 1 : (double) data.size() * (gzip ? USUAL_GZIP_RATIO : 1) / length;
        long records = Math.max(1, Math.round(objects(text) * scale));
        boolean splittable =
                plain && options.allowsSplitting() && (!array || options.mode == JsonOptions.Mode.FAILFAST);
        return new Head(splittable, array, document, records);
    }

    private static boolean isBraceAloneInLine(String text) {
        int end = 0;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return text.substring(0, end).strip().equals("{");
    }

    /** Counts outermost braces, which is right unless strings hold unbalanced ones. */
    private static int objects(String text) {
        int count = 0;
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '{' && depth++ == 0) {
                count++;
            } else if (text.charAt(i) == '}' && depth > 0) {
                depth--;
            }
        }
        return count;
    }
}
