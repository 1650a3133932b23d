package dev.sinter.files.csv;

import dev.sinter.vector.ColumnarBatch;

/**
 * Splits records into fields, a batch at a time. It first lists the positions of a block's separators, quotes and
 * line breaks, and walks that list. A record that is anything but plain fields of the
 * right number is read again byte by byte, and has its quotes removed in place.
 */
final class Tokenizer {
    /** The length recorded for {@code ""}, since a length of 0 is NULL. */
    static final int QUOTED_EMPTY = -1;

    private static final String BAD_FORMAT = "22P04";
    private static final int MAX_FIELDS_PER_BATCH = 1 << 16;

    /** The most records in a batch. */
    final int capacity;

    /** Each field's start in the high half and length in the low, column by column from {@link #firstField}. */
    final long[] fields;

    private final CsvDialect dialect;
    private final int columns;
    private final int stride;
    private final MarkFinder finder;
    private byte[] data = {};
    private int position;
    private int end;
    private int indexed;
    private int markCount;
    private int nextMark;

    Tokenizer(CsvDialect dialect, int columns) {
        this.dialect = dialect;
        this.columns = columns;
        finder = new MarkFinder(dialect);
        capacity = Math.max(1, Math.min(ColumnarBatch.ROWS, MAX_FIELDS_PER_BATCH / columns));
        // A stride that is no power of two keeps the columns out of each other's cache lines.
        stride = capacity + 8;
        fields = new long[columns * stride];
    }

    int firstField(int ordinal) {
        return ordinal * stride;
    }

    /** Whether all the bytes of this range so far have been ASCII. */
    boolean isAscii() {
        return finder.ascii;
    }

    void open(RangeBuffer range) {
        data = range.data;
        position = range.start;
        end = range.end;
        indexed = position;
        markCount = 0;
        nextMark = 0;
        finder.ascii = true;
    }

    /** Passes over a header, which may have any number of fields. */
    void skipRecord() {
        if (position < end) {
            readRecord(0, false);
            skipMarks();
        }
    }

    /** Splits the next records, and returns how many: none only at the end of the range. */
    int next() {
        int rows = 0;
        while (rows < capacity && position < end) {
            rows = readPlainRecords(rows);
            if (rows < capacity && position < end) {
                rows += readRecord(rows, true);
                skipMarks();
            }
        }
        return rows;
    }

    /** Reads until the batch is full, the range ends, or {@link #position} is at a record that is not plain. */
    private int readPlainRecords(int firstRow) {
        byte[] bytes = data;
        long[] out = fields;
        int[] positions = finder.marks;
        int separator = dialect.separator();
        int quote = dialect.quote();
        int lastColumn = (columns - 1) * stride;
        int row = firstRow;
        int column = 0;
        int start = position;
        do {
            int count = markCount;
            for (int i = nextMark; i < count; i++) {
                int at = positions[i];
                int mark = bytes[at];
                if (mark == separator && column != lastColumn) {
                    out[column + row] = (long) start << 32 | (at - start);
                    column += stride;
                    start = at + 1;
                } else if (CsvDialect.isLineBreak(mark)) {
                    if (at > position) {
                        if (column != lastColumn || isSuspect(at)) {
                            nextMark = i;
                            return row;
                        }
                        out[column + row++] = (long) start << 32 | (at - start);
                    }
                    column = 0;
                    start = at + 1;
                    position = start;
                    if (row == capacity) {
                        nextMark = i + 1;
                        return row;
                    }
                } else if (mark == separator || (mark == quote && at == start)) {
                    nextMark = i;
                    return row;
                }
            }
        } while (indexBlock());
        return row;
    }

    /** Whether the record that ends here may be a comment or a blank line, or is too long. */
    private boolean isSuspect(int recordEnd) {
        return data[position] == dialect.comment()
                || (columns == 1 && dialect.isPadding(data[position]))
                || recordEnd - position > RangeBuffer.MAX_RECORD_BYTES;
    }

    /** Lists the next block's marks, and says whether there was a block. */
    private boolean indexBlock() {
        int from = indexed;
        indexed = Math.min(end, from + MarkFinder.BLOCK_BYTES);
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
            finder.ascii &= Words.skipAscii(data, indexed, position) == position;
            indexed = position;
        }
    }

    /** Reads any one line or record, and returns the number of rows that it gave, 0 or 1. */
    private int readRecord(int row, boolean keep) {
        int recordStart = position;
        if (skipEmptyLine()) {
            return 0;
        }
        for (int ordinal = 0; ; ordinal++) {
            int fieldStart = position;
            long field = data[position] == dialect.quote() ? readQuoted(ordinal) : readUnquoted();
            if (position == end || position - recordStart > RangeBuffer.MAX_RECORD_BYTES) {
                throw tooLong(fieldStart, ordinal);
            }
            boolean last = CsvDialect.isLineBreak(data[position++]);
            if (keep) {
                if (last != (ordinal == columns - 1)) {
                    throw wrongFieldCount(position - 1, ordinal + 1, last);
                }
                fields[ordinal * stride + row] = field;
            }
            if (last) {
                return 1;
            }
        }
    }

    private boolean skipEmptyLine() {
        int at = position;
        if (data[at] == dialect.comment()) {
            at = Words.find(data, at, end, '\n', '\r');
        }
        while (at < end && dialect.isPadding(data[at])) {
            at++;
        }
        if (at == end) {
            throw tooLong(position, 0);
        }
        if (!CsvDialect.isLineBreak(data[at])) {
            return false;
        }
        position = at + 1;
        return true;
    }

    private long readUnquoted() {
        int start = position;
        int separator = dialect.separator();
        int at = start;
        while (at < end && data[at] != separator && !CsvDialect.isLineBreak(data[at])) {
            at++;
        }
        position = at;
        return (long) start << 32 | (at - start);
    }

    private long readQuoted(int ordinal) {
        int quote = dialect.quote();
        int start = position + 1;
        int read = start;
        int written = start;
        while (true) {
            int mark = Words.find(data, read, end, quote, dialect.escape());
            if (mark >= end - 1) {
                throw end - start > RangeBuffer.MAX_RECORD_BYTES
                        ? tooLong(position, ordinal)
                        : new MalformedField(BAD_FORMAT, "the quote that opens it is never closed", position, ordinal);
            }
            if (written < read) {
                System.arraycopy(data, read, data, written, mark - read);
            }
            written += mark - read;
            byte following = data[mark + 1];
            if (data[mark] == quote && following != quote) {
                if (following != dialect.separator() && !CsvDialect.isLineBreak(following)) {
                    throw new MalformedField(BAD_FORMAT, "text follows its closing quote", position, ordinal);
                }
                position = mark + 1;
                return (long) start << 32 | Integer.toUnsignedLong(written == start ? QUOTED_EMPTY : written - start);
            }
            boolean escaped = following == quote || following == dialect.escape();
            data[written++] = escaped ? following : data[mark];
            read = mark + (escaped ? 2 : 1);
        }
    }

    private MalformedField wrongFieldCount(int at, int found, boolean tooFew) {
        String reason = tooFew
                ? "the record ends after " + found + " of its " + columns + " fields"
                : "the record has more than its " + columns + " fields";
        return new MalformedField(BAD_FORMAT, found == 1 && tooFew ? reason + "; is `sep` right?" : reason, at, found);
    }

    private static MalformedField tooLong(int at, int ordinal) {
        String limit = (RangeBuffer.MAX_RECORD_BYTES >> 20) + " MB";
        return new MalformedField(
                "22001", "the record is longer than the limit of " + limit + "; is a quote left open?", at, ordinal);
    }
}
