package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.function.json.JsonText;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Takes the text of tokens as UTF-8, into memory that is reused. Numbers keep their spelling. */
final class TokenText {
    private static final int SHOWN_CHARACTERS = 60;

    /** The current value, for a message. */
    static String describe(JsonParser parser) throws IOException {
        if (parser.currentToken().isStructStart()) {
            return parser.currentToken() == JsonToken.START_ARRAY ? "an array" : "an object";
        }
        String text = parser.getText();
        String shown = text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
        return parser.currentToken() == JsonToken.VALUE_STRING
                ? '"' + shown.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + '"'
                : shown;
    }

    /** The characters of a string, key, number or word. Half a surrogate pair is no character, and becomes "?" as in Java. */
    static Value characters(JsonParser parser, Value out) throws IOException {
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
            int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
            bytes[length++] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
            while (following-- > 0) {
                bytes[length++] = (byte) (0x80 | ((point >> (6 * following)) & 0x3F));
            }
        }
        return out.setBytes(bytes, 0, length);
    }

    /** Consumes the value at the parser, and gives it as compact JSON. */
    static Value json(JsonParser parser, Value out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator generator = JsonText.OUTPUT.createGenerator(bytes)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    generator.writeNumber(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
                } else {
                    generator.copyCurrentEvent(parser);
                }
                if (bytes.size() > JsonOptions.MAX_STRING_LENGTH) {
                    String reason = "a value's text is longer than the limit of " + JsonOptions.MAX_STRING_LENGTH;
                    throw new MalformedJson("54000", reason + " bytes", parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return out.setBytes(bytes.toByteArray(), 0, bytes.size());
    }

    private TokenText() {}
}
