package dev.sinter.files.csv;

import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits records into fields, a batch at a time. It first lists the positions of a block's separators, quotes and
 * line breaks, and walks that list. A record that is anything but the right number of
 * plain or simply quoted fields is read again, field by field, by a {@link CsvSplitter}.
 */
final class Tokenizer {
    /** The length recorded for {@code ""}, since a length of 0 is NULL. */
    static final int QUOTED_EMPTY = -1;

    static final String BAD_FORMAT = "22P04";
    static final String TOO_LONG = "22001";
    private static final String QUOTE_HINT = "; if quotes are ordinary text, set the option `quote` to ''";
    private static final byte[] NO_BYTES = {};
    private static final int MAX_FIELDS_PER_BATCH = 1 << 16;

    /** The most records in a batch. */
    final int capacity;

    /** Each field's start in the high half and length in the low, column by column from {@link #firstField}. */
    final long[] fields;

    /** Which of the batch's records are malformed. Only a lenient tokenizer goes on after one. */
    final boolean[] malformed;

    /** For a lenient tokenizer, each record's start in the high half and length in the low. */
    final long[] records;

    final boolean lenient;
    final CsvDialect.Quoting quoting;

    /** Whether a quoted field of the last batch may hold a line break. */
    boolean spansLines;

    /** Which of {@link #fields} those are. */
    final BitSet spanning = new BitSet();

    /** How many rows of bare separators, as wide as the table, the last batch passed over, and where the first starts. */
    int emptyRows;

    int firstEmptyRow;

    private final CsvDialect dialect;
    private final int columns;
    private final int stride;
    private final StructuralIndexer finder;
    private final CsvSplitter splitter;
    private final @Nullable PlainValues[] plain;
    private long[] cleanFields = {};
    private long batches;
    private byte[] data = {};
    private byte before;
    private int position;
    private int end;
    private boolean cut;
    private int indexed;
    private int markCount;
    private int nextMark;

    /** The row, the column's first field and the start of the field that {@link #walkMarks} is in. */
    private int plainRow;

    private int plainColumn;
    private int plainStart;

    /** What takes the quotes off that field when it is added to it. */
    private long plainUnquoting;

    /** The end of the last line that had a quoted field. */
    private int lineEnd;

    private boolean lineEndedInQuotes;

    Tokenizer(CsvDialect dialect, int columns, boolean lenient) {
        this.lenient = lenient;
        this.dialect = dialect;
        quoting = dialect.quoting();
        this.columns = columns;
        finder = new StructuralIndexer(dialect);
        splitter = dialect.splitter();
        capacity = Math.max(1, Math.min(ColumnarBatch.ROWS, MAX_FIELDS_PER_BATCH / columns));
        // A stride that is no power of two keeps the columns out of each other's cache lines.
        stride = capacity + 8;
        fields = new long[columns * stride];
        plain = new PlainValues[columns];
        malformed = new boolean[capacity];
        records = new long[lenient ? capacity : 0];
    }

    int firstField(int ordinal) {
        return ordinal * stride;
    }

    /** The column of one of {@link #fields}. */
    int ordinalOf(int field) {
        return field / stride;
    }

    /** Whether all the bytes of this range so far have been ASCII. */
    boolean isAscii() {
        return finder.ascii;
    }

    void open(RangeBuffer range) {
        data = range.data;
        before = range.before;
        position = range.start;
        end = range.end;
        cut = range.cut;
        indexed = position;
        lineEnd = -1;
        markCount = 0;
        nextMark = 0;
        finder.ascii = true;
    }

    /** Trims a column's fields that have no quotes, and empties those that spell NULL; for text, maybe only without quotes. */
    void clean(int ordinal, int rows, byte[] nullValue, boolean text) {
        if (nullValue.length > 0 || dialect.trimsLeading() || dialect.trimsTrailing()) {
            for (int i = firstField(ordinal), last = i + rows; i < last; i++) {
                fields[i] = cleaned(fields[i], nullValue, text);
            }
        }
    }

    /** A field as {@link #clean} would leave it in a column that is not text. */
    long cleaned(int ordinal, int row, byte[] nullValue) {
        return cleaned(fields[firstField(ordinal) + row], nullValue, false);
    }

