package dev.sinter.files.csv;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Value;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Makes sure that strings reach a query as well-formed UTF-8. */
final class TextDecoder {
    private final Charset charset;

    /** The UTF-8 for each byte of a single-byte encoding; empty for one that stands for no character. */
    private final byte[][] translations;

    private final Value translated = new Value();

    TextDecoder(Charset charset) {
        this.charset = charset;
        translations = new byte[charset.equals(StandardCharsets.UTF_8) ? 0 : 256][];
        for (int i = 0; i < translations.length; i++) {
            String character = new String(new byte[] {(byte) i}, charset);
            translations[i] = character.equals("\uFFFD") ? new byte[0] : character.getBytes(StandardCharsets.UTF_8);
        }
    }

    /** Whether {@link #decode} copies the strings into the vector, which must then not be a view. */
    boolean copies() {
        return translations.length > 0;
    }

    /** Checks the strings whose places in {@code data} a vector holds, and translates them if they need it. */
    void decode(byte[] data, BytesVector strings, int rows, int ordinal) {
        for (int row = 0; row < rows; row++) {
            int start = strings.starts[row];
            int end = start + strings.lengths[row];
            if (copies() ? !translate(data, start, end) : !isUtf8(data, start, end)) {
                String reason = "the text is not valid " + charset + "; is `encoding` right?";
                throw new MalformedField("22021", reason, start, ordinal);
            }
            if (copies()) {
                strings.set(row, translated.bytes, 0, translated.length);
            }
        }
    }

    private boolean translate(byte[] data, int start, int end) {
        byte[] out = translated.buffer(3L * (end - start));
        int length = 0;
        for (int at = start; at < end; at++) {
            byte[] character = translations[data[at] & 0xFF];
            if (character.length == 0) {
                return false;
            }
            for (byte part : character) {
                out[length++] = part;
            }
        }
        translated.setBytes(out, 0, length);
        return true;
    }

    private static boolean isUtf8(byte[] data, int start, int end) {
        for (int at = Words.skipAscii(data, start, end); at < end; at = Words.skipAscii(data, at, end)) {
            int lead = data[at] & 0xFF;
            int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            if (lead < 0xC2 || lead > 0xF4 || width > end - at) {
                return false;
            }
            // The second byte's range rules out overlong forms, surrogates and code points past the last.
            int second = data[at + 1] & 0xFF;
            int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            if (second < least || second > greatest) {
                return false;
            }
            for (int i = 2; i < width; i++) {
                if ((data[at + i] & 0xC0) != 0x80) {
                    return false;
                }
            }
            at += width;
        }
        return true;
    }
}
