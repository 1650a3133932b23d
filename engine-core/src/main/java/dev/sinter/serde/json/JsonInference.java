package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.datetime.Zone;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.TextValues;
import dev.sinter.text.DatetimeParser;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads values, and notes what they hold in an {@link InferredType}. Nothing is built for a value. */
public final class JsonInference {
    /** Where the JSON comes from, with its limits and what it detects. */
    public interface Source {
        /** Whether the string at the parser is empty. */
        boolean isEmpty(JsonParser parser) throws IOException;

        /** The string at the parser, or null if it is too long to be anything but text. */
        @Nullable
        Value text(JsonParser parser) throws IOException;

        /** Called before an object that has {@code siblings} fields gets another. */
        void addField(int siblings, JsonParser parser) throws IOException;

        /** The kind of a string, where the rules detect. */
        default int detect(InferredType place, Value text) {
            return InferredType.TEXT;
        }

        /** Whether {@link #detect} takes the usual forms of ISO 8601 for dates and timestamps, and notes nothing else. */
        default boolean detectsPlainTimes() {
            return false;
        }
    }

    private final InferenceRules rules;
    private final Source source;
    private final boolean examinesStrings;
    private final boolean plainTimes;
    private final boolean keepsDigits;
    private final InferredType trial = new InferredType("");
    private final Function<Value, @Nullable Value> timestamps;

    public JsonInference(InferenceRules rules, Source source) {
        this.rules = rules;
        this.source = source;
        examinesStrings = rules.detects() || rules.inferTimestamp() || rules.prefersDecimal();
        plainTimes = source.detectsPlainTimes();
        keepsDigits = rules.detects();
        timestamps = rules.inferTimestamp() && !rules.detects()
                ? TextValues.parser(AtomicType.TIMESTAMP, rules.values())
                : text -> null;
    }

    /** Consumes the value that starts with a token. */
    public void add(InferredType place, JsonToken token, JsonParser parser) throws IOException {
        if (token == JsonToken.VALUE_STRING) {
            place.kinds |= (place.kinds & InferredType.TEXT) == 0 ? string(place, parser) : InferredType.TEXT;
        } else if (token == JsonToken.START_OBJECT) {
            place.kinds |= InferredType.OBJECT;
            addMembers(place, parser);
        } else if (token == JsonToken.START_ARRAY) {
            place.kinds |= InferredType.ARRAY;
            addElements(place, parser);
        } else if (token != JsonToken.VALUE_NULL) {
            place.kinds |= rules.primitivesAsString()
                    ? InferredType.TEXT
                    : token.isBoolean() ? InferredType.BOOLEAN : InferredType.NUMBER;
            if (token.isNumeric() && !rules.primitivesAsString()) {
                JsonNumbers.add(parser, place.numbers, rules.isFunction());
            }
        }
    }

    private void addElements(InferredType place, JsonParser parser) throws IOException {
        for (JsonToken next; (next = parser.nextToken()) != JsonToken.END_ARRAY; ) {
            if (rules.isFunction()) {
                // Only in a place of its own does an object show which keys it repeats.
                InferredType element = new InferredType("");
                add(element, next, parser);
                place.element().addKeepingRepeats(element, rules);
            } else {
                add(place.element(), next, parser);
            }
        }
    }

    private void addMembers(InferredType place, JsonParser parser) throws IOException {
        InferredType previous = null;
        for (String name; (name = parser.nextFieldName()) != null; ) {
            InferredType member = previous == null ? place.first : previous.following;
            if (member == null || !member.name.equals(name)) {
                member = member(place, name, parser);
                if (previous == null) {
                    place.first = member;
                } else {
                    previous.following = member;
                }
            }
            previous = member;
            add(member, parser.nextToken(), parser);
        }
    }

    private InferredType member(InferredType place, String name, JsonParser parser) throws IOException {
        String key = rules.isFunction() ? name : Names.key(name);
        if (rules.isFunction() && place.members.containsKey(key)) {
            key = name + '\0' + place.members.size();
        }
        InferredType member = place.members.get(key);
        if (member == null) {
            source.addField(place.members.size(), parser);
            member = new InferredType(name);
            place.members.put(key, member);
        }
        return member;
    }

    /** Spark takes for a timestamp all that a cast does, such as a year alone. */
    private int string(InferredType place, JsonParser parser) throws IOException {
        if (source.isEmpty(parser)) {
            place.emptyText = true;
            return 0;
        }
        Value text = examinesStrings ? source.text(parser) : null;
        return text == null ? InferredType.TEXT : kind(place, text);
    }

    /** Whether {@link #add} would learn nothing from the number that a scanner has passed, between two positions. */
    boolean knowsNumber(InferredType place, JsonScanner number, int from, int to) {
        return rules.primitivesAsString()
                ? place.has(InferredType.TEXT)
                : place.has(InferredType.NUMBER) && JsonNumbers.isCovered(number, from, to, place.numbers, keepsDigits);
    }

    boolean knowsBoolean(InferredType place) {
        return place.has(rules.primitivesAsString() ? InferredType.TEXT : InferredType.BOOLEAN);
    }

    /**
     * Whether {@link #add} would learn nothing from a string, at a place that has had no text.
     *
     * @param plain whether it is known to be a date or a timestamp in a usual form
     */
    boolean knowsString(InferredType place, Value text, boolean plain) {
        if (text.length == 0) {
            return place.emptyText;
        }
        if (plainTimes && (plain || isPlainTime(text))) {
            return place.has(text.length == DatetimeParser.DATE_LENGTH ? InferredType.DATE : InferredType.TIMESTAMP);
        }
        if (!examinesStrings || text.length > JsonScanner.MAX_NUMBER_LENGTH) {
            return false;
        }
        trial.forgetScalars();
        trial.kinds = kind(trial, text);
        return place.coversScalars(trial);
    }

    private static boolean isPlainTime(Value text) {
        return DatetimeParser.plainTimestamp(
                        text.bytes, text.offset, text.length, Zone.UTC, AtomicType.TIMESTAMP, false)
                != DatetimeParser.NOT_PLAIN;
    }

    private int kind(InferredType place, Value text) {
        if (rules.detects()) {
            return source.detect(place, text);
        }
        BigDecimal number = rules.prefersDecimal() ? TextValues.decimal(text.string()) : null;
        if (number != null
                && number.scale() >= 0
                && Math.max(number.precision(), number.scale()) <= DecimalType.MAX_PRECISION) {
            place.numbers.add(number, NumberClassifier.FRACTION);
            return InferredType.NUMBER;
        }
        return timestamps.apply(text) != null ? InferredType.TIMESTAMP : InferredType.TEXT;
    }
}
