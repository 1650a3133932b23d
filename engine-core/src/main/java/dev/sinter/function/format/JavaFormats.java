package dev.sinter.function.format;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.ZoneOffset;
import java.util.Formatter;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats that are defined as the JDK's, in the locale of the United States whatever the machine's. */
public final class JavaFormats {
    public static final String NAMES = "format_number format_string printf";

    private static final String GROUPED = "#,##0";

    /** Each specifier becomes an object. A long template with few of them costs no more than its text. */
    private static final int MANY_SPECIFIERS = 10_000;
    /** Finds the width and the precision of each specifier. */
    private static final Pattern SIZES = Pattern.compile("%%|%(?:\\d++\\$)?[-#+ 0,(<]*+(\\d{0,10})(?:\\.(\\d{1,10}))?");

    private JavaFormats() {}

    @SqlFunction(
            names = "format_number",
            takes = "numeric, int|string",
            returns = "string",
            description =
                    "A number with commas between thousands, rounded half to even to so many decimals; or in a pattern"
                            + " of java.text.DecimalFormat. NULL for a negative count.",
            example = "format_number(1234.567, 2) => 1,234.57")
    public static Expression formatNumber(Arguments call) {
        String method = call.type(1) == AtomicType.INT ? "withDecimals" : "withPattern";
        return call.call(AtomicType.STRING, Implementation.of(JavaFormats.class, method, call.type(0)));
    }

    private record Decimals(int count, DecimalFormat format) {}

    @Scalar(canFail = true, returnsNull = true)
    public static void withDecimals(Value number, int decimals, DataType type, Value out) {
        if (number.isNull || decimals < 0) {
            out.setNull();
            return;
        }
        long units = FixedPoint.round(number, type, decimals, true);
        if (units >= 0) {
            int length = FixedPoint.length(units, decimals, true) + (FixedPoint.isNegative(number, type) ? 1 : 0);
            byte[] text = out.buffer(length);
            text[0] = '-';
            FixedPoint.write(text, length, units, decimals, true);
            out.setBytes(text, 0, length);
            return;
        }
        Decimals prepared = out.state instanceof Decimals kept && kept.count == decimals ? kept : prepare(decimals);
        out.state = prepared;
        out.setString(prepared.format.format(boxed(number, type)));
    }

    private static Decimals prepare(int decimals) {
        ResultBytes.check(2L * decimals);
        DecimalFormat format = decimalFormat(GROUPED);
        format.setMinimumFractionDigits(decimals);
        return new Decimals(decimals, format);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void withPattern(Value number, byte[] pattern, int at, int length, DataType type, Value out) {
        if (number.isNull) {
            out.setNull();
            return;
        }
        DecimalFormat format =
                LastValueCache.get(out, DecimalFormat.class, pattern, at, length, JavaFormats::decimalFormat);
        out.setString(format.format(boxed(number, type)));
    }

    private static DecimalFormat decimalFormat(String pattern) {
        ValueLimits.checkSyntax("A pattern for format_number", pattern);
        try {
            return new DecimalFormat(
                    pattern.isEmpty() ? GROUPED : pattern, DecimalFormatSymbols.getInstance(Locale.US));
        } catch (IllegalArgumentException e) {
            throw new SinterException("22023", "Invalid pattern for format_number: " + Utf8.excerpt(pattern), e);
        }
    }

    @SqlFunction(
            names = "format_string printf",
            takes = "string, any...",
            returns = "string",
            description = "The arguments in a format of java.util.Formatter.",
            example = "format_string('%s has %03d', 'Ann', 7) => Ann has 007")
    public static Expression formatString(Arguments call) {
        List<DataType> types = Expression.typesOf(call.list().subList(1, call.size()));
        return call.call(AtomicType.STRING, Implementation.of(JavaFormats.class, "formatted", types));
    }

    @Scalar(canFail = true)
    public static void formatted(byte[] format, int at, int length, Value[] values, List<DataType> types, Value out) {
        PlainFormat prepared = LastValueCache.get(out, PlainFormat.class, format, at, length, JavaFormats::checked);
        if (!prepared.fill(values, types, out)) {
            formatAny(prepared.text, values, types, out);
        }
    }

    private static void formatAny(String text, Value[] values, List<DataType> types, Value out) {
        @Nullable Object[] arguments = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            arguments[i] = values[i].isNull ? null : boxed(values[i], types.get(i));
        }
        try {
            out.setString(new Formatter(new BoundedText(), Locale.US)
                    .format(text, arguments)
                    .toString());
        } catch (IllegalFormatException e) {
            throw new SinterException(
                    "22023",
                    "The format " + Utf8.excerpt(text) + " is invalid or does not fit its arguments: " + e.getMessage(),
                    e);
        }
    }

    private static PlainFormat checked(String format) {
        if (format.chars().filter(character -> character == '%').count() > MANY_SPECIFIERS) {
            ValueLimits.checkSyntax("A format with many specifiers", format);
        }
        long total = 0;
        for (Matcher sizes = SIZES.matcher(format); sizes.find(); ) {
            for (int group = 1; group <= 2; group++) {
                String digits = sizes.group(group);
                total += digits == null || digits.isEmpty() ? 0 : Long.parseLong(digits);
            }
        }
        ResultBytes.check(total);
        return new PlainFormat(format);
    }

    /** As in Spark, dates, timestamps and intervals are the numbers that they are stored as. */
    private static Object boxed(Value value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal);
        }
        if (type == AtomicType.BYTE) {
            return (byte) value.low;
        }
        if (type == AtomicType.SHORT) {
            return (short) value.low;
        }
        return switch (type.layout()) {
            case BOOLEAN -> value.low != 0;
            case INT -> (int) value.low;
            case LONG -> value.low;
            case FLOAT -> (float) value.real;
            case DOUBLE -> value.real;
            case WIDE, BYTES -> ValueText.of(value, type, ZoneOffset.UTC);
            case NESTED -> nested((NestedVector) value.vector, value.position);
        };
    }

    /** Spark's forms: {@code [1,null]} for an array or a struct, and {@code keys: [a], values: [1]} for a map. */
    private static String nested(NestedVector vector, int row) {
        if (vector instanceof MapVector map) {
            return "keys: " + listed(map, row, map.keys) + ", values: " + listed(map, row, map.values);
        }
        return listed(vector, row, vector.children);
    }

    private static String listed(NestedVector vector, int row, ColumnVector... children) {
        BoundedText text = new BoundedText().append('[');
        Value part = new Value();
        String comma = "";
        for (int i = 0; i < vector.length(row); i++) {
            for (ColumnVector child : children) {
                child.read(vector.start(row) + i, part);
                text.append(comma)
                        .append(part.isNull ? "null" : boxed(part, child.type).toString());
                comma = ",";
            }
        }
        return text.append(']').toString();
    }

    /** A format may use one long argument any number of times. */
    private static final class BoundedText implements Appendable {
        private final StringBuilder text = new StringBuilder();

        @Override
        public BoundedText append(CharSequence part) {
            return append(part, 0, part.length());
        }

        @Override
        public BoundedText append(CharSequence part, int start, int end) {
            ResultBytes.check((long) text.length() + end - start);
            text.append(part, start, end);
            return this;
        }

        @Override
        public BoundedText append(char character) {
            text.append(character);
            return this;
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
