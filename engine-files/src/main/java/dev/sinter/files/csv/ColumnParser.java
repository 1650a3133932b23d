package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.cast.TextParsers;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import org.jspecify.annotations.Nullable;

/** Parses one column's fields of a batch into its vector, in a loop for each type. */
final class ColumnParser {
    private static final int YEAR_DIGITS = 4;

    final ColumnVector vector;

    private final Field field;
    private final int ordinal;
    private final Tokenizer tokenizer;
    private final long[] fields;
    private final int first;
    private final byte[] nullValue;
    private final TextDecoder decoder;
    private final Zone zone;
    private final @Nullable DatetimePattern pattern;
    private final Value wide = new Value();

    /** The row being parsed, for errors. */
    private int current;

    ColumnParser(Field field, int ordinal, Tokenizer tokenizer, CsvDialect dialect, Zone zone) {
        this.field = field;
        this.ordinal = ordinal;
        this.tokenizer = tokenizer;
        this.zone = zone;
        pattern = dialect.patterns().get(field.type());
        vector = ColumnVector.of(field.type(), tokenizer.capacity);
        fields = tokenizer.fields;
        first = tokenizer.firstField(ordinal);
        nullValue = dialect.nullValue().getBytes(dialect.charset());
        decoder = new TextDecoder(dialect.charset());
    }

    /** Refuses a column that CSV cannot hold. */
    static void checkType(Field field) {
        DataType type = field.type();
        if (type == AtomicType.NULL
                || type == AtomicType.INTERVAL
                || !(type instanceof AtomicType || type instanceof DecimalType)) {
            throw SinterException.unsupported("the type " + type.sql() + " of the CSV column `" + field.name() + "`");
        }
    }

    /** Fills the vector from the tokenizer's last batch. Strings are a view of {@code data}. */
    void parse(byte[] data, int rows) {
        vector.clear();
        vector.size = rows;
        if (nullValue.length > 0) {
            emptyNullValues(data, rows);
        }
        if (vector instanceof BytesVector strings) {
            locateStrings(rows, strings);
            boolean decodes = field.type() == AtomicType.STRING && !tokenizer.isAscii();
            if (decodes) {
                decoder.decode(data, strings, rows, ordinal);
            }
            if (!decodes || !decoder.copies()) {
                strings.borrow(data);
            }
            return;
        }
        try {
            parseValues(data, rows);
        } catch (SinterException e) {
            throw new MalformedField(e.sqlState(), e.reason(), start(current), ordinal);
        }
    }

    private void parseValues(byte[] data, int rows) {
        DataType type = field.type();
        if (pattern != null) {
            parseByPattern(data, rows, pattern);
        } else if (type == AtomicType.LONG) {
            parseLongs(data, rows, ((LongVector) vector).values);
        } else if (type == AtomicType.INT) {
            parseInts(data, rows, ((IntVector) vector).values);
        } else if (type == AtomicType.DATE) {
            parseDates(data, rows, ((IntVector) vector).values);
        } else if (type == AtomicType.TIMESTAMP) {
            parseTimestamps(data, rows, ((LongVector) vector).values);
        } else if (type == AtomicType.DOUBLE) {
            parseDoubles(data, rows, ((DoubleVector) vector).values);
        } else if (type instanceof DecimalType decimal && vector instanceof LongVector longs) {
            parseDecimals(data, rows, longs.values, decimal.precision(), decimal.scale());
        } else {
            for (int row = 0; row < rows; row++) {
                if (isPresent(row)) {
                    parseOther(data, row);
                }
            }
        }
    }

    private void parseLongs(byte[] data, int rows, long[] out) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseLong(data, start(row), length(row));
            }
        }
    }

    private void parseInts(byte[] data, int rows, int[] out) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseInt(data, start(row), length(row));
            }
        }
    }

    private void parseDates(byte[] data, int rows, int[] out) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDate(data, start(row), dateLength(data, row));
            }
        }
    }

    private void parseTimestamps(byte[] data, int rows, long[] out) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseTimestamp(data, start(row), dateLength(data, row), zone);
            }
        }
    }

    /** The field's length, unless it is a bare number: a cast reads a spreadsheet's day 45671 as that year. */
    private int dateLength(byte[] data, int row) {
        int start = start(row);
        int length = length(row);
        if (length > YEAR_DIGITS && data[start + YEAR_DIGITS] == '-') {
            return length;
        }
        for (int at = start; at < start + length; at++) {
            if (data[at] > ' ' && (data[at] < '0' || data[at] > '9')) {
                return length;
            }
        }
        throw new SinterException(
                "22007",
                "a bare number is not a " + field.type().sql()
                        + "; give its pattern in the options, or read it as a number and convert it");
    }

    private void parseByPattern(byte[] data, int rows, DatetimePattern format) {
        for (int row = 0; row < rows; row++) {
            if (!isPresent(row)) {
                continue;
            }
            if (vector instanceof IntVector dates) {
                dates.values[row] = format.parseDate(data, start(row), length(row));
            } else {
                ((LongVector) vector).values[row] = field.type() == AtomicType.TIMESTAMP
                        ? format.parse(data, start(row), length(row), zone)
                        : format.parseWithoutZone(data, start(row), length(row));
            }
        }
    }

    private void parseDoubles(byte[] data, int rows, double[] out) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDouble(data, start(row), length(row));
            }
        }
    }

    private void parseDecimals(byte[] data, int rows, long[] out, int precision, int scale) {
        for (int row = 0; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDecimal(data, start(row), length(row), precision, scale);
            }
        }
    }

    private void parseOther(byte[] data, int row) {
        int start = start(row);
        int length = length(row);
        if (vector instanceof BooleanVector booleans) {
            booleans.values[row] = TextParsers.parseBoolean(data, start, length);
        } else if (field.type() == AtomicType.TIMESTAMP_NTZ) {
            ((LongVector) vector).values[row] = TextParsers.parseTimestampNtz(data, start, dateLength(data, row));
        } else if (vector instanceof FloatVector floats) {
            floats.values[row] = TextParsers.parseFloat(data, start, length);
        } else if (vector instanceof WideVector wides && field.type() instanceof DecimalType decimal) {
            TextParsers.parseWideDecimal(data, start, length, decimal.precision(), decimal.scale(), wide);
            wides.highs[row] = wide.high;
            wides.lows[row] = wide.low;
        } else {
            ((IntVector) vector).values[row] = field.type() == AtomicType.BYTE
                    ? TextParsers.parseByte(data, start, length)
                    : TextParsers.parseShort(data, start, length);
        }
    }

    private void locateStrings(int rows, BytesVector out) {
        for (int row = 0; row < rows; row++) {
            int length = length(row);
            out.starts[row] = start(row);
            out.lengths[row] = Math.max(0, length);
            if (length == 0) {
                setNull(row);
            }
        }
    }

    private void emptyNullValues(byte[] data, int rows) {
        for (int row = 0; row < rows; row++) {
            if (Ordering.equal(data, start(row), length(row), nullValue, 0, nullValue.length)) {
                fields[first + row] = (long) start(row) << 32;
            }
        }
    }

    /** Whether a row has text to parse; if not, it becomes NULL. */
    private boolean isPresent(int row) {
        current = row;
        if (length(row) > 0) {
            return true;
        }
        setNull(row);
        return false;
    }

    private void setNull(int row) {
        if (!field.nullable()) {
            throw new MalformedField("22004", "the column does not take NULL", start(row), ordinal);
        }
        vector.setNull(row);
    }

    private int start(int row) {
        return (int) (fields[first + row] >>> 32);
    }

    private int length(int row) {
        return (int) fields[first + row];
    }
}
