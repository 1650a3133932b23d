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
    private final Value text = new Value();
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
            return parser -> records.get().valueText(text);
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
            Value value = cast.apply(records.get().valueText(text));
            boolean retries = value == null
                    && text.length <= JsonOptions.MAX_NUMBER_LENGTH
                    && (asSpark || TextValues.isGrouped(parser.getText()));
            return retries ? general.read(parser) : value;
        };
    }

    private JsonScalars.Reader times(DataType type, String path, JsonScalars.Reader general) {
        Function<Value, @Nullable Value> cast = TextValues.parser(type, options.values);
        boolean free = options.readsFreeDates(type);
        int known = orders.at(Names.key(path));
        Zone zone = type == AtomicType.TIMESTAMP ? Zone.of(options.values.zone()) : null;
        return parser -> {
            if (parser.currentToken() != JsonToken.VALUE_STRING) {
                return general.read(parser);
            }
            records.get().valueText(text);
            boolean iso = text.length > 4 && text.bytes[4] == '-' && text.bytes[text.length - 1] <= '9';
            Value value = !free || iso ? cast.apply(text) : null;
            if (value != null || !free) {
                return value;
            }
            if (!date.scan(text.bytes, 0, text.length) || !(date.isValid(true) || date.isValid(false))) {
                return cast.apply(text);
            }
            String doubt = date.needsOrder || date.shortYear ? DateOrders.doubt(date, parser.getText(), known) : null;
            if (doubt != null) {
                throw new MalformedJson(
                        "22007",
                        "in the field " + Names.quote(path) + ", " + TokenText.describe(parser) + " " + doubt,
                        parser);
            }
            boolean dayFirst = date.isValid(true) && (known == DateOrders.DAY_FIRST || !date.isValid(false));
            return out.setLong(type == AtomicType.DATE ? date.day(dayFirst) : date.timestamp(dayFirst, zone));
        };
    }

    private static boolean endsInDigit(JsonParser parser) throws IOException {
        return Character.isDigit(parser.getTextCharacters()[parser.getTextOffset() + parser.getTextLength() - 1]);
    }
}
