package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.catalog.Names;
import dev.sinter.context.Cancellation;
import dev.sinter.function.document.ValueFormats;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads records, and notes what they hold in a {@link Shape}. Nothing is built for a value. */
final class ShapeSurvey {
    private static final String ISO_START = "0000-00-00T00:00";
    private static final int DATE_LENGTH = 10;
    private static final int END_OF_MICROSECONDS = 26;

    final Shape root;
    boolean sawCorrupt;

    private final JsonOptions options;
    private final boolean examinesStrings;
    private final boolean hasDatePattern;
    private final boolean hasTimestampPattern;
    private final Function<Value, @Nullable Value> dates;
    private final Function<Value, @Nullable Value> timestamps;
    private final Value text = new Value();
    private int fields;

    /** Adds to what {@code root} holds already. */
    ShapeSurvey(Shape root, JsonOptions options) {
        this.root = root;
        this.options = options;
        fields = root.fieldCount();
        examinesStrings = options.detect || options.inferTimestamp;
        hasDatePattern = options.values.get("dateFormat") != null;
        hasTimestampPattern = options.values.get("timestampFormat") != null;
        dates = options.detect ? ValueFormats.parser(AtomicType.DATE, options.values) : value -> null;
        timestamps = options.inferTimestamp ? ValueFormats.parser(AtomicType.TIMESTAMP, options.values) : value -> null;
    }

    void read(JsonFile.Range range, Cancellation cancellation) {
        try (RecordCursor cursor = new RecordCursor(range, options, cancellation::check)) {
            try {
                while (cursor.next()) {
                    if (cursor.isCorrupt()) {
                        sawCorrupt = true;
                    } else {
                        object(root, cursor.parser());
                    }
                }
            } catch (IOException e) {
                throw cursor.error(e);
            }
        }
    }

    private void value(Shape shape, JsonToken token, JsonParser parser) throws IOException {
        if (token == JsonToken.VALUE_STRING) {
            shape.kinds |= examinesStrings && (shape.kinds & Shape.TEXT) == 0 ? string(shape, parser) : Shape.TEXT;
        } else if (token == JsonToken.START_OBJECT) {
            shape.kinds |= Shape.OBJECT;
            object(shape, parser);
        } else if (token == JsonToken.START_ARRAY) {
            shape.kinds |= Shape.ARRAY;
            for (JsonToken next; (next = parser.nextToken()) != JsonToken.END_ARRAY; ) {
                value(shape.element(), next, parser);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            shape.kinds |= options.primitivesAsString ? Shape.TEXT : token.isBoolean() ? Shape.BOOLEAN : Shape.NUMBER;
            if (token.isNumeric()) {
                shape.numbers.add(parser);
            }
        }
    }

    private void object(Shape shape, JsonParser parser) throws IOException {
        long object = ++shape.objects;
        Shape previous = null;
        for (String name; (name = parser.nextFieldName()) != null; ) {
            Shape member = previous == null ? shape.first : previous.following;
            if (member == null || !member.name.equals(name)) {
                member = member(shape, name, parser);
                if (previous == null) {
                    shape.first = member;
                } else {
                    previous.following = member;
                }
            }
            if (member.seenIn == object) {
                throw MalformedJson.duplicateKey(parser);
            }
            member.seenIn = object;
            previous = member;
            value(member, parser.nextToken(), parser);
        }
    }

    private Shape member(Shape shape, String name, JsonParser parser) throws MalformedJson {
        String key = Names.key(name);
        Shape member = shape.members.get(key);
        if (member == null) {
            if (++fields > JsonOptions.MAX_FIELDS) {
                throw new MalformedJson(
                        "54011",
                        "there are more different keys than the limit of " + JsonOptions.MAX_FIELDS
                                + "; give a schema, with a map for an object whose keys are data",
                        parser);
            }
            member = new Shape(name);
            shape.members.put(key, member);
        } else if (!member.name.equals(name)) {
            throw new MalformedJson(
                    "22030",
                    "the keys " + Names.quote(member.name) + " and " + Names.quote(name)
                            + " differ only in case, which names ignore; give a schema to say what to read",
                    parser);
        }
        return member;
    }

    private int string(Shape shape, JsonParser parser) throws IOException {
        if (TokenText.characters(parser, text) == null) {
            return Shape.TEXT;
        }
        boolean iso = looksIso();
        if ((hasDatePattern || (iso && text.length == DATE_LENGTH)) && dates.apply(text) != null) {
            return Shape.DATE;
        }
        if ((hasTimestampPattern || iso) && timestamps.apply(text) != null) {
            return Shape.TIMESTAMP;
        }
        String word = parser.getText();
        if (word.equals("NaN") || word.equals("Infinity") || word.equals("-Infinity")) {
            shape.numbers.addNamed();
            return options.values.flag("allowNonNumericNumbers", true) ? Shape.NAMED_NUMBER : Shape.TEXT;
        }
        return Shape.TEXT;
    }

    /** A cast takes much more, such as a year alone, and drops what is finer than a microsecond. */
    private boolean looksIso() {
        if (text.length != DATE_LENGTH && text.length < ISO_START.length()) {
            return false;
        }
        for (int i = 0; i < Math.min(text.length, ISO_START.length()); i++) {
            char wanted = ISO_START.charAt(i);
            byte found = text.bytes[i];
            if (wanted == '0' ? !isDigit(found) : found != wanted && !(wanted == 'T' && found == ' ')) {
                return false;
            }
        }
        for (int i = "0000-00-00T00:00:00.".length(); i < text.length && isDigit(text.bytes[i]); i++) {
            if (i >= END_OF_MICROSECONDS && text.bytes[i] != '0') {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
