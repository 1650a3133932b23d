package dev.sinter.files.json;

import dev.sinter.serde.json.JsonScanner;
import dev.sinter.text.Utf8Check;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text in any encoding as well-formed UTF-8, without its byte order mark. Bad bytes fail once they are reached. It is read
 * as a stream, or in place: its window holds the text from {@link #position} to {@link #limit} as a {@link JsonScanner}
 * needs it.
 */
final class Utf8Stream extends InputStream {
    /** There is a poll for each so many bytes, and gzip is unpacked in such pieces. */
    static final int BUFFER_BYTES = 64 << 10;

    private static final int LONGEST_CHARACTER = 4;

    final byte[] bytes;
    int position;
    int limit;

    private final Runnable poll;
    private final @Nullable Charset encoding;
    private InputStream source;
    private boolean atStart;
    private boolean begun;
    private boolean tolerant;
    private boolean exhausted;

    /** The end of what has been loaded, which beyond {@link #limit} is not, or not yet, well-formed. */
    private int filled;

    /** The byte in whose place the zero at {@link #limit} stands. */
    private byte covered;

    /** The offset of the window in the text. */
    private long base;

    private long nextPoll;

    /** Why no more can be loaded. */
    private @Nullable MalformedJson failure;

    /** Gets a copy of all that is read, while a value's text is wanted. */
    private @Nullable ByteArrayOutputStream copy;

    /**
     * @param window from {@link #window}; it may have served another stream before
     * @param atStart whether the source begins where the file does
     * @param poll called now and then, so that it can stop the reading
     */
    Utf8Stream(InputStream source, byte[] window, @Nullable Charset encoding, boolean atStart, Runnable poll) {
        this.source = source;
        this.encoding = encoding;
        this.atStart = atStart;
        this.poll = poll;
        bytes = window;
        bytes[0] = 0;
    }

    static byte[] window(int textBytes) {
        return new byte[textBytes + JsonScanner.PADDING];
    }

    /** Lets bytes that are not UTF-8 through, for a reader that checks each line. Other encodings get U+FFFD for theirs. */
    void tolerate() {
        tolerant = true;
    }

    /** How many bytes of the text lie before {@link #position}. */
    long offset() {
        return base + position;
    }

    /** Goes back to an offset, and says whether that is still in the window, as all of the last read is. */
    boolean rewind(long offset) {
        if (offset >= base) {
            position = (int) (offset - base);
        }
        return offset >= base;
    }

    /** Whether the text ends at {@link #limit}. */
    boolean isComplete() {
        return exhausted && limit == filled && failure == null;
    }

    /** Copies the text from an offset within the last read onwards, until {@link #stopCopying}. */
    void copyFrom(long offset, ByteArrayOutputStream into) {
        into.write(bytes, (int) (offset - base), (int) (offset() - offset));
        copy = into;
    }

    void stopCopying() {
        copy = null;
    }

    static boolean isUtf16(byte[] head) {
        return (head[0] == (byte) 0xFF && head[1] == (byte) 0xFE) || (head[0] == (byte) 0xFE && head[1] == (byte) 0xFF);
    }

    @Override
    public int read() throws IOException {
        return fill() ? bytes[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || !fill()) {
            return length == 0 ? 0 : -1;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(bytes, position, into, offset, count);
        position += count;
        if (copy != null) {
            copy.write(into, offset, count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    /** Moves what is unread to the window's start and adds to it, or returns false if nothing can be added. */
    boolean more() {
        int unread = limit - position;
        while (!exhausted && !isAtBadByte() && filled - position < bytes.length - JsonScanner.PADDING) {
            bytes[limit] = covered;
            System.arraycopy(bytes, position, bytes, 0, filled - position);
            base += position;
            filled -= position;
            limit -= position;
            position = 0;
            load();
            admit();
            if (limit - position > unread) {
                return true;
            }
        }
        return false;
    }

    /** Whoever reads in place calls this. */
    void pollIfDue() {
        if (offset() >= nextPoll) {
            nextPoll = offset() + BUFFER_BYTES;
            poll.run();
        }
    }

    private boolean fill() throws IOException {
        pollIfDue();
        if (position < limit || more()) {
            return true;
        }
        if (!isAtBadByte()) {
            if (failure != null) {
                throw new MalformedJson(failure.sqlState, String.valueOf(failure.getMessage()), offset());
            }
            return false;
        }
        if (!tolerant) {
            throw MalformedJson.encoding(StandardCharsets.UTF_8, offset());
        }
        bytes[limit++] = covered;
        admit();
        return true;
    }

    private boolean isAtBadByte() {
        return filled - limit >= (exhausted && failure == null ? 1 : LONGEST_CHARACTER);
    }

    /** Moves {@link #limit} over all that is well-formed. */
    private void admit() {
        limit = Utf8Check.validEnd(bytes, limit, filled);
        covered = bytes[limit];
        bytes[limit] = 0;
        if (atStart && limit > 0) {
            atStart = false;
            if (bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF) {
                position = 3;
                base = -3;
            }
        }
    }

    private void load() {
        try {
            int count = source.read(bytes, filled, bytes.length - JsonScanner.PADDING - filled);
            exhausted = count < 0;
            filled += Math.max(0, count);
            if (!begun) {
                begun = true;
                chooseEncoding();
            }
        } catch (IOException e) {
            exhausted = true;
            failure = e instanceof MalformedJson known
                    ? known
                    : new MalformedJson("22032", "the gzip data is truncated or corrupt: " + e.getMessage(), 0);
        }
    }

    private void chooseEncoding() {
        boolean marked = atStart && filled >= 2 && isUtf16(bytes);
        Charset charset = encoding != null ? encoding : marked ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        if (!charset.equals(StandardCharsets.UTF_8)) {
            InputStream loaded = new ByteArrayInputStream(Arrays.copyOf(bytes, filled));
            int size = Math.min(BUFFER_BYTES, bytes.length);
            source = new Transcoder(new SequenceInputStream(loaded, source), size, charset, tolerant);
            filled = 0;
            exhausted = false;
        }
    }
}
