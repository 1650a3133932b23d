package dev.sinter.serde;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.text.ScalarText;
import dev.sinter.text.TextFormatters;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.variant.binary.VariantPrinter;
import dev.sinter.vector.Value;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
            case VARIANT -> new VariantPrinter(options.zone())::print;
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
        int scale = type.scale();
        TextPrinter plain = type.layout() == Layout.WIDE
                ? (value, out) -> TextFormatters.formatWideDecimal(value.high, value.low, scale, out)
                : (value, out) -> TextFormatters.formatDecimal(value.low, scale, out);
        if (style != Style.SPARK || scale <= 6) {
            return plain;
        }
        // Only a number below a millionth has an exponent.
        return (value, out) -> {
            long high = type.layout() == Layout.WIDE ? value.high : value.low >> 63;
            if (scale - 6 <= DecimalType.MAX_LONG_PRECISION && !Decimals.fits(high, value.low, scale - 6)) {
                plain.print(value, out);
            } else {
                out.setString(value.decimal(type).toString());
            }
        };
    }

    private static TextPrinter timestamps(DataType type, FormatOptions options, Style style) {
        boolean zoned = type == AtomicType.TIMESTAMP;
        Zone zone = zoned ? Zone.of(options.zone()) : null;
        if (style != Style.SPARK) {
            return (value, out) -> printIso(value.low, zone, out);
        }
        TextPrinter anyYear = byPattern(type, "yyyy-MM-dd'T'HH:mm:ss[.SSS]" + (zoned ? "[XXXXX]" : ""), options);
        return (value, out) -> {
            // Within some 1,900 years of 1970, a year has four digits.
            if (value.low > -6e16 && value.low < 6e16) {
                printIso(value.low - Math.floorMod(value.low, 1000), zone, out);
            } else {
                anyYear.print(value, out);
            }
        };
    }

    private static void printIso(long timestamp, @Nullable Zone zone, Value out) {
        byte[] text = out.buffer(ScalarText.TIMESTAMP_BYTES + ScalarText.OVERRUN);
        out.setBytes(text, 0, ScalarText.writeIsoTimestamp(text, 0, timestamp, zone));
    }
}
