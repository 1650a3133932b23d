package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Steps through the records of one range. Usually one parser streams over all of it. Where a malformed record must be
 * survived, or a separator of the user's parts the records, each is first cut out as a text of its own and checked.
 */
final class RecordCursor implements AutoCloseable {
    private final JsonFile file;
    private final JsonOptions options;
    private final boolean lenient;
    private final long start;
    private final InputStream input;
    private final boolean byLines;
    private final Value text = new Value();

    /** Over the whole range, unless it is read by lines. */
    private final JsonParser outer;

    private JsonParser parser;
    private long textOffset;
    private long consumed;
    private boolean corrupt;

    RecordCursor(JsonFile.Range range, JsonOptions options, Runnable poll) {
        this.file = range.file();
        this.options = options;
        lenient = options.mode != JsonOptions.Mode.FAILFAST;
        byLines = options.separator.length > 0 || (lenient && !file.isDocument());
        start = file.start(range.index(), poll);
        try {
            input = start < 0 ? InputStream.nullInputStream() : file.open(range.index(), start, poll);
            outer = options.factory.createParser(byLines ? InputStream.nullInputStream() : input);
        } catch (IOException e) {
            throw file.error(start, 0, new MalformedJson("22032", String.valueOf(e.getMessage()), 0));
        }
        parser = outer;
    }

    /** Moves to the next record, after the last has been read to its end. */
    boolean next() throws IOException {
        if (!byLines && !lenient) {
            return nextObject(outer);
        }
        if (parser != outer && !corrupt && nextObject(parser)) {
            return true;
        }
        while (true) {
            if (parser != outer) {
                parser.close();
            }
            parser = outer;
            textOffset = 0;
            if (!(byLines ? cutLine() : cutValue())) {
                return false;
            }
            corrupt = lenient && !isWellFormed();
            parser = options.factory.createParser(text.bytes, 0, text.length);
            if (corrupt || nextObject(parser)) {
                return true;
            }
        }
    }

    /** At the opening brace of a record that is not corrupt. */
    JsonParser parser() {
        return parser;
    }

    /** Whether the record cannot be parsed, which only a lenient mode lets pass. */
    boolean isCorrupt() {
        return corrupt;
    }

    /** The record's text, in a lenient mode. */
    Value text() {
        return text;
    }

    /** The user's error for what was thrown while this cursor or its parser was used. */
    SinterException error(IOException failure) {
        MalformedJson fault = MalformedJson.of(failure, parser);
        return file.error(start, textOffset + fault.offset, fault);
    }

    @Override
    public void close() {
        try (input;
                outer) {
            parser.close();
        } catch (IOException e) {
            throw error(e);
        }
    }

    private static boolean nextValue(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1)) {
            token = parser.nextToken();
        }
        return token != null;
    }

    private static boolean nextObject(JsonParser parser) throws IOException {
        boolean found = nextValue(parser);
        if (found && parser.currentToken() != JsonToken.START_OBJECT) {
            throw new MalformedJson("22032", "a record must be an object, not " + TokenText.describe(parser), parser);
        }
        return found;
    }

    private boolean isWellFormed() throws IOException {
        try (JsonParser trial = options.factory.createParser(text.bytes, 0, text.length)) {
            trial.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            while (nextObject(trial)) {
                trial.skipChildren();
            }
            return true;
        } catch (JsonProcessingException | MalformedJson malformed) {
            return false;
        }
    }

    private boolean cutValue() throws IOException {
        if (!nextValue(outer)) {
            return false;
        }
        long offset = outer.currentTokenLocation().getByteOffset();
        TokenText.json(outer, text);
        textOffset = offset;
        return true;
    }

    private boolean cutLine() throws IOException {
        byte[] separator = options.separator;
        byte[] line = text.buffer(1);
        long offset = consumed;
        int length = 0;
        for (int next; (next = input.read()) >= 0; ) {
            consumed++;
            if (separator.length == 0 && (next == '\n' || next == '\r')) {
                break;
            }
            if (length == JsonOptions.MAX_STRING_LENGTH) {
                throw new MalformedJson("54000", "a line is longer than the limit of " + length + " bytes", offset);
            }
            line = text.buffer(length + 1L);
            line[length++] = (byte) next;
            int from = length - separator.length;
            if (separator.length > 0
                    && from >= 0
                    && Arrays.equals(line, from, length, separator, 0, separator.length)) {
                length = from;
                break;
            }
        }
        text.setBytes(line, 0, length);
        textOffset = offset;
        return consumed > offset;
    }
}
