package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns whole lines in UTF-8 into another encoding, for one worker. */
final class LineTranscoder {
    /** What the encoding puts before all text, as UTF-16 does its byte order mark. No converted line has it. */
    final byte[] preamble;

    private final Charset charset;
    private final ByteArrayOutputStream converted = new ByteArrayOutputStream();
    private final Writer writer;

    LineTranscoder(Charset charset) {
        this.charset = charset;
        this.writer = new OutputStreamWriter(converted, charset.newEncoder());
        byte[] line = charset.newEncoder().canEncode('\n') ? new byte[] {'\n'} : new byte[0];
        byte[] first = convert(line, 0, line.length);
        this.preamble = Arrays.copyOf(first, first.length - convert(line, 0, line.length).length);
    }

    byte[] convert(byte[] lines, int offset, int length) {
        try {
            writer.append(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(lines, offset, length)));
            writer.flush();
        } catch (CharacterCodingException e) {
            throw new SinterException(
                    "22021", "A value has a character that the encoding " + charset + " lacks; use UTF-8", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = converted.toByteArray();
        converted.reset();
        return bytes;
    }
}
