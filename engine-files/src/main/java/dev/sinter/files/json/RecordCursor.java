package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.json.JsonStrings;
import dev.sinter.serde.json.QuickDecoder;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the records of one range. Usually one parser streams over all of it. Where a malformed record must be
 * survived, or a separator of the user's parts the records, each is first cut out as a text of its own and checked.
 *
 * <p>Where it can, it first offers each record to a {@link QuickDecoder}. A parser then sees only the declined ones.
 */
final class RecordCursor implements AutoCloseable {
    /** The heap that a byte of one long text takes on its way: the parser's characters, twice, and the value's bytes. */
    private static final int BYTES_PER_BYTE = 7;

    /** A vector may be half empty, and a batch reserves twice its size. */
    private static final int BATCH_BYTES_PER_BYTE = 4;

    private static final int LONG_TEXT_BUFFERS = 3;

    private final JsonFile file;
    private final Runnable poll;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final JsonOptions options;
    private final boolean lenient;
    private final long start;
    private final Utf8Stream input;
    private final boolean byLines;

    /** Whether the file is one corrupt record, as Spark takes a document with a syntax error to be. */
    private final boolean whole;

    private final Value text = new Value();

    /** Holds the text of the last value. */
    private final Value value = new Value();

    private final @Nullable QuickRecords quick;

    /** Over the range from some record on, unless it is read by lines. Closed while the quick decoder is reading. */
    private JsonParser outer;

    private JsonParser parser;
    private long textOffset;

    /** Whether the input stands after a record, with no parser open that has read further. */
    private boolean paused;

    private boolean inArray;
    private boolean decoded;

    /** Where the record before the parser's ended. */
    private long previousEnd;

    private boolean corrupt;

    /** Whether what follows the first value of the line is to be ignored, as Spark ignores a comma there. */
    private boolean firstOnly;

    /** How many buffers have been read since one text began to be gathered, or -1 if none is. */
    private int gathered = -1;

    /** The bytes that the longest text so far has taken. */
    private long kept;

    /** This reader's part of the query's {@link dev.sinter.memory.Admission}. */
    private long admitted;

    /** The poll is run for each buffer of input. Without a decoder, the parser gets all records. */
    RecordCursor(
            JsonFile.Range range,
            JsonOptions options,
            QueryContext context,
            TextWindow window,
            @Nullable QuickDecoder decoder,
            Runnable poll) {
        this.file = range.file();
        this.options = options;
        this.context = context;
        this.poll = poll;
        memory = context.memory().reservation("a long value in " + file.data.path());
        lenient = options.mode != JsonOptions.Mode.FAILFAST;
        Runnable polling = this::poll;
        start = file.start(range.index(), polling);
        try {
            whole = lenient && options.multiLine && !options.detect && !isSoundDocument(window);
            byLines = whole || options.separator.length > 0 || (lenient && !file.isDocument());
            input = start < 0
                    ? new Utf8Stream(InputStream.nullInputStream(), window.of(file), null, false, poll)
                    : file.open(range.index(), start, window, polling);
            if (lenient && byLines) {
                input.tolerate();
            }
            outer = options.factory.createParser(lenient && !byLines ? input : InputStream.nullInputStream());
        } catch (IOException e) {
            throw file.error(start, 0, new MalformedJson("22032", String.valueOf(e.getMessage()), 0));
        }
        parser = outer;
        paused = true;
        inArray = start > 0 && file.isArray();
        boolean usual = !whole && options.separator.length == 0 && byLines == lenient;
        quick = decoder != null && usual ? new QuickRecords(input, decoder, byLines) : null;
    }

    /** Has the quick decoder take up to so many records, and says how many. If none, {@link #next} goes on. */
    int decode(int most) {
        if (lenient || quick == null || !quick.isDue()) {
            return 0;
        }
        if (!paused) {
            pause();
        }
        return quick.read(inArray, most);
    }

    /** Moves to the next record, after the last has been read to its end. */
    boolean next() throws IOException {
        return (byLines || lenient) ? nextCut() : nextParsed();
    }

