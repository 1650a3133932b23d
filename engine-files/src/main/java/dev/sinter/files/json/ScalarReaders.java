package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.datetime.Zone;
import dev.sinter.files.dates.DateText;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.JsonScalars;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the common spellings of a type without allocating, and leaves the others to the functions' reader. */
final class ScalarReaders {
    private final JsonOptions options;
    private final DateOrders orders;
    private final Supplier<RecordCursor> records;
    private final Value out = new Value();
    private final DateText date = new DateText();

    /** Whether values that Spark damages, such as 200 as a tinyint, are read as it reads them rather than malformed. */
    private final boolean asSpark;

    ScalarReaders(JsonOptions options, DateOrders orders, Supplier<RecordCursor> records) {
        this.options = options;
        this.orders = orders;
        this.records = records;
        asSpark = !options.detect && options.mode != JsonOptions.Mode.FAILFAST;
    }

    JsonScalars.Reader of(DataType type, String path) {
        if (type == AtomicType.STRING) {
            return parser -> records.get().valueText();
        }
        if (type == AtomicType.NULL) {
            return parser -> null;
        }
        JsonScalars.Reader general = JsonScalars.reader(type, options.values);
        if (type == AtomicType.BYTE && !asSpark) {
            // Jackson takes 128 to 255 for unsigned bytes.
            return parser -> {
                Value value = general.read(parser);
                return value != null && value.low == parser.getIntValue() ? value : null;
            };
        }
        if (type.isFloating() && options.detect) {
            return parser -> {
                Value value = general.read(parser);
                boolean overflows = value != null && Double.isInfinite(value.real) && endsInDigit(parser);
                return overflows ? null : value;
            };
        }
        if (type instanceof DecimalType) {
            return decimals(type, general);
        }
        return TextType.of(type).isDatetime() ? times(type, path, general) : general;
    }

    /** The general reader drops all commas, and so takes "1,5" for 15. */
    private JsonScalars.Reader decimals(DataType type, JsonScalars.Reader general) {
        Function<Value, @Nullable Value> cast = TextValues.parser(type, options.values);
        return parser -> {
            JsonToken token = parser.currentToken();
            if (token != JsonToken.VALUE_STRING && !token.isNumeric()) {
                return null;
            }
            Value text = records.get().valueText();
            Value value = cast.apply(text);
            boolean retries = value == null
                    && text.length <= JsonOptions.MAX_NUMBER_LENGTH
                    && (asSpark || TextValues.isGrouped(parser.getText()));
            return retries ? general.read(parser) : value;
        };
    }

    private JsonScalars.Reader times(DataType type, String path, JsonScalars.Reader general) {
        Times times = new Times(type, path);
        return parser -> {
            if (parser.currentToken() != JsonToken.VALUE_STRING) {
                return general.read(parser);
            }
            Value value = times.apply(records.get().valueText());
            if (times.doubt != null) {
                throw new MalformedJson(
                        "22007",
                        "in the field " + Names.quote(path) + ", " + TokenText.describe(parser) + " " + times.doubt,
                        parser);
            }
            return value;
        };
    }

    /** Reads the characters of a string as a value that is no string, giving null for one that does not fit. */
    Function<Value, @Nullable Value> text(DataType type, String path) {
        return TextType.of(type).isDatetime() ? new Times(type, path) : TextValues.parser(type, options.values);
    }

    private final class Times implements Function<Value, @Nullable Value> {
        /** Why the last text, though a date, has given null. */
        @Nullable
        String doubt;

        private final DataType type;
        private final boolean free;
        private final int known;
        private final @Nullable Zone zone;
        private final Function<Value, @Nullable Value> cast;

        Times(DataType type, String path) {
            this.type = type;
            cast = TextValues.parser(type, options.values);
            free = options.readsFreeDates(type);
            known = orders.at(Names.key(path));
            zone = type == AtomicType.TIMESTAMP ? Zone.of(options.values.zone()) : null;
        }

        @Override
        public @Nullable Value apply(Value text) {
            doubt = null;
            int end = text.offset + text.length;
            boolean iso = text.length > 4 && text.bytes[text.offset + 4] == '-' && text.bytes[end - 1] <= '9';
            Value value = !free || iso ? cast.apply(text) : null;
            if (value != null || !free) {
                return value;
            }
            if (!date.scan(text.bytes, text.offset, end) || !(date.isValid(true) || date.isValid(false))) {
                return cast.apply(text);
            }
            doubt = date.needsOrder || date.shortYear ? DateOrders.doubt(date, text.string(), known) : null;
            if (doubt != null) {
                return null;
            }
            boolean dayFirst = date.isValid(true) && (known == DateOrders.DAY_FIRST || !date.isValid(false));
            return out.setLong(type == AtomicType.DATE ? date.day(dayFirst) : date.timestamp(dayFirst, zone));
        }
    }

    private static boolean endsInDigit(JsonParser parser) throws IOException {
        return Character.isDigit(parser.getTextCharacters()[parser.getTextOffset() + parser.getTextLength() - 1]);
    }
}
