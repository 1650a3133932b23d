package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.files.dates.DateText;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.text.TextParsers;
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
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Parses one column's fields of a batch into its vector, in a loop for each type. */
final class ColumnParser {
    private static final int YEAR_DIGITS = 4;

    final ColumnVector vector;

    private final Field field;
    private final TextType textType;
    private final int ordinal;
    private final Tokenizer tokenizer;
    private final long[] fields;
    private final int first;
    private final byte[] nullValue;
    private final CsvOptions options;
    private final @Nullable NumberText number;
    private final @Nullable DateText date;
    private final ColumnFormat spelling;
    private final byte[] emptyValue;
    private final Zone zone;

    /** Whether {@code ""} is NULL in a column of text. Spark compares what it stands for with {@code nullValue}. */
    private final boolean emptyIsNull;

    /** Whether the column has numbers or booleans, of which Spark knows other spellings than a cast. */
    private final boolean spelledAsInJava;

    private final @Nullable DatetimePattern pattern;
    /** For {@link TextType#CAST}, whose values are ints or longs. */
    private final @Nullable UnaryOperator<Value> cast;

    /** Stores the values that are spelled plainly, unless the type or the options leave none to it. */
    private final @Nullable PlainColumn plainColumn;

    private final Value wide = new Value();

    /** The row being parsed, for errors. */
    private int current;

    /** The row at which parsing starts, or goes on after a malformed value. */
    private int from;

    ColumnParser(Field field, int ordinal, Tokenizer tokenizer, CsvOptions options, ColumnFormat spelling) {
        this.field = field;
        this.ordinal = ordinal;
        this.tokenizer = tokenizer;
        this.options = options;
        this.spelling = spelling;
        zone = options.zone;
        DataType type = field.type();
        textType = TextType.of(type);
        boolean temporal = textType.isDatetime();
        cast = textType == TextType.CAST
                ? TextValues.strictParser(type, new FormatOptions(options.writtenPatterns, ZoneOffset.UTC))
                : null;
        number = spelling.decimalMark() != 0 && type.isNumeric() ? new NumberText() : null;
        date = spelling.freeDates() && temporal ? new DateText() : null;
        pattern = spelling.pattern() != null && temporal
                ? spelling.pattern()
                : date != null ? null : options.patterns.get(type);
        vector = ColumnVector.of(type, tokenizer.capacity);
        fields = tokenizer.fields;
        first = tokenizer.firstField(ordinal);
        nullValue = options.nullValue;
        emptyValue = options.emptyValue;
        emptyIsNull = !options.detect && !tokenizer.quoting.neverNull() && Arrays.equals(emptyValue, nullValue);
        spelledAsInJava = options.sparkValues && (type.isNumeric() || type == AtomicType.BOOLEAN);
        boolean plainNumbers = spelling.decimalMark() != ',' && !options.localComma && !options.renamesSpecials;
        boolean plain = PlainColumn.takesTimes(type) ? pattern == null : PlainColumn.takesNumbers(type) && plainNumbers;
        plainColumn = plain && field.nullable() && options.maxChars < 0 ? new PlainColumn(vector, zone) : null;
    }

    /** Refuses a column that CSV cannot hold. */
    static void checkType(Field field) {
        DataType type = field.type();
        boolean readable = switch (TextType.of(type)) {
            case BOOLEAN,
                    INTEGER,
                    FLOAT,
                    DOUBLE,
                    DECIMAL,
                    STRING,
                    BINARY,
                    DATE,
                    TIMESTAMP,
                    LOCAL_TIMESTAMP,
                    CAST,
                    VARIANT -> true;
            case NULL, CALENDAR_INTERVAL, NESTED, OPAQUE -> false;
        };
        if (!readable) {
            throw SinterException.unsupported("the type " + type.sql() + " of the CSV column `" + field.name() + "`")
                    .named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
        }
    }

    /** Fills the vector from the tokenizer's last batch. Strings are a view of {@code data}. */
    void parse(byte[] data, int rows) {
        vector.clear();
        vector.size = rows;
        if (plainColumn != null) {
            parseMostlyPlain(data, rows, plainColumn);
            return;
        }
        tokenizer.clean(ordinal, rows, nullValue, vector instanceof BytesVector);
        if (options.maxChars >= 0) {
            checkLengths(data, rows);
        }
        if (vector instanceof BytesVector strings) {
            parseStrings(data, rows, strings);
            return;
        }
        parseRows(data, 0, rows);
    }

