package dev.sinter.files.csv;

import dev.sinter.serde.csv.SwarSearch;

/**
 * Signs that a file's quotes are ordinary text, as they are in what many programs write with tabs. One worker notes
 * them, and the notes of all are merged.
 */
final class StrayQuotes {
    /** Where the first quoted field starts whose lines look like rows of the table, or the greatest long. */
    long swallowing = Long.MAX_VALUE;

    private final CsvDialect dialect;
    private final int columns;
    private long enclosed;
    private long records;
    private long lastRecord = -1;
    private boolean endsOpen;

    StrayQuotes(CsvDialect dialect, int columns) {
        this.dialect = dialect;
        this.columns = columns;
    }

    /** Looks at the tokenizer's last batch, before its fields are trimmed. */
    void add(Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        boolean literal = dialect.quote() == CsvDialect.NONE;
        records += rows;
        lastRecord = buffer.origin + (tokenizer.fields[rows - 1] >>> 32);
        endsOpen = false;
        for (int column = 0; literal && column < columns; column++) {
            for (int row = 0; row < rows; row++) {
                long field = tokenizer.fields[tokenizer.firstField(column) + row];
                int start = (int) (field >>> 32);
                int end = start + (int) field;
                if (end > start && buffer.data[start] == '"') {
                    enclosed += end > start + 1 && buffer.data[end - 1] == '"' ? 1 : 0;
                    endsOpen |= row == rows - 1 && SwarSearch.find(buffer.data, start + 1, end, '"', '"') == end;
                }
            }
        }
        for (int i = tokenizer.spanning.nextSetBit(0); i >= 0; i = tokenizer.spanning.nextSetBit(i + 1)) {
            int start = (int) (tokenizer.fields[i] >>> 32);
            int end = start + (int) tokenizer.fields[i];
            if (end > start && holdsRows(buffer.data, start, end, tokenizer.ordinalOf(i))) {
                swallowing = Math.min(swallowing, buffer.origin + start);
            }
        }
    }

    void merge(StrayQuotes other) {
        swallowing = Math.min(swallowing, other.swallowing);
        enclosed += other.enclosed;
        records += other.records;
        endsOpen = other.lastRecord > lastRecord ? other.endsOpen : endsOpen;
        lastRecord = Math.max(lastRecord, other.lastRecord);
    }

    /**
     * Whether a file that was read without quoting may have been written so. Whole fields in quotes speak against it, and
     * so does a last quote that is left open, since the file may be cut short.
     */
    boolean mayBeText() {
        return dialect.separator() == '\t' ? enclosed == 0 || 2 * enclosed < records : enclosed == 0 && !endsOpen;
    }

    /**
     * Whether each line of a value, with what stands before and after the field, has the table's width. Prose holds commas,
     * so with other separators than tabs each line must also start or end with a number or a date of its own.
     */
    private boolean holdsRows(byte[] data, int start, int end, int column) {
        if (columns == 1 || SwarSearch.find(data, start, end, '\n', '\r') == end) {
            return false;
        }
        for (int from = start, to; from <= end; from = to + 1) {
            to = SwarSearch.find(data, from, end, '\n', '\r');
            if (from == to && from > start && to < end) {
                continue;
            }
            int separators = (from == start ? column : 0) + (to == end ? columns - 1 - column : 0);
            int firstEnd = to;
            int lastStart = from;
            for (int at = from; at < to; at++) {
                if (data[at] == dialect.separator()) {
                    separators++;
                    firstEnd = Math.min(firstEnd, at);
                    lastStart = at + 1;
                }
            }
            boolean typed = dialect.separator() == '\t'
                    || (column > 0
                            ? from == start || CellKind.of(data, from, firstEnd).isTyped()
                            : to == end || CellKind.of(data, lastStart, to).isTyped());
            if (separators != columns - 1 || !typed) {
                return false;
            }
        }
        return true;
    }
}
