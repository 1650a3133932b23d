package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The bytes that a generator writes, in memory that is reused from row to row. */
public final class JsonBuffer extends ByteArrayOutputStream {
    private final GrowthPolicy growth;

    public JsonBuffer() {
        this(new Value());
    }

    public JsonBuffer(GrowthPolicy growth) {
        this.growth = growth;
    }

    /** Empties the buffer, and starts to write into it. */
    public JsonGenerator start(JsonFactory factory) throws IOException {
        reset();
        return factory.createGenerator(this);
    }

    /** Points a holder at what has been written. */
    public Value pointTo(Value out) {
        return out.setBytes(buf, 0, count);
    }

    /** Takes the value at the parser: a string's characters, and the JSON text of anything else. */
    public Value takeText(JsonParser parser, Value out) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            reset();
            writeCharacters(parser);
        } else {
            try (JsonGenerator generator = start(JsonText.LENIENT)) {
                generator.copyCurrentStructure(parser);
            }
        }
        return pointTo(out);
    }

    /** Appends the current string, unquoted. */
    public void writeCharacters(JsonParser parser) throws IOException {
        writeBytes(parser.getText().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        makeRoom(length);
        super.write(bytes, offset, length);
    }

    private void makeRoom(int length) {
        if (length > buf.length - count) {
            buf = Arrays.copyOf(buf, growth.grown(buf.length, (long) count + length, 1));
        }
    }
}
