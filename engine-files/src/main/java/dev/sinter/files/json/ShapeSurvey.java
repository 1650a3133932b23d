package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.files.dates.DateText;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.TextValues;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads records, and notes what they hold in a {@link InferredType}. Nothing is built for a value. */
final class ShapeSurvey {
    /** About what a field's {@link InferredType} takes in the heap. */
    private static final int SHAPE_BYTES = 320;

    private static final int FIELDS_PER_RESERVATION = 256;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    final InferredType root = new InferredType("");
    boolean sawCorrupt;

    private final JsonOptions options;
    private final boolean examinesStrings;
    private final boolean hasDatePattern;
    private final boolean hasTimestampPattern;
    private final Function<Value, @Nullable Value> dates;
    private final Function<Value, @Nullable Value> timestamps;
    private final Value text = new Value();
    private final DateText date = new DateText();
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private int fields;

    ShapeSurvey(JsonOptions options, QueryContext context) {
        this.options = options;
        this.context = context;
        memory = context.memory().reservation("the keys of JSON records");
        examinesStrings = options.detect || options.inferTimestamp || options.prefersDecimal;
        hasDatePattern = options.values.get("dateFormat") != null;
        hasTimestampPattern = options.values.get("timestampFormat") != null;
        dates = options.detect ? TextValues.parser(AtomicType.DATE, options.values) : value -> null;
        timestamps = options.inferTimestamp ? TextValues.parser(AtomicType.TIMESTAMP, options.values) : value -> null;
    }

    void release() {
        memory.release();
    }

    void read(JsonFile.Range range) {
        try (RecordCursor cursor = new RecordCursor(range, options, context, () -> {})) {
            try {
                while (cursor.next()) {
                    if (cursor.isCorrupt()) {
                        sawCorrupt = true;
                    } else {
                        object(root, cursor);
                    }
                }
            } catch (IOException e) {
                throw cursor.error(e);
            }
        }
    }

    private void value(InferredType shape, JsonToken token, RecordCursor cursor) throws IOException {
        JsonParser parser = cursor.parser();
        if (token == JsonToken.VALUE_STRING) {
            shape.kinds |= (shape.kinds & InferredType.TEXT) == 0 ? string(shape, cursor) : InferredType.TEXT;
        } else if (token == JsonToken.START_OBJECT) {
            shape.kinds |= InferredType.OBJECT;
            object(shape, cursor);
        } else if (token == JsonToken.START_ARRAY) {
            shape.kinds |= InferredType.ARRAY;
            for (JsonToken next; (next = parser.nextToken()) != JsonToken.END_ARRAY; ) {
                value(shape.element(), next, cursor);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            shape.kinds |= options.primitivesAsString
                    ? InferredType.TEXT
                    : token.isBoolean() ? InferredType.BOOLEAN : InferredType.NUMBER;
            if (token.isNumeric()) {
                shape.numbers.add(parser);
            }
        }
    }

    private void object(InferredType shape, RecordCursor cursor) throws IOException {
        JsonParser parser = cursor.parser();
        InferredType previous = null;
        for (String name; (name = parser.nextFieldName()) != null; ) {
            InferredType member = previous == null ? shape.first : previous.following;
            if (member == null || !member.name.equals(name)) {
                member = member(shape, name, parser);
                if (previous == null) {
                    shape.first = member;
                } else {
                    previous.following = member;
                }
            }

            previous = member;
            value(member, parser.nextToken(), cursor);
        }
    }

    private InferredType member(InferredType shape, String name, JsonParser parser) throws MalformedJson {
        String key = Names.key(name);
        InferredType member = shape.members.get(key);
        if (member == null) {
            if (++fields > JsonOptions.MAX_FIELDS) {
                throw new MalformedJson(
                        "54011",
                        "there are more different keys than the limit of " + JsonOptions.MAX_FIELDS
                                + "; give a schema, with a map for an object whose keys are data",
                        parser);
            }
            if (fields % FIELDS_PER_RESERVATION == 0) {
                memory.resize((long) fields * SHAPE_BYTES);
            }
            member = new InferredType(name);
            shape.members.put(key, member);
        }
        return member;
    }

    private int string(InferredType shape, RecordCursor cursor) throws IOException {
        int length = cursor.textLength();
        if (length == 0) {
            shape.emptyText = true;
            return 0;
        }
        if (!examinesStrings || length > JsonOptions.MAX_NUMBER_LENGTH) {
            return InferredType.TEXT;
        }
        cursor.valueText(text);

        BigDecimal number = options.prefersDecimal && !options.detect ? TextValues.decimal(text.string()) : null;
        if (number != null
                && number.scale() >= 0
                && Math.max(number.precision(), number.scale()) <= DecimalType.MAX_PRECISION) {
            shape.numbers.addQuoted(number);
            return InferredType.NUMBER;
        }
        int time = time(shape);
        if (time != InferredType.TEXT) {
            return time;
        }
        String word = text.string();
        if (word.equals("NaN") || word.equals("Infinity") || word.equals("-Infinity")) {
            shape.numbers.addNamed();
            return options.values.flag("allowNonNumericNumbers", true) ? InferredType.NAMED_NUMBER : InferredType.TEXT;
        }
        return InferredType.TEXT;
    }

    /** Detection takes the spellings that it takes in CSV. Spark takes all that a cast does, such as a year alone. */
    private int time(InferredType shape) {
        if (hasDatePattern && dates.apply(text) != null) {
            return InferredType.DATE;
        }
        if ((hasTimestampPattern || !options.detect) && timestamps.apply(text) != null) {
            return InferredType.TIMESTAMP;
        }
        if (!options.detect || !date.scan(text.bytes, 0, text.length) || !(date.isValid(true) || date.isValid(false))) {
            return InferredType.TEXT;
        }
        if (!options.readsFreeDates(date.hasTime ? AtomicType.TIMESTAMP : AtomicType.DATE)) {
            return date.iso && text.length == DATE_LENGTH && !hasDatePattern ? InferredType.DATE : InferredType.TEXT;
        }
        if (date.shortYear) {
            return InferredType.TEXT;
        }
        int order = DateOrders.evidence(date);
        shape.orders |= order;
        shape.eitherOrder |= order == 0 && date.dependsOnOrder();
        return date.hasTime ? InferredType.TIMESTAMP : InferredType.DATE;
    }
}
