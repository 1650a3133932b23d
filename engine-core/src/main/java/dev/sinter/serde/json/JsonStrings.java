package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.sinter.vector.Value;
import java.io.IOException;

/** Takes the text of tokens as UTF-8, into memory that is reused. */
public final class JsonStrings {
    private JsonStrings() {}

    /** The characters of a string, key, number or word. Half a surrogate pair is no character, and becomes "?" as in Java. */
    public static Value utf8(JsonParser parser, Value out) throws IOException {
        char[] characters = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        int count = parser.getTextLength();
        byte[] bytes = out.buffer(count);
        int seen = 0;
        for (int i = 0; i < count; i++) {
            seen |= characters[offset + i];
            bytes[i] = (byte) characters[offset + i];
        }
        return seen < 0x80 ? out.setBytes(bytes, 0, count) : encode(characters, offset, offset + count, out);
    }

    private static Value encode(char[] characters, int from, int end, Value out) {
        long most = (long) end - from;
        for (int at = from; at < end; at++) {
            most += characters[at] < 0x80 ? 0 : characters[at] < 0x800 || Character.isSurrogate(characters[at]) ? 1 : 2;
        }
        byte[] bytes = out.buffer(most);
        int length = 0;
        for (int at = from; at < end; ) {
            int point = Character.codePointAt(characters, at, end);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                point = '?';
            }
            at += Character.charCount(point);
            length = put(point, bytes, length);
        }
        return out.setBytes(bytes, 0, length);
    }

    /** Writes a code point, and returns the position after it. */
    static int put(int point, byte[] bytes, int start) {
        int at = start;
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        bytes[at++] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        while (following-- > 0) {
            bytes[at++] = (byte) (0x80 | ((point >> (6 * following)) & 0x3F));
        }
        return at;
    }
}
