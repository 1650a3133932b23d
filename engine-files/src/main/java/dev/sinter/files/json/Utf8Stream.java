package dev.sinter.files.json;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Text in any encoding as well-formed UTF-8, without its byte order mark. Bad bytes fail once they are reached. */
final class Utf8Stream extends InputStream {
    static final int BUFFER_BYTES = 64 << 10;

    private final InputStream source;
    private final Runnable poll;
    private final ByteBuffer raw;
    private final CharBuffer characters;
    private final CharsetDecoder decoder;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean atStart;
    private boolean exhausted;
    private long delivered;

    /** Gets a copy of all that is read, while a value's text is wanted. */
    private @Nullable ByteArrayOutputStream copy;

    /**
     * @param size about how many bytes there are, so that a small file gets small buffers
     * @param atStart whether the source begins where the file does
     * @param poll called for each buffer, so that it can stop the reading
     */
    Utf8Stream(InputStream source, long size, @Nullable Charset encoding, boolean atStart, Runnable poll)
            throws IOException {
        this.source = source;
        this.poll = poll;
        this.atStart = atStart;
        raw = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, size + 64)).limit(0);
        characters = CharBuffer.allocate(raw.capacity());
        load();
        Charset marked = atStart && isUtf16(raw.array()) ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        decoder = (encoding == null ? marked : encoding).newDecoder();
    }

    /** Lets bytes that are not UTF-8 through, for a reader that checks each line. Other encodings get U+FFFD for theirs. */
    void tolerate() {
        decoder.onMalformedInput(CodingErrorAction.REPLACE).onUnmappableCharacter(CodingErrorAction.REPLACE);
    }

    /** Copies the text from an offset within the last read onwards, until {@link #stopCopying}. */
    void copyFrom(long offset, ByteArrayOutputStream into) {
        int count = (int) (delivered - offset);
        into.write(ready.array(), ready.arrayOffset() + ready.position() - count, count);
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
        if (!fill()) {
            return -1;
        }
        delivered++;
        return ready.get() & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || !fill()) {
            return length == 0 ? 0 : -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        delivered += count;
        if (copy != null) {
            copy.write(into, offset, count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining()) {
            poll.run();
            load();
            if (!raw.hasRemaining()) {
                return false;
            }
            boolean failed = decoder.decode(raw, characters.clear(), exhausted).isError();
            if (failed && raw.position() == 0) {
                String reason = "the text is not valid " + decoder.charset()
                        + "; name its encoding in the option `encoding`" + MalformedJson.MODE_HINT;
                throw new MalformedJson("22021", reason, delivered);
            }
            characters.flip();
            ready = decoder.charset().equals(StandardCharsets.UTF_8)
                    ? ByteBuffer.wrap(raw.array(), 0, raw.position())
                    : StandardCharsets.UTF_8.encode(characters.duplicate());
            if (atStart && characters.hasRemaining() && characters.get(0) == '\uFEFF') {
                ready.position(3);
            }
            atStart = false;
        }
        return true;
    }

    private void load() throws IOException {
        raw.compact();
        int wanted = raw.remaining();
        int count;
        try {
            count = source.readNBytes(raw.array(), raw.position(), wanted);
        } catch (IOException e) {
            throw new MalformedJson("22032", "the gzip data is truncated or corrupt: " + e.getMessage(), delivered);
        }
        exhausted = count < wanted;
        raw.position(raw.position() + count).flip();
    }
}
