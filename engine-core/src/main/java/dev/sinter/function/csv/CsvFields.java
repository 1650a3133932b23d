package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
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
            case NULL -> text -> out.setNull();
            case BOOLEAN ->
                text -> spells(text, "true") || spells(text, "false") ? out.setBoolean(spells(text, "true")) : null;
            case DECIMAL -> text -> TextValues.fit(TextValues.decimal(text.string()), (DecimalType) type, out);
            case FLOAT, DOUBLE -> {
                Map<String, Double> named = new HashMap<>();
                named.put(options.text("positiveInf", "Inf"), Double.POSITIVE_INFINITY);
                named.put(options.text("negativeInf", "-Inf"), Double.NEGATIVE_INFINITY);
                named.put(options.text("nanValue", "NaN"), Double.NaN);
                yield text -> real(text.string(), type, named, out);
            }
            case INTEGER -> {
                Function<Value, @Nullable Value> cast = TextValues.parser(type, options);
                yield text -> isInteger(text) ? cast.apply(text) : null;
            }
            case STRING, BINARY, DATE, TIMESTAMP, LOCAL_TIMESTAMP, CAST, CALENDAR_INTERVAL, OPAQUE ->
                TextValues.parser(type, options);
        };
    }

    /** The first type that the text fits. */
    static DataType infer(Value text, FormatOptions options) {
        for (DataType type : List.of(AtomicType.INT, AtomicType.LONG)) {
            if (fits(text, type, options)) {
                return type;
            }
        }
        BigDecimal number = TextValues.decimal(text.string());
        if (number != null && number.scale() == 0 && number.precision() <= DecimalType.MAX_PRECISION) {
            return new DecimalType(number.precision(), 0);
        }
        if (fits(text, AtomicType.DOUBLE, options)) {
            return AtomicType.DOUBLE;
        }
        FormatOptions dates =
                new FormatOptions(Map.of("dateformat", options.text("dateFormat", "yyyy-MM-dd")), options.zone());
        if (options.flag("preferDate", true) && fits(text, AtomicType.DATE, dates)) {
            return AtomicType.DATE;
        }
        if (options.get("timestampFormat") == null
                && TIME_OF_DAY.matcher(text.string()).matches()) {
            throw SinterException.unsupported("the type time");
        }
        if (fits(text, AtomicType.TIMESTAMP, options)) {
            return AtomicType.TIMESTAMP;
        }
        return fits(text, AtomicType.BOOLEAN, options) ? AtomicType.BOOLEAN : AtomicType.STRING;
    }

    private static boolean fits(Value text, DataType type, FormatOptions options) {
        return parser(type, options).apply(text) != null;
    }

    private static boolean spells(Value text, String word) {
        return TextParsers.spells(text.bytes, text.offset, text.offset + text.length, word);
    }

    private static boolean isInteger(Value text) {
        for (int i = 0; i < text.length; i++) {
            byte next = text.bytes[text.offset + i];
            if ((next < '0' || next > '9') && (i > 0 || (next != '+' && next != '-'))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Value real(String text, DataType type, Map<String, Double> named, Value out) {
        Double special = named.get(text);
        if (special != null) {
            return out.setDouble(special);
        }
        try {
            return out.setDouble(type == AtomicType.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text));
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
