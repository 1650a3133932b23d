package dev.sinter.serde;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.text.ScalarText;
import dev.sinter.text.TextFormatters;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.function.UnaryOperator;

/** Writes the values of one type as text in UTF-8, without quotes. */
@FunctionalInterface
public interface TextPrinter {
    /** Where Spark's text for a value differs from that which files get. */
    enum Style {
        /** A timestamp is cut to milliseconds, and a small decimal has an exponent. */
        SPARK,
        /** A timestamp keeps its microseconds, and a decimal is written as a cast does. */
        LOSSLESS
    }

    /** Points {@code out}, which the caller keeps between rows, at the text of a value that is not NULL. */
    void print(Value value, Value out);

    /** A printer for one worker, by the options' pattern for the type if there is one. */
    static TextPrinter of(DataType type, FormatOptions options, Style style) {
        TextType text = TextType.of(type);
        String written = options.pattern(type);
        if (written != null) {
            return byPattern(type, written, options);
        }
        return switch (text) {
            case NULL, BOOLEAN -> (value, out) -> TextFormatters.formatBoolean(value.low != 0, out);
            case INTEGER -> (value, out) -> TextFormatters.formatInteger(value.low, out);
            case FLOAT -> (value, out) -> TextFormatters.formatFloat((float) value.real, out);
            case DOUBLE -> (value, out) -> TextFormatters.formatDouble(value.real, out);
            case DECIMAL -> decimals((DecimalType) type, style);
            case STRING -> (value, out) -> out.setBytes(value.bytes, value.offset, value.length);
            case DATE -> (value, out) -> TextFormatters.formatDate((int) value.low, out);
            case TIMESTAMP, LOCAL_TIMESTAMP -> timestamps(type, options, style);
            case BINARY, CAST, CALENDAR_INTERVAL, NESTED, OPAQUE -> {
                UnaryOperator<Value> cast = TextValues.cast(type, AtomicType.STRING, options.zone());
                yield (value, out) -> {
                    Value result = cast.apply(value);
                    out.setBytes(result.bytes, result.offset, result.length);
                };
            }
        };
    }

    private static TextPrinter byPattern(DataType type, String written, FormatOptions options) {
        DatetimePattern pattern = DatetimePattern.forFormatting(written);
        Zone zone = Zone.of(options.zone());
        return (value, out) -> TextType.format(type, pattern, value.low, zone, out);
    }

    private static TextPrinter decimals(DecimalType type, Style style) {
        if (style == Style.SPARK) {
            return (value, out) -> out.setString(value.decimal(type).toString());
        }
        int scale = type.scale();
        return type.layout() == Layout.WIDE
                ? (value, out) -> TextFormatters.formatWideDecimal(value.high, value.low, scale, out)
                : (value, out) -> TextFormatters.formatDecimal(value.low, scale, out);
    }

    private static TextPrinter timestamps(DataType type, FormatOptions options, Style style) {
        boolean zoned = type == AtomicType.TIMESTAMP;
        if (style == Style.SPARK) {
            return byPattern(type, "yyyy-MM-dd'T'HH:mm:ss[.SSS]" + (zoned ? "[XXXXX]" : ""), options);
        }
        Zone zone = zoned ? Zone.of(options.zone()) : null;
        return (value, out) -> {
            byte[] text = out.buffer(ScalarText.TIMESTAMP_BYTES + ScalarText.OVERRUN);
            out.setBytes(text, 0, ScalarText.writeIsoTimestamp(text, 0, value.low, zone));
        };
    }
}
