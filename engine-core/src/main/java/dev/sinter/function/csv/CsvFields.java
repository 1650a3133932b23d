package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.serde.csv.FieldVariants;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Value;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a CSV field as a value, by rules that are stricter than a cast's, and infers its type. */
final class CsvFields {
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:\\d\\d:\\d\\d(\\.\\d+)?");

    private CsvFields() {}

    /** The result is valid until the next call, and null for text that does not fit. */
    static Function<Value, @Nullable Value> parser(DataType type, FormatOptions options) {
        Value out = new Value();
        return switch (TextType.of(type)) {
            case NESTED -> throw SinterException.unsupported("a CSV field of type " + type.sql());
            case VARIANT -> new FieldVariants(options)::of;
            case NULL -> text -> out.setNull();
            case BOOLEAN -> text -> bool(text, out);
            case DECIMAL -> text -> TextValues.fit(TextValues.decimal(text.string()), (DecimalType) type, out);
            case FLOAT, DOUBLE -> {
                Map<String, String> named = namedNumbers(options);
                yield text -> real(text.string(), type, named, out);
            }
            case INTEGER -> {
                Function<Value, @Nullable Value> cast = TextValues.parser(type, options);
                yield text -> CsvInference.isWhole(text.bytes, text.offset, text.offset + text.length)
                        ? cast.apply(text)
                        : null;
            }
            case STRING, BINARY, DATE, TIMESTAMP, LOCAL_TIMESTAMP, CAST, CALENDAR_INTERVAL, OPAQUE ->
                TextValues.parser(type, options);
        };
    }

    static CsvInference inference(FormatOptions options) {
        Function<DataType, @Nullable DatetimePattern> patterns = type -> {
            String pattern = type == AtomicType.DATE ? options.text("dateFormat", "yyyy-MM-dd") : options.pattern(type);
            return pattern == null ? null : DatetimePattern.forParsing(pattern);
        };
        return new CsvInference(
                namedNumbers(options),
                CsvInference.Commas.DROPPED,
                Integer.MAX_VALUE,
                options.flag("preferDate", true),
                patterns,
                Zone.of(options.zone()));
    }

    /** The first type that the text fits. */
    static DataType infer(Value text, CsvInference inference, FormatOptions options) {
        DataType type = inference.infer(text.bytes, text.offset, text.offset + text.length);
        if ((type == AtomicType.TIMESTAMP || type == AtomicType.STRING)
                && options.pattern(AtomicType.TIMESTAMP) == null
                && TIME_OF_DAY.matcher(text.string()).matches()) {
            return parser(TimeType.DEFAULT, options).apply(text) != null ? TimeType.DEFAULT : AtomicType.STRING;
        }
        return type;
    }

    private static Map<String, String> namedNumbers(FormatOptions options) {
        return CsvInference.namedNumbers(
                options.text("nanValue", "NaN"),
                options.text("positiveInf", "Inf"),
                options.text("negativeInf", "-Inf"));
    }

    private static @Nullable Value bool(Value text, Value out) {
        return CsvInference.isBoolean(text.bytes, text.offset, text.offset + text.length)
                ? out.setBoolean(text.length == "true".length())
                : null;
    }

    private static @Nullable Value real(String text, DataType type, Map<String, String> named, Value out) {
        String number = named.getOrDefault(text, text);
        try {
            return out.setDouble(type == AtomicType.FLOAT ? Float.parseFloat(number) : Double.parseDouble(number));
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