    private long cleaned(long field, byte[] nullValue, boolean text) {
        int start = (int) (field >>> 32);
        int stop = start + (int) field;
        if (stop <= start || (nullValue.length != stop - start && !isSpace(data[start]) && !isSpace(data[stop - 1]))) {
            return field;
        }
        boolean quoted = isQuoted(start);
        while (!quoted && dialect.trimsLeading() && start < stop && isSpace(data[start])) {
            start++;
        }
        while (!quoted && dialect.trimsTrailing() && start < stop && isSpace(data[stop - 1])) {
            stop--;
        }
        boolean isNull = stop - start == nullValue.length
                && Arrays.equals(data, start, stop, nullValue, 0, nullValue.length)
                && (!text || quoting.quotedNulls() || !quoted);
        return (long) start << 32 | (isNull ? 0 : stop - start);
    }

    /** A column's {@link #cleaned} fields as numbers or as times. They are read once, however often this is called. */
    PlainValues plainValues(int ordinal, int rows, byte[] nullValue, boolean times) {
        PlainValues values = plain[ordinal];
        if (values == null) {
            values = new PlainValues(capacity);
            plain[ordinal] = values;
        }
        if (values.batch == batches && values.times == times) {
            return values;
        }
        values.batch = batches;
        values.times = times;
        // Plain values have no spaces around them, so most columns need no cleaning.
        if (nullValue.length > 0
                || (values.read(data, fields, firstField(ordinal), rows) && isPadded(ordinal, values, rows))) {
            cleanFields = cleanFields.length == 0 ? new long[capacity] : cleanFields;
            for (int row = 0; row < rows; row++) {
                cleanFields[row] = cleaned(ordinal, row, nullValue);
            }
            values.read(data, cleanFields, 0, rows);
        }
        return values;
    }

    /** Whether the first odd field has spaces to trim, as the others then mostly have. */
    private boolean isPadded(int ordinal, PlainValues values, int rows) {
        int row = 0;
        while (row < rows - 1 && values.shapes[row] != PlainValues.ODD) {
            row++;
        }
        return cleaned(ordinal, row, NO_BYTES) != fields[firstField(ordinal) + row];
    }

    private boolean isQuoted(int start) {
        return start > 0 && data[start - 1] == dialect.quote();
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\t';
    }

    /** Splits the next records, and returns how many: none only at the end of the range. */
    int next() {
        int rows = 0;
        batches++;
        spansLines = false;
        spanning.clear();
        emptyRows = 0;
        if (lenient) {
            Arrays.fill(malformed, false);
        }
        while (rows < capacity && position < end) {
            rows = readPlainRecords(rows);
            if (rows < capacity && position < end) {
                rows += readRecord(rows);
                skipMarks();
            }
        }
        return rows;
    }

    /** Reads until the batch is full, the range ends, or {@link #position} is at a record that is not plain. */
    private int readPlainRecords(int firstRow) {
        plainRow = firstRow;
        plainColumn = 0;
        plainStart = position;
        plainUnquoting = 0;
        while (walkMarks() && indexBlock()) {
            // A record goes on from block to block.
        }
        return plainRow;
    }

    /** Goes through the rest of a block's marks, and says whether it has come to their end with room left in the batch. */
    private boolean walkMarks() {
        byte[] bytes = data;
        long[] out = fields;
        int[] positions = finder.marks;
        int separator = dialect.separator();
        int lastColumn = (columns - 1) * stride;
        int row = plainRow;
        int column = plainColumn;
        int start = plainStart;
        long unquoting = plainUnquoting;
        int i = nextMark;
        for (int count = markCount; i < count; i++) {
            int at = positions[i];
            int mark = bytes[at];
            if (mark == separator && column != lastColumn) {
                out[column + row] = ((long) start << 32 | (at - start)) + unquoting;
                unquoting = 0;
                column += stride;
                start = at + 1;
            } else if (CsvDialect.isLineBreak(mark)) {
                if (at > position) {
                    if (column != lastColumn || isSuspect(at)) {
                        break;
                    }
                    if (lenient) {
                        records[row] = (long) position << 32 | (at - position);
                    }
                    out[column + row++] = ((long) start << 32 | (at - start)) + unquoting;
                } else if (columns == 1 && dialect.keepsBlankLines()) {
                    break;
                }
                unquoting = 0;
                column = 0;
                start = at + 1;
                position = start;
                if (row == capacity) {
                    i++;
                    break;
                }
            } else if (mark == dialect.quote() && at == start) {
                int closing = closingMark(i);
                if (closing < 0) {
                    break;
                }
                i = closing;
                unquoting = (1L << 32) - 2 + (positions[i] == at + 1 ? Integer.toUnsignedLong(QUOTED_EMPTY) : 0);
            } else if (mark == separator || (mark == dialect.quote() && dialect.trimsLeading())) {
                break;
            }
        }
        nextMark = i;
        plainRow = row;
        plainColumn = column;
        plainStart = start;
        plainUnquoting = unquoting;
        // One comparison, so that compiled code is not given up when a batch first ends with its block.
        return ((markCount - i) | (row / capacity)) == 0;
    }