    /** Whether, in a lenient mode, the quick decoder has taken the record, so that there is no parser for it. */
    boolean isDecoded() {
        return decoded;
    }

    /** About how far the text has been read. */
    long bytesRead() {
        return input.offset();
    }

    /** Goes back to the start of the record that the parser has just read, unless that is too far. Not in a lenient mode. */
    boolean repeat() throws IOException {
        paused = input.rewind(previousEnd);
        return paused && nextParsed();
    }

    private void pause() {
        noteEnd();
        paused = input.rewind(previousEnd);
    }

    private void noteEnd() {
        previousEnd = textOffset + outer.currentLocation().getByteOffset();
        inArray = !outer.getParsingContext().inRoot();
    }

    private boolean nextParsed() throws IOException {
        if (!paused) {
            noteEnd();
        } else {
            previousEnd = input.offset();
            paused = false;
            outer.close();
            ResumedText rest = new ResumedText(input, inArray);
            textOffset = rest.offset;
            outer = options.factory.createParser(rest);
            parser = outer;
            for (int i = 0; i < rest.madeUp; i++) {
                outer.nextToken();
            }
        }
        return nextObject(outer);
    }

    private boolean nextCut() throws IOException {
        if (parser != outer
                && !corrupt
                && !(firstOnly && parser.getParsingContext().inRoot())
                && nextObject(parser)) {
            return true;
        }
        while (true) {
            if (parser != outer) {
                parser.close();
            }
            parser = outer;
            textOffset = 0;
            corrupt = false;
            decoded = quick != null && quick.isDue() && quick.read(false, 1) > 0;
            if (decoded || !(byLines ? cutLine() : cutValue())) {
                return decoded;
            }
            corrupt = lenient && (!mendEncoding() || whole || !isWellFormed());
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

    /** Consumes the value at the parser, and gives a string's characters or any other value's JSON. */
    Value valueText() throws IOException {
        gathered = 0;
        Value result = !parser.currentToken().isStructStart()
                ? JsonStrings.utf8(parser, value)
                : options.keepsSource() ? source(value) : TokenText.json(parser, value);
        endGathering();
        return result;
    }

    /** The number of characters in the string at the parser. */
    int textLength() throws IOException {
        gathered = 0;
        int length = parser.getTextLength();
        endGathering();
        return length;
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
        if (!lenient && failure instanceof JsonProcessingException && fault.sqlState.equals("22032")) {
            fault = new MalformedJson(fault.sqlState, fault.getMessage() + MalformedJson.MODE_HINT, fault.offset);
        }
        return file.error(start, textOffset + fault.offset, fault);
    }

    @Override
    public void close() {
        memory.release();
        keepAdmitted(0);
        try (input) {
            outer.close();
            parser.close();
        } catch (IOException e) {
            throw error(e);
        }
    }

    private void poll() {
        context.cancellation().check();
        if (gathered >= 0 && gathered++ > 0) {
            long needed = (long) gathered * Utf8Stream.BUFFER_BYTES * BYTES_PER_BYTE;
            boolean turnsLong = gathered == LONG_TEXT_BUFFERS && needed > kept;
            // The buffers that grow for a text are kept.
            kept = Math.max(kept, needed);
            memory.resize(Math.max(kept, turnsLong ? advance() : memory.held()));
        }
        poll.run();
    }

    /**
     * What is reserved at once for a text that turns out to be long. Readers that went on step by step would all run out of
     * memory with half a text in hand, and none could give any back.
     */
    private long advance() {
        MemoryBudget budget = context.memory();
        long longest = Math.min(JsonOptions.MAX_STRING_LENGTH, file.mostTextBytes());
        long wanted = Math.min(longest * (BYTES_PER_BYTE + BATCH_BYTES_PER_BYTE), budget.limit() / 3);
        keepAdmitted(0);
        budget.admission().enter(wanted, budget.limit() / 4 * 3, context.cancellation());
        admitted = wanted;
        return Math.min(wanted, (budget.limit() - budget.used()) / 4 * 3);
    }

    private void keepAdmitted(long bytes) {
        if (admitted > bytes) {
            context.memory().admission().leave(admitted - bytes);
            admitted = bytes;
        }
    }

    private void endGathering() {
        if (gathered >= LONG_TEXT_BUFFERS) {
            memory.resize(Math.min(memory.held(), kept + kept / BYTES_PER_BYTE * BATCH_BYTES_PER_BYTE));
            keepAdmitted(memory.held());
        }
        gathered = -1;
    }

    /** What is left of an {@link #advance} for the batch that takes the long text, which then need not wait for it. */
    long reservedForBatch() {
        return Math.max(0, memory.held() - kept);
    }

    /** Consumes the array or object at the parser, and gives it as the file spells it. */
    @SuppressWarnings("ReferenceEquality")
    private Value source(Value out) throws IOException {
        long from = parser.currentTokenLocation().getByteOffset();
        if (parser != outer) {
            parser.skipChildren();
            return out.setBytes(
                    text.bytes, (int) from, (int) (parser.currentLocation().getByteOffset() - from));
        }
        ByteArrayOutputStream copy = new ByteArrayOutputStream(0);
        input.copyFrom(textOffset + from, copy);
        parser.skipChildren();
        input.stopCopying();
        return out.setBytes(
                copy.toByteArray(), 0, (int) (parser.currentLocation().getByteOffset() - from));
    }

    private boolean isSoundDocument(TextWindow window) throws IOException {
        try (JsonParser trial = options.factory.createParser(file.open(0, 0, window, this::poll))) {
            while (nextValue(trial)) {
                trial.skipChildren();
            }
            return true;
        } catch (JsonParseException malformed) {
            return false;
        }
    }

    /** Says whether the text is UTF-8, and makes it so. */
    private boolean mendEncoding() {
        byte[] mended = text.string().getBytes(StandardCharsets.UTF_8);
        if (Arrays.equals(mended, 0, mended.length, text.bytes, 0, text.length)) {
            return true;
        }
        text.setBytes(mended, 0, mended.length);
        return false;
    }

    private boolean nextValue(JsonParser parser) throws IOException {
        if (options.variantColumn != null) {
            return parser.nextToken() != null;
        }
        JsonToken token = parser.nextToken();
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1)) {
            token = parser.nextToken();
        }
        return token != null;
    }

