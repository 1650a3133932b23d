package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.serde.json.JsonText;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** The text of values, in which numbers keep their spelling. */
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