    /** The mark that closes a quoted field, if it is in this block and on this line, and nothing is to be removed; or -1. */
    private int closingMark(int opening) {
        int[] positions = finder.marks;
        for (int i = opening + 1; i < markCount - 1; i++) {
            int at = positions[i];
            if (data[at] == dialect.quote()) {
                int escape = dialect.escape();
                boolean simple = (data[at + 1] == dialect.separator() || CsvDialect.isLineBreak(data[at + 1]))
                        && (escape == CsvDialect.NONE
                                || SwarSearch.find(data, positions[opening], at, escape, escape) == at);
                return simple ? i : -1;
            }
            if (CsvDialect.isLineBreak(data[at])) {
                return -1;
            }
        }
        return -1;
    }

    /** Whether the record that ends here may be a comment or a blank line, or is too long. */
    private boolean isSuspect(int recordEnd) {
        return data[position] == dialect.comment()
                || (columns == 1 && dialect.isPadding(data[position]))
                || (dialect.skipsEmptyRows() && isFiller(data[position]) && isFiller(data[recordEnd - 1]))
                || recordEnd - position > RangeBuffer.MAX_RECORD_BYTES;
    }

    private boolean isFiller(byte value) {
        return dialect.isPadding(value) || (dialect.skipsEmptyRows() && value == dialect.separator());
    }

    /** Lists the next block's marks, and says whether there was a block. */
    private boolean indexBlock() {
        int from = indexed;
        indexed = Math.min(end, from + StructuralIndexer.BLOCK_BYTES);
        markCount = finder.find(data, from, indexed);
        nextMark = 0;
        return from < indexed;
    }

    /** Moves the list of marks on to {@link #position}, after a record was read byte by byte. */
    private void skipMarks() {
        while (nextMark < markCount && finder.marks[nextMark] < position) {
            nextMark++;
        }
        if (indexed < position) {
            finder.ascii &= SwarSearch.skipAscii(data, indexed, position) == position;
            indexed = position;
        }
    }

    /** Reads any one line or record, and returns the number of rows that it gave, 0 or 1. */
    private int readRecord(int row) {
        int recordStart = position;
        if (skipEmptyLine()) {
            return 0;
        }
        for (int ordinal = 0; ; ordinal++) {
            int fieldStart = position;
            while (dialect.trimsLeading() && position < end - 1 && dialect.isPadding(data[position])) {
                position++;
            }
            long field = data[position] == dialect.quote() ? readQuoted(row, ordinal) : readUnquoted();
            if (position == end || position - recordStart > RangeBuffer.MAX_RECORD_BYTES) {
                throw tooLong(fieldStart, ordinal);
            }
            boolean last = CsvDialect.isLineBreak(data[position++]);
            if (last != (ordinal == columns - 1)) {
                if (!lenient) {
                    throw wrongFieldCount(position - 1, ordinal + 1, last);
                }
                malformed[row] = true;
            }
            if (ordinal < columns) {
                fields[ordinal * stride + row] = field;
            }
            if (last) {
                for (int missing = ordinal + 1; missing < columns; missing++) {
                    fields[missing * stride + row] = (long) fieldStart << 32;
                }
                if (lenient) {
                    records[row] = (long) recordStart << 32 | (position - 1 - recordStart);
                }
                return 1;
            }
        }
    }

    private boolean skipEmptyLine() {
        int at = position;
        if (data[at] == dialect.comment()) {
            at = SwarSearch.find(data, at, end, '\n', '\r');
        } else if (columns == 1 && dialect.keepsBlankLines()) {
            boolean endsCrLf = data[at] == '\n' && (at == 0 ? before : data[at - 1]) == '\r';
            position += endsCrLf ? 1 : 0;
            return endsCrLf;
        }
        int separators = 0;
        for (; at < end && isFiller(data[at]); at++) {
            separators += data[at] == dialect.separator() ? 1 : 0;
        }
        if (at == end) {
            throw tooLong(position, 0);
        }
        if (!CsvDialect.isLineBreak(data[at])) {
            return false;
        }
        if (separators > 0 && separators == columns - 1) {
            if (dialect.keepsNullRows()) {
                return false;
            }
            firstEmptyRow = emptyRows++ == 0 ? position : firstEmptyRow;
        }
        position = at + 1;
        return true;
    }

