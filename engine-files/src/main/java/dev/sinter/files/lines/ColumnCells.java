package dev.sinter.files.lines;

import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.text.DoubleText;
import dev.sinter.text.ScalarText;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.WideVector;
import org.jspecify.annotations.Nullable;

/**
 * Prints the values of one column into {@link OpenLines}, for one worker, and passes over its NULLs. Numbers, booleans and
 * times in their usual form have a loop each. A format says how to print any other value, and may add loops.
 */
public abstract class ColumnCells {
    private static final String NUMBER = "-.0123456789";

    /** "true" and "false", the first letter lowest. */
    private static final long TRUE = 0x6575_7274L;

    private static final long FALSE = 0x65_736C_6166L;

    /** The most digits after the point that a decimal has before Java writes it with an exponent. */
    private static final int PLAIN_SCALE = 6;

    protected final OpenLines lines;
    private final TextType kind;
    private final int scale;
    private final long leastDecimal;
    private final @Nullable Zone zone;
    private final StringBuilder builder = new StringBuilder();

    /**
     * @param typed whether the loops are used, if the type has one
     * @param style the style of decimals
     */
    protected ColumnCells(
            DataType type, FormatOptions options, boolean typed, TextPrinter.Style style, OpenLines lines) {
        this.lines = lines;
        this.kind = typed && !alphabet(type, options).isEmpty() ? TextType.of(type) : TextType.OPAQUE;
        this.scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        boolean exponents = kind == TextType.DECIMAL && style == TextPrinter.Style.SPARK && scale > PLAIN_SCALE;
        this.leastDecimal = exponents ? Decimals.power(scale - PLAIN_SCALE) : 0;
        this.zone = kind == TextType.TIMESTAMP ? Zone.of(options.zone()) : null;
    }

    /** The characters that a type's loop may write, or none if it has no loop. */
    public static String alphabet(DataType type, FormatOptions options) {
        return switch (options.pattern(type) == null ? TextType.of(type) : TextType.OPAQUE) {
            case BOOLEAN -> "truefals";
            case INTEGER -> NUMBER;
            case DECIMAL -> ((DecimalType) type).scale() <= DecimalType.MAX_LONG_PRECISION ? NUMBER : "";
            case FLOAT, DOUBLE -> NUMBER + "E";
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP -> NUMBER + "+:TZ";
            case NULL, STRING, BINARY, CAST, CALENDAR_INTERVAL, NESTED, VARIANT, OPAQUE -> "";
        };
    }

    /** The bytes that each line must promise this column, beside the length of a string. */
    public final int width() {
        return switch (kind) {
            case BOOLEAN -> "false".length();
            case INTEGER -> ScalarText.INTEGER_BYTES;
            case DECIMAL -> ScalarText.DECIMAL_BYTES;
            case FLOAT, DOUBLE -> DoubleText.BYTES;
            case DATE -> ScalarText.DATE_BYTES;
            case TIMESTAMP, LOCAL_TIMESTAMP -> ScalarText.TIMESTAMP_BYTES;
            case NULL, STRING, BINARY, CAST, CALENDAR_INTERVAL, NESTED, VARIANT, OPAQUE -> 0;
        };
    }

    /** Prints one value that is not NULL, through {@link OpenLines#append}. */
    protected abstract void printOne(ColumnVector column, int row, int line);

    /** The bytes that a line has promised to one value. */
    protected final int promised(ColumnVector column, int row) {
        return column instanceof BytesVector strings ? strings.lengths[row] : width();
    }

    public void print(ColumnVector column, int from) {
        switch (kind) {
            case BOOLEAN -> booleans((BooleanVector) column, from);
            case INTEGER -> {
                if (column instanceof IntVector integers) {
                    integers(integers, from);
                } else {
                    longs((LongVector) column, from);
                }
            }
            case DECIMAL -> {
                if (column instanceof WideVector wide) {
                    decimals(column, wide.highs, wide.lows, from);
                } else {
                    decimals(column, null, ((LongVector) column).values, from);
                }
            }
            case FLOAT -> floats((FloatVector) column, from);
            case DOUBLE -> doubles((DoubleVector) column, from);
            case DATE -> dates((IntVector) column, from);
            case TIMESTAMP, LOCAL_TIMESTAMP -> timestamps((LongVector) column, from);
            default -> others(column, from);
        }
    }

    private void others(ColumnVector column, int from) {
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                printOne(column, from + line, line);
            }
        }
    }

    private void booleans(BooleanVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                boolean value = column.values[from + line];
                ScalarText.put(lines.text, ends[line], value ? TRUE : FALSE);
                ends[line] += value ? 4 : 5;
            }
        }
    }

    private void integers(IntVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                ends[line] = ScalarText.writeInteger(lines.text, ends[line], column.values[from + line]);
            }
        }
    }

    private void longs(LongVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                ends[line] = ScalarText.writeInteger(lines.text, ends[line], column.values[from + line]);
            }
        }
    }

    private void decimals(ColumnVector column, long @Nullable [] highs, long[] lows, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            int row = from + line;
            if (!column.isNull(row)) {
                long value = lows[row];
                // The least long has no magnitude, and so fails this test too.
                if (Math.abs(value) >= leastDecimal && (highs == null || highs[row] == value >> 63)) {
                    ends[line] = ScalarText.writeDecimal(lines.text, ends[line], value, scale);
                } else {
                    printOne(column, row, line);
                }
            }
        }
    }

    private void floats(FloatVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                float value = column.values[from + line];
                if (Float.isFinite(value)) {
                    ends[line] = DoubleText.writeFloat(lines.text, ends[line], value, builder);
                } else {
                    printOne(column, from + line, line);
                }
            }
        }
    }

    private void doubles(DoubleVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                double value = column.values[from + line];
                if (Double.isFinite(value)) {
                    ends[line] = DoubleText.write(lines.text, ends[line], value, builder);
                } else {
                    printOne(column, from + line, line);
                }
            }
        }
    }

    private void dates(IntVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                ends[line] = ScalarText.writeDate(lines.text, ends[line], column.values[from + line]);
            }
        }
    }

    private void timestamps(LongVector column, int from) {
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            if (!column.isNull(from + line)) {
                ends[line] = ScalarText.writeIsoTimestamp(lines.text, ends[line], column.values[from + line], zone);
            }
        }
    }

    /**
     * Copies a string to the end of a line, without moving that end, and looks at its bytes on the way.
     *
     * @param first an ASCII character to look for, in every byte of a word
     * @return a word whose lowest bit says that the string may hold one of the two bytes or a control character, and whose
     *     other bits that it has bytes outside ASCII
     */
    protected static long copyAndTest(
            byte[] data, int start, int length, byte[] text, int at, long first, long second) {
        if (start + length > data.length - Long.BYTES) {
            return 1;
        }
        long hits = 0;
        long tops = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = SwarSearch.at(data, start + done);
            ScalarText.put(text, at + done, word);
            long inside = SwarSearch.TOPS >>> (Byte.SIZE * Math.max(0, done + Long.BYTES - length));
            long below = (word - ' ' * SwarSearch.ONES)
                    | ((word ^ first) - SwarSearch.ONES)
                    | ((word ^ second) - SwarSearch.ONES);
            hits |= below & ~word & inside;
            tops |= word & inside;
        }
        return tops | (hits == 0 ? 0 : 1);
    }
}
