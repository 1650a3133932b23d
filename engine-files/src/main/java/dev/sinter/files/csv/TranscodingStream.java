package dev.sinter.files.csv;

import dev.sinter.SinterException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Text of a stated encoding as UTF-8. Bytes that are not in the encoding are an error that names their line. */
final class TranscodingStream extends ChunkedStream {
    /** No text holds this character. A decoder that fails instead would not say where. */
    private static final char INVALID = '\uFFFF';

    private final Reader reader;
    private final Charset charset;
    private final Path path;
    private final char[] characters = new char[16 << 10];
    private long line = 1;
    private char previous;

    TranscodingStream(InputStream in, Charset charset, Path path) {
        super(in);
        this.charset = charset;
        this.path = path;
        reader = new InputStreamReader(
                new BufferedInputStream(in, 64 << 10),
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(INVALID)));
    }

    @Override
    byte @Nullable [] nextChunk() throws IOException {
        int count = reader.read(characters, 0, characters.length - 1);
        if (count < 0) {
            return null;
        }
        if (Character.isHighSurrogate(characters[count - 1])) {
            characters[count++] = (char) reader.read();
        }
        for (int i = 0; i < count; i++) {
            if (characters[i] == INVALID) {
                throw new SinterException(
                        "22021",
                        "Malformed CSV in " + path + ", line " + line + ": the text is not valid " + charset
                                + "; is `encoding` right?");
            }
            line += characters[i] == '\r' || (characters[i] == '\n' && previous != '\r') ? 1 : 0;
            previous = characters[i];
        }
        return new String(characters, 0, count).getBytes(StandardCharsets.UTF_8);
    }
}