    private long readUnquoted() {
        int start = position;
        position = splitter.fieldEnd(data, start, end);
        return (long) start << 32 | (position - start);
    }

    private long readQuoted(int row, int ordinal) {
        int start = position + 1;
        lineEnd = lineEnd < start ? SwarSearch.find(data, start, end - 1, '\n', '\r') : lineEnd;
        int limit = quoting.multiLine() ? end - 1 : lineEnd;
        long field = splitter.quoted(data, position, limit, end);
        CsvSplitter.Ending ending = splitter.ending();
        if (ending == CsvSplitter.Ending.UNCLOSED) {
            checkUnclosed(row, ordinal, limit);
        } else if (ending == CsvSplitter.Ending.CONTINUED && !quoting.loose()) {
            reject(row, ordinal, position, "text follows its closing quote" + escapeHint() + QUOTE_HINT);
        }
        position = splitter.position();
        if (position > lineEnd) {
            spansLines = true;
            spanning.set(ordinal * stride + row, ordinal < columns);
        }
        return ending == CsvSplitter.Ending.CONTINUED ? field : quotedField(start, start + (int) field);
    }

    private long quotedField(int start, int stop) {
        int written = stop;
        if (quoting.foldsCrLf() && position > lineEnd) {
            written = start;
            for (int at = start; at < stop; at++) {
                if (data[at] != '\r' || at + 1 == stop || data[at + 1] != '\n') {
                    data[written++] = data[at];
                }
            }
        }
        return (long) start << 32 | Integer.toUnsignedLong(written == start ? QUOTED_EMPTY : written - start);
    }

    /** Fails unless a field may run on to the end of its line, or in a lenient mode to that of the file. */
    private void checkUnclosed(int row, int ordinal, int limit) {
        if ((cut && limit == end - 1) || limit - position >= RangeBuffer.MAX_RECORD_BYTES) {
            throw tooLong(position, ordinal);
        }
        String reason = "the quote that opens it is never closed" + escapeHint() + QUOTE_HINT;
        if (quoting.multiLine() && !quoting.loose()) {
            throw new MalformedField(BAD_FORMAT, reason, position, ordinal);
        }
        if (!quoting.loose() || (quoting.multiLine() && !lenient)) {
            reject(row, ordinal, position, reason);
        }
        lineEndedInQuotes = true;
    }

    private void reject(int row, int ordinal, int at, String reason) {
        if (!lenient) {
            throw new MalformedField(BAD_FORMAT, reason + MalformedField.MODE_HINT, at, ordinal);
        }
        malformed[row] = true;
    }

    private String escapeHint() {
        return splitter.sawEscape() && dialect.escape() != CsvDialect.NONE
                ? "; if a backslash is ordinary text in this file, set the option `escape` to '\"'"
                : "";
    }

    private MalformedField wrongFieldCount(int at, int found, boolean tooFew) {
        String reason = tooFew
                ? "the record ends after " + found + " of its " + columns + " fields"
                : "the record has more than its " + columns + " fields";
        String hint = found > 1
                ? ""
                : tooFew
                        ? "; `sep` may be wrong"
                        : "; `sep` may be wrong, or there may be a title for `skipRows` to skip";
        if (lineEndedInQuotes) {
            hint =
                    "; if quotes hold line breaks, set the option `multiLine` to true, or if a backslash is ordinary text, `escape` to '\"'";
        } else if (!tooFew && !quoting.doubled() && lineEnd >= at) {
            hint = "; if quotes inside quotes are doubled, set the option `escape` to '\"'";
        }
        return new MalformedField(BAD_FORMAT, reason + hint + MalformedField.MODE_HINT, at, found);
    }

    private static MalformedField tooLong(int at, int ordinal) {
        String limit = (RangeBuffer.MAX_RECORD_BYTES >> 20) + " MB";
        return new MalformedField(
                TOO_LONG, "the record is longer than the limit of " + limit + "; is a quote left open?", at, ordinal);
    }
}
