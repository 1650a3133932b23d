package dev.sinter.files.csv;

import dev.sinter.SinterException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites text whose field or line separators are longer than a byte, or unusual, with {@link #SEPARATOR} and line
 * feeds, so that the tokenizer can read it.
 */
final class SeparatorStream extends ChunkedStream {
    /** ASCII's unit separator. */
    static final int SEPARATOR = 0x1F;

    private static final int CHUNK_BYTES = 64 << 10;

    private final InputStream in;
    private final CsvOptions options;
    private final byte[] separator;
    private final byte[] lineSeparator;
    private final QuoteTracker tracker;
    private final byte[] window;
    private QuoteTracker.State state = QuoteTracker.State.RECORD_START;
    private int filled;

    SeparatorStream(InputStream in, CsvOptions options, CsvDialect dialect) {
        super(in);
        this.in = in;
        this.options = options;
        separator = Objects.requireNonNullElse(options.separator, ",").getBytes(StandardCharsets.UTF_8);
        lineSeparator = Objects.requireNonNullElse(options.lineSeparator, "\n").getBytes(StandardCharsets.UTF_8);
        tracker = new QuoteTracker(dialect, dialect.quoting().multiLine());
        window = new byte[CHUNK_BYTES + separator.length + lineSeparator.length];
    }

    @Override
    byte @Nullable [] nextChunk() throws IOException {
        filled += in.readNBytes(window, filled, window.length - filled);
        if (filled == 0) {
            return null;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream(filled);
        int at = 0;
        while (at < Math.min(filled, CHUNK_BYTES)) {
            byte next = window[at];
            int length = 1;
            if (state != QuoteTracker.State.QUOTED && state != QuoteTracker.State.AFTER_ESCAPE) {
                if (holds(at, lineSeparator)) {
                    next = '\n';
                    length = lineSeparator.length;
                } else if (holds(at, separator)) {
                    next = SEPARATOR;
                    length = separator.length;
                } else if (next == SEPARATOR) {
                    throw SinterException.unsupported(
                            "the character U+001F outside quotes with this `sep` or `lineSep`");
                } else if (options.lineSeparator != null
                        && CsvDialect.isLineBreak(next)
                        && state != QuoteTracker.State.RECORD_START
                        && filled - at > 2) {
                    throw SinterException.unsupported("a line break outside quotes when `lineSep` is something else");
                }
            }
            state = tracker.step(state, next);
            out.write(next);
            at += length;
        }
        filled -= at;
        System.arraycopy(window, at, window, 0, filled);
        return out.toByteArray();
    }

    private boolean holds(int at, byte[] mark) {
        return window[at] == mark[0]
                && Arrays.equals(window, at, Math.min(filled, at + mark.length), mark, 0, mark.length);
    }
}