    private void parseMostlyPlain(byte[] data, int rows, PlainColumn column) {
        PlainValues values = tokenizer.plainValues(ordinal, rows, nullValue, textType.isDatetime());
        int row = column.store(values, 0, rows);
        if (row < rows) {
            tokenizer.clean(ordinal, rows, nullValue, false);
        }
        while (row < rows) {
            int end = row + 1;
            while (end < rows && values.shapes[end] == values.shapes[row]) {
                end++;
            }
            parseRows(data, row, end);
            row = column.store(values, end, rows);
        }
    }

    /** Parses the rows from {@code firstRow} up to {@code rows}, however they are spelled. */
    private void parseRows(byte[] data, int firstRow, int rows) {
        boolean plain = !spelledAsInJava || arePlain(data, firstRow, rows);
        for (from = firstRow; from < rows; from = current + 1) {
            try {
                if (plain) {
                    parseValues(data, rows);
                } else {
                    parseAsSpark(data, rows);
                }
                return;
            } catch (SinterException e) {
                if (plain && spelledAsInJava) {
                    // Spark may still read what a cast does not.
                    plain = false;
                    current--;
                    continue;
                }
                if (!tokenizer.lenient) {
                    throw new MalformedField(
                            e.sqlState(),
                            e.reason().replaceFirst("\\.$", "") + MalformedField.MODE_HINT,
                            start(current),
                            ordinal);
                }
                tokenizer.malformed[current] = true;
                setNull(current);
            }
        }
    }

    /** Whether Spark reads all that a cast reads in these fields: a cast also takes spaces, and words such as inf. */
    private boolean arePlain(byte[] data, int firstRow, int rows) {
        if (vector instanceof BooleanVector || options.localComma) {
            return false;
        }
        for (int row = firstRow; row < rows; row++) {
            int length = length(row);
            if (length > 0 && (data[start(row)] <= ' ' || (char) (data[start(row) + length - 1] - '0') > 9)) {
                return false;
            }
        }
        return true;
    }

