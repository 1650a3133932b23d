package dev.sinter.serde.json;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON values as the types that are not nested. */
public final class JsonScalars {
    /** Reads the value at the parser. The result is valid until the next call, and null if the value does not fit. */
    public interface Reader {
        @Nullable
        Value read(JsonParser parser) throws IOException;
    }

    private static final long MICROS_PER_SECOND = 1_000_000;

    private JsonScalars() {}

    public static Reader reader(DataType type, FormatOptions options) {
        Value out = new Value();
        return switch (TextType.of(type)) {
            case NULL -> parser -> out.setNull();
            case BOOLEAN ->
                parser -> parser.currentToken().isBoolean() ? out.setBoolean(parser.getBooleanValue()) : null;
            case INTEGER -> parser -> integer(parser, type, out);
            case FLOAT, DOUBLE -> {
                boolean named = options.flag("allowNonNumericNumbers", true);
                yield parser -> parser.currentToken().isNumeric()
                        ? out.setDouble(type == AtomicType.FLOAT ? parser.getFloatValue() : parser.getDoubleValue())
                        : named && isString(parser) ? namedNumber(parser.getText(), out) : null;
            }
            case DECIMAL ->
                parser -> parser.currentToken().isNumeric() || isString(parser)
                        ? TextValues.fit(TextValues.decimal(parser.getText()), (DecimalType) type, out)
                        : null;
            case STRING -> {
                JsonBuffer buffer = new JsonBuffer();
                yield parser -> buffer.takeText(parser, out);
            }
            case VARIANT -> new VariantParser(out)::read;
            case BINARY -> parser -> isString(parser) ? binary(parser.getText(), out) : null;
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP, CAST, CALENDAR_INTERVAL, NESTED, OPAQUE ->
                fromString(type, options, out);
        };
    }

    /** A timestamp may also be a number of seconds. */
    private static Reader fromString(DataType type, FormatOptions options, Value out) {
        Function<Value, @Nullable Value> text = TextValues.parser(type, options);
        return parser -> {
            if (isString(parser)) {
                return text.apply(out.setString(parser.getText()));
            }
            Value seconds = type == AtomicType.TIMESTAMP ? integer(parser, AtomicType.LONG, out) : null;
            boolean fits = seconds != null
                    && seconds.low <= Long.MAX_VALUE / MICROS_PER_SECOND
                    && seconds.low >= Long.MIN_VALUE / MICROS_PER_SECOND;
            return fits ? out.setLong(out.low * MICROS_PER_SECOND) : null;
        };
    }

    private static boolean isString(JsonParser parser) {
        return parser.currentToken() == JsonToken.VALUE_STRING;
    }

    private static @Nullable Value integer(JsonParser parser, DataType type, Value out) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_NUMBER_INT) {
            return null;
        }
        try {
            if (type == AtomicType.BYTE || type == AtomicType.SHORT) {
                return out.setLong(type == AtomicType.BYTE ? parser.getByteValue() : parser.getShortValue());
            }
            return out.setLong(type == AtomicType.INT ? parser.getIntValue() : parser.getLongValue());
        } catch (InputCoercionException outOfRange) {
            return null;
        }
    }

    private static @Nullable Value namedNumber(String name, Value out) {
        return switch (name) {
            case "NaN" -> out.setDouble(Double.NaN);
            case "+INF", "+Infinity", "Infinity" -> out.setDouble(Double.POSITIVE_INFINITY);
            case "-INF", "-Infinity" -> out.setDouble(Double.NEGATIVE_INFINITY);
            default -> null;
        };
    }

    private static @Nullable Value binary(String base64, Value out) {
        try {
            byte[] bytes = Base64Variants.getDefaultVariant().decode(base64);
            return out.setBytes(bytes, 0, bytes.length);
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }
}
