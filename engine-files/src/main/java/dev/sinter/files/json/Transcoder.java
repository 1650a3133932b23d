package dev.sinter.files.json;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Text in another encoding as UTF-8. All that comes before a bad byte is given before a read fails. */
final class Transcoder extends InputStream {
    private final InputStream source;
    private final ByteBuffer raw;
    private final CharBuffer characters;
    private final CharsetDecoder decoder;
    private ByteBuffer ready = ByteBuffer.allocate(0);

    /** With {@code tolerant}, bad bytes become U+FFFD. */
    Transcoder(InputStream source, int bufferBytes, Charset encoding, boolean tolerant) {
        this.source = source;
        raw = ByteBuffer.allocate(bufferBytes).limit(0);
        characters = CharBuffer.allocate(bufferBytes);
        CodingErrorAction action = tolerant ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
        decoder = encoding.newDecoder().onMalformedInput(action).onUnmappableCharacter(action);
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || !fill()) {
            return length == 0 ? 0 : -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining()) {
            int wanted = raw.compact().remaining();
            int count = source.readNBytes(raw.array(), raw.position(), wanted);
            if (!raw.position(raw.position() + count).flip().hasRemaining()) {
                return false;
            }
            if (decoder.decode(raw, characters.clear(), count < wanted).isError() && raw.position() == 0) {
                throw MalformedJson.encoding(decoder.charset(), 0);
            }
            ready = StandardCharsets.UTF_8.encode(characters.flip());
        }
        return true;
    }
}
