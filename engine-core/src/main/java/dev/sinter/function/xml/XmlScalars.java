package dev.sinter.function.xml;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of an element or attribute as a value, for one worker. */
final class XmlScalars {
    static final Pattern WHOLE = Pattern.compile("[-+]?\\d++");
    static final Pattern REAL = Pattern.compile("[-+]?((\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?|Infinity)|NaN");

    private final FormatOptions options;
    private final Map<DataType, Function<Value, @Nullable Value>> parsers = new HashMap<>();

    XmlScalars(FormatOptions options) {
        this.options = options;
    }

    /** A new holder of the value, or null if the text does not fit the type. */
    @Nullable
    Value parse(String text, DataType type) {
        return switch (TextType.of(type)) {
            case NULL -> new Value().setNull();
            case STRING -> new Value().setString(text);
            case BOOLEAN -> truth(text);
            case DECIMAL -> TextValues.fit(TextValues.decimal(text), (DecimalType) type, new Value());
            case FLOAT, DOUBLE -> real(TextValues.isGrouped(text) ? text.replace(",", "") : text, type);
            case INTEGER -> WHOLE.matcher(text).matches() ? byOptions(text, type) : null;
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP, CAST -> byOptions(text, type);
            case BINARY, CALENDAR_INTERVAL, NESTED, VARIANT, OPAQUE -> null;
        };
    }

    private @Nullable Value byOptions(String text, DataType type) {
        Value value = parsers.computeIfAbsent(type, key -> TextValues.parser(key, options))
                .apply(new Value().setString(text));
        return value == null ? null : new Value().copyFrom(value, type.layout());
    }

    private static @Nullable Value truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> new Value().setBoolean(true);
            case "false", "0" -> new Value().setBoolean(false);
            default -> null;
        };
    }

    private static @Nullable Value real(String text, DataType type) {
        return REAL.matcher(text).matches()
                ? new Value().setDouble(type == AtomicType.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text))
                : null;
    }
}
