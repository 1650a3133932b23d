package dev.sinter.serde.json;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.text.DatetimeParser;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends scanned numbers, strings and words to one vector. Each method declines a value that does not plainly fit. */
final class ScalarFiller {
    /** The vector, if it holds strings, and so takes the text of any value. */
    final @Nullable BytesVector strings;

    private final ColumnVector vector;
    private final DataType type;
    private final TextType kind;
    private final String path;
    private final QuickDecoder.Policy policy;

    /** In which times in the usual forms are read, or null if a pattern says how they are spelled. */
    private final @Nullable Zone zone;

    private final long greatest;
    private final Value held = new Value();
    private @Nullable Function<Value, @Nullable Value> otherText;

    ScalarFiller(ColumnVector vector, String path, QuickDecoder.Policy policy) {
        this.vector = vector;
        this.path = path;
        this.policy = policy;
        type = vector.type;
        kind = TextType.of(type);
        strings = kind == TextType.STRING ? (BytesVector) vector : null;
        zone = kind.isDatetime() && policy.values().pattern(type) == null
                ? Zone.of(type, policy.values().zone())
                : null;
        greatest = type == AtomicType.BYTE
                ? Byte.MAX_VALUE
                : type == AtomicType.SHORT
                        ? Short.MAX_VALUE
                        : type == AtomicType.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    /** Takes the number that a scanner has passed, between two positions. */
    boolean number(JsonScanner number, int from, int to) {
        if (kind == TextType.INTEGER) {
            return integer(number);
        }
        return kind == TextType.DECIMAL ? decimal(number, from, to) : floating(number, from, to);
    }

    private boolean integer(JsonScanner number) {
        if (!number.isWhole() || number.digits < 0 || number.digits > greatest) {
            return false;
        }
        append(number.negative ? -number.digits : number.digits);
        return true;
    }

    private boolean floating(JsonScanner number, int from, int to) {
        if (number.negative && number.digits == 0 && number.isWhole()) {
            return false;
        }
        if (vector instanceof DoubleVector doubles) {
            double value = number.toDouble(from, to);
            doubles.ensureCapacity(doubles.size + 1L);
            doubles.values[doubles.size++] = value;
            return Double.isFinite(value);
        }
        if (kind != TextType.FLOAT) {
            return false;
        }
        vector.append(held.setDouble(TextParsers.parseFloat(number.bytes, from, to - from)));
        return Double.isFinite(held.real);
    }

    private boolean decimal(JsonScanner number, int from, int to) {
        DecimalType decimal = (DecimalType) type;
        int missing = decimal.scale() - number.scale;
        int room = decimal.precision() - missing;
        long digits = number.digits;
        if (digits < 0
                || missing < 0
                || missing > DecimalType.MAX_LONG_PRECISION
                || room < 0
                || (room <= DecimalType.MAX_LONG_PRECISION && digits >= Decimals.power(room))) {
            return anyDecimal(number.bytes, from, to, decimal);
        }
        long signed = number.negative ? -digits : digits;
        long factor = Decimals.power(missing);
        if (vector instanceof WideVector wide) {
            wide.ensureCapacity(wide.size + 1L);
            wide.highs[wide.size] = Math.multiplyHigh(signed, factor);
            wide.lows[wide.size++] = signed * factor;
        } else {
            append(signed * factor);
        }
        return true;
    }

    private boolean anyDecimal(byte[] bytes, int from, int to, DecimalType decimal) {
        try {
            TextParsers.parseWideDecimal(bytes, from, to - from, decimal.precision(), decimal.scale(), held);
        } catch (SinterException doesNotFit) {
            return false;
        }
        vector.append(held);
        return true;
    }

    boolean truth(boolean value) {
        if (kind != TextType.BOOLEAN) {
            return false;
        }
        vector.ensureCapacity(vector.size + 1L);
        ((BooleanVector) vector).values[vector.size++] = value;
        return true;
    }

    /** Takes a string that is a date or a timestamp in a usual form. */
    boolean plainTime(Value text) {
        if (zone == null) {
            return false;
        }
        long value = DatetimeParser.NOT_PLAIN;
        if (kind == TextType.DATE) {
            int day = text.length == DatetimeParser.DATE_LENGTH
                    ? DatetimeParser.plainDate(text.bytes, text.offset)
                    : DatetimeParser.NONE;
            value = day == DatetimeParser.NONE ? value : day;
        } else if (kind == TextType.TIMESTAMP || !TextValues.namesZone(text.bytes, text.offset, text.length)) {
            value = DatetimeParser.plainTimestamp(text.bytes, text.offset, text.length, zone, type, false);
        }
        if (value == DatetimeParser.NOT_PLAIN) {
            return false;
        }
        append(value);
        return true;
    }

    /** Takes any other string, for a type that is not text. */
    boolean otherText(Value text) {
        Value value = null;
        if (kind.isDatetime() || kind == TextType.CAST) {
            if (otherText == null) {
                otherText = policy.textReader(type, path);
            }
            value = otherText.apply(text);
        }
        boolean blank = text.length == 0 && policy.takesBlankForNull();
        if (value == null && (!blank || kind == TextType.BINARY || kind == TextType.CALENDAR_INTERVAL)) {
            return false;
        }
        vector.append(value == null ? held.setNull() : value);
        return true;
    }

    private void append(long value) {
        if (vector instanceof LongVector longs) {
            if (longs.size == longs.values.length) {
                longs.ensureCapacity(longs.size + 1L);
            }
            longs.values[longs.size++] = value;
        } else {
            IntVector ints = (IntVector) vector;
            if (ints.size == ints.values.length) {
                ints.ensureCapacity(ints.size + 1L);
            }
            ints.values[ints.size++] = (int) value;
        }
    }
}