    private boolean nextObject(JsonParser parser) throws IOException {
        boolean found = nextValue(parser);
        if (found && parser.currentToken() != JsonToken.START_OBJECT && options.variantColumn == null) {
            throw new MalformedJson(
                    "22032",
                    "a record must be an object, not " + TokenText.describe(parser) + MalformedJson.MODE_HINT,
                    parser);
        }
        return found;
    }

    private boolean isWellFormed() throws IOException {
        firstOnly = false;
        boolean firstIsSound = false;
        try (JsonParser trial = options.factory.createParser(text.bytes, 0, text.length)) {
            while (nextObject(trial)) {
                trial.skipChildren();
                firstIsSound |= trial.getParsingContext().inRoot();
            }
            return true;
        } catch (JsonProcessingException | MalformedJson malformed) {
            firstOnly = firstIsSound && !options.detect;
            return firstOnly;
        }
    }

    private boolean cutValue() throws IOException {
        if (!nextValue(outer)) {
            return false;
        }
        long offset = outer.currentTokenLocation().getByteOffset();
        gathered = 0;
        if (!outer.currentToken().isStructStart() || options.detect) {
            TokenText.json(outer, text);
        } else {
            source(text);
        }
        endGathering();
        textOffset = offset;
        return true;
    }

    private boolean cutLine() throws IOException {
        byte[] separator = options.separator;
        byte[] line = text.buffer(1);
        long offset = input.offset();
        int length = 0;
        gathered = 0;
        for (int next; (next = input.read()) >= 0; ) {
            if (separator.length == 0 && !whole && (next == '\n' || next == '\r')) {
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
        endGathering();
        text.setBytes(line, 0, length);
        textOffset = offset;
        return input.offset() > offset;
    }
}