    private void parseAsSpark(byte[] data, int rows) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row) && !parseAsSpark(data, start(row), length(row), row)) {
                throw notOfType("22018", data, row);
            }
        }
    }

    private boolean parseAsSpark(byte[] data, int start, int length, int row) {
        if (vector instanceof BooleanVector booleans) {
            booleans.values[row] = length == "true".length();
            return CsvInference.isBoolean(data, start, start + length);
        }
        String text = new String(data, start, length, StandardCharsets.UTF_8);
        Object value = field.type().isIntegral()
                ? (CsvInference.isWhole(data, start, start + length) ? text : null)
                : field.type().isFloating() ? options.spark.real(text) : options.spark.decimal(text, tokenizer.lenient);
        if (value != null) {
            byte[] plain = value.toString().getBytes(StandardCharsets.UTF_8);
            parseOther(plain, 0, plain.length, row);
        }
        return value != null;
    }

    private void checkLengths(byte[] data, int rows) {
        for (int row = 0; row < rows; row++) {
            int characters = 0;
            for (int i = 0; length(row) > options.maxChars && i < length(row); i++) {
                characters += (data[start(row) + i] & 0xC0) == 0x80 ? 0 : 1;
            }
            if (characters > options.maxChars) {
                String reason = "the field is longer than `maxCharsPerColumn`, which is " + options.maxChars;
                throw new MalformedField("22001", reason, start(row), ordinal);
            }
        }
    }

    private void parseStrings(byte[] data, int rows, BytesVector strings) {
        locateStrings(rows, strings);
        boolean mends = false;
        for (int row = 0; field.type() == AtomicType.STRING && !tokenizer.isAscii() && row < rows; row++) {
            if (!Utf8Validator.isValid(data, start(row), start(row) + strings.lengths[row])) {
                if (!tokenizer.lenient) {
                    throw new MalformedField(
                            "22021", Utf8Validator.REASON + Utf8Validator.MODE_HINT, start(row), ordinal);
                }
                mends = true;
            }
        }
        if (emptyValue.length == 0 && !mends) {
            strings.borrow(data);
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (length(row) == Tokenizer.QUOTED_EMPTY) {
                strings.set(row, emptyValue, 0, emptyIsNull ? 0 : emptyValue.length);
            } else if (mends) {
                byte[] text = Utf8Validator.mended(data, start(row), length(row));
                strings.set(row, text, 0, text.length);
            } else {
                strings.set(row, data, start(row), length(row));
            }
        }
    }

    private void parseValues(byte[] data, int rows) {
        DataType type = field.type();
        if (pattern != null) {
            parseByPattern(data, rows, pattern);
        } else if (date != null) {
            parseFreeDates(data, rows, date);
        } else if (number != null
                || (options.renamesSpecials && (type == AtomicType.DOUBLE || type == AtomicType.FLOAT))) {
            parseSpelledNumbers(data, rows);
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
            for (int row = from; row < rows; row++) {
                if (isPresent(row)) {
                    parseOther(data, start(row), textType.isDatetime() ? dateLength(data, row) : length(row), row);
                }
            }
        }
    }

    private void parseLongs(byte[] data, int rows, long[] out) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseLong(data, start(row), length(row));
            }
        }
    }

    private void parseInts(byte[] data, int rows, int[] out) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseInt(data, start(row), length(row));
            }
        }
    }

    private void parseDates(byte[] data, int rows, int[] out) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDate(data, start(row), dateLength(data, row));
            }
        }
    }

    private void parseTimestamps(byte[] data, int rows, long[] out) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseTimestamp(data, start(row), dateLength(data, row), zone);
            }
        }
    }

    /** The field's length, unless it is a bare number: a cast reads a spreadsheet's day 45671 as that year. */
    private int dateLength(byte[] data, int row) {
        int start = start(row);
        int length = length(row);
        if (textType == TextType.LOCAL_TIMESTAMP && options.sparkValues && TextValues.namesZone(data, start, length)) {
            throw notOfType("22007", data, row);
        }
        if ((length > YEAR_DIGITS && data[start + YEAR_DIGITS] == '-')
                || (options.sparkValues && (length == YEAR_DIGITS || tokenizer.lenient))) {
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
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                store(row, TextType.parse(vector.type, format, data, start(row), length(row), zone));
            }
        }
    }

    private void store(int row, long value) {
        if (vector instanceof IntVector ints) {
            ints.values[row] = (int) value;
        } else {
            ((LongVector) vector).values[row] = value;
        }
    }

    private void parseDoubles(byte[] data, int rows, double[] out) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDouble(data, start(row), length(row));
            }
        }
    }

    private void parseDecimals(byte[] data, int rows, long[] out, int precision, int scale) {
        for (int row = from; row < rows; row++) {
            if (isPresent(row)) {
                out[row] = TextParsers.parseDecimal(data, start(row), length(row), precision, scale);
            }
        }
    }

    private void parseFreeDates(byte[] data, int rows, DateText text) {
        for (int row = from; row < rows; row++) {
            if (!isPresent(row)) {
                continue;
            }
            boolean isDate = vector instanceof IntVector;
            if (!text.scan(data, start(row), start(row) + length(row)) || !text.isValid(spelling.dayFirst())) {
                throw notOfType("22007", data, row);
            }
            if (isDate) {
                ((IntVector) vector).values[row] = (int) text.day(spelling.dayFirst());
            } else {
                ((LongVector) vector).values[row] =
                        text.timestamp(spelling.dayFirst(), field.type() == AtomicType.TIMESTAMP ? zone : null);
            }
        }
    }

    private void parseSpelledNumbers(byte[] data, int rows) {
        for (int row = from; row < rows; row++) {
            if (!isPresent(row)) {
                continue;
            }
            int start = start(row);
            byte[] special = options.special(data, start, start + length(row));
            if (special != null) {
                parseOther(special, 0, special.length, row);
            } else if (number == null) {
                parseOther(data, start, length(row), row);
            } else if (number.scan(data, start, start + length(row), spelling.decimalMark())
                    && (!number.percent || options.percent != CsvOptions.Percent.FAIL)) {
                number.finish(options.percent == CsvOptions.Percent.FRACTION);
                parseOther(number.plain, 0, number.length, row);
            } else {
                throw notOfType("22018", data, row);
            }
        }
    }

    private SinterException notOfType(String sqlState, byte[] data, int row) {
        String value = new String(data, start(row), Math.min(length(row), 100), StandardCharsets.UTF_8);
        return new SinterException(
                sqlState, "'" + value + "' is not a valid " + field.type().sql());
    }

    private void parseOther(byte[] data, int start, int length, int row) {
        if (vector instanceof BooleanVector booleans) {
            booleans.values[row] = TextParsers.parseBoolean(data, start, length);
        } else if (cast != null) {
            store(row, cast.apply(wide.setBytes(data, start, length)).low);
        } else if (textType == TextType.LOCAL_TIMESTAMP) {
            ((LongVector) vector).values[row] = TextParsers.parseTimestampNtz(data, start, length);
        } else if (vector instanceof DoubleVector doubles) {
            doubles.values[row] = TextParsers.parseDouble(data, start, length);
        } else if (vector instanceof LongVector longs) {
            longs.values[row] = field.type() instanceof DecimalType decimal
                    ? TextParsers.parseDecimal(data, start, length, decimal.precision(), decimal.scale())
                    : TextParsers.parseLong(data, start, length);
        } else if (field.type() == AtomicType.INT) {
            ((IntVector) vector).values[row] = TextParsers.parseInt(data, start, length);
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
            if (length == 0 || (length < 0 && emptyIsNull)) {
                setNull(row);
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
