package dev.sinter.serde.csv;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextValues;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes variants of CSV fields, for one worker. Each is the first that its text can be of a bigint, a decimal, a date,
 * a timestamp, a boolean and a string. A result is valid until the next.
 */
public final class FieldVariants {
    private static final int LONG_DIGITS = 18;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();
    private static final int MAX_NUMBER_LENGTH = 100;

    private final VariantBuilder builder;
    private final Value result = new Value();
    private final Value digits = new Value();
    private final Function<Value, @Nullable Value> dates;
    private final Function<Value, @Nullable Value> timestamps;
    private final boolean prefersDates;
    private final boolean datePattern;
    private final boolean timestampPattern;

    public FieldVariants(FormatOptions options) {
        builder = new VariantBuilder(result);
        dates = TextValues.parser(AtomicType.DATE, options);
        timestamps = TextValues.parser(AtomicType.TIMESTAMP, options);
        prefersDates = options.flag("preferDate", true);
        datePattern = options.pattern(AtomicType.DATE) != null;
        timestampPattern = options.pattern(AtomicType.TIMESTAMP) != null;
    }

    /** The variant of one field that is not NULL. */
    public Value of(Value text) {
        builder.start();
        add(text);
        return builder.finish(result);
    }

    /** Starts the object for a whole record. */
    public void startRecord() {
        builder.start().open();
    }

    /** Adds a field, which may be NULL, to the record. */
    public void field(Value name, Value text) {
        builder.key(name);
        if (text.isNull) {
            builder.addNull();
        } else {
            add(text);
        }
    }

    public Value finishRecord() {
        builder.close(VariantKind.OBJECT);
        return builder.finish(result);
    }

    private void add(Value text) {
        int end = text.offset + text.length;
        if (text.length <= LONG_DIGITS && CsvInference.isWhole(text.bytes, text.offset, end)) {
            builder.addLong(TextParsers.parseLong(text.bytes, text.offset, text.length));
        } else if (CsvInference.isBoolean(text.bytes, text.offset, end)) {
            builder.addBoolean(text.length == "true".length());
        } else if (!addNumber(text) && !addTime(text)) {
            builder.addString(text);
        }
    }

    private boolean addNumber(Value text) {
        if (text.length > MAX_NUMBER_LENGTH || !isNumeral(text)) {
            return false;
        }
        String written = text.string();
        BigDecimal number =
                written.contains(",") && !TextValues.isGrouped(written) ? null : TextValues.decimal(written);
        if (number == null
                || number.scale() > DecimalType.MAX_PRECISION
                || (long) number.precision() - Math.min(0, number.scale()) > DecimalType.MAX_PRECISION) {
            return false;
        }
        digits.setUnscaled(number.setScale(Math.max(0, number.scale())).unscaledValue());
        if (digits.high == digits.low >> 63
                && CsvInference.isWhole(text.bytes, text.offset, text.offset + text.length)) {
            builder.addLong(digits.low);
        } else {
            builder.addDecimal(digits.high, digits.low, Math.max(0, number.scale()));
        }
        return true;
    }

    /** Whether text has only a number's characters, with signs only where they can stand. */
    private static boolean isNumeral(Value text) {
        for (int i = 0; i < text.length; i++) {
            byte next = text.bytes[text.offset + i];
            boolean fits = (next == '-' || next == '+')
                    ? i == 0 || (text.bytes[text.offset + i - 1] | 0x20) == 'e'
                    : isDigit(next) || next == '.' || next == ',' || (i > 0 && (next | 0x20) == 'e');
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    /** Without a pattern, only what begins as a date does is tried, since a failed try is slow. */
    private boolean addTime(Value text) {
        boolean dated = text.length > 4 && isDigit(text.bytes[text.offset]) && text.bytes[text.offset + 4] == '-';
        boolean mayBeDate = datePattern || (dated && text.length == DATE_LENGTH && text.bytes[text.offset + 7] == '-');
        Value date = prefersDates && mayBeDate ? dates.apply(text) : null;
        Value time = date == null && (timestampPattern || dated) ? timestamps.apply(text) : date;
        if (time != null) {
            builder.addScalar(time, date == null ? AtomicType.TIMESTAMP : AtomicType.DATE);
        }
        return time != null;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
