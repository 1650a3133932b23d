package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.text.TextParsers;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The start of a file, which can be split into rows under any dialect without failing. */
final class Sample {
    /**
     * A record that is not blank.
     *
     * @param broken whether its quotes are wrong
     * @param afterBlank whether a blank row precedes it
     */
    record Row(int start, int end, List<String> cells, boolean broken, boolean afterBlank) {
        int width() {
            return cells.size();
        }

        String cell(int ordinal) {
            return ordinal < cells.size() ? cells.get(ordinal) : "";
        }

        /** The width without the empty cells at the end. */
        int reach() {
            int reach = cells.size();
            while (reach > 0 && cells.get(reach - 1).isEmpty()) {
                reach--;
            }
            return reach;
        }

        int filled() {
            return cells.size() - Collections.frequency(cells, "");
        }
    }

    private static final int FIRST_BYTES = 32 << 10;
    private static final int MAX_BYTES = 8 << 20;
    private static final int PADDING = 8;

    /** Longer cells are cut, since only their start tells anything. */
    private static final int MAX_CELL_BYTES = 64 << 10;

    /** The separator that a first line such as {@code sep=;} declares, or 0. */
    final int declaredSeparator;

    private final CsvText text;
    private final int maxColumns;
    private final String nullValue;
    private final MemoryBudget.Reservation memory;
    private boolean bareNull;
    private byte[] bytes = {};
    private int length;
    private boolean complete;
    private int first;
    private int at;
    private boolean broken;

    Sample(CsvText text, CsvOptions options, MemoryBudget.Reservation memory) {
        this.memory = memory;
        nullValue = new String(options.nullValue, StandardCharsets.UTF_8);
        this.text = text;
        maxColumns = options.maxColumns;
        load(FIRST_BYTES);
        first = length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF ? 3 : 0;
        if (length >= 4
                && ((bytes[0] == 0 && bytes[2] == 0) || (bytes[1] == 0 && bytes[3] == 0))
                && !"\0".equals(options.separator)) {
            throw new SinterException(
                    "22021",
                    "Malformed CSV in " + text.place(0)
                            + ": the text is full of zero bytes; if it is UTF-16, set the option `encoding`");
        }
        int mark = bytes[first] == '"' ? first + 1 : first;
        boolean declares = options.detect
                && options.skipRows != 0
                && length > mark + 4
                && TextParsers.spells(bytes, mark, mark + 4, "sep=")
                && bytes[mark + 4] > 0
                && !CsvDialect.isLineBreak(bytes[mark + 4])
                && (length == mark + 5 || CsvDialect.isLineBreak(bytes[mark + 5 + mark - first]));
        if (declares
                && options.skipRows < 0
                && SwarSearch.find(bytes, mark + 5, length, bytes[mark + 4], bytes[mark + 4]) == length) {
            // A writer quotes a name with a separator in it.
            if (mark == first) {
                throw new SinterException(
                        Tokenizer.BAD_FORMAT,
                        "Ambiguous CSV in " + text.place(0)
                                + ": the line may declare a separator, but no other line has it;"
                                + " set the option `skipRows` to 1 to skip the line, or to 0 to read it");
            }
            declares = false;
        }
        declaredSeparator = declares ? bytes[mark + 4] : 0;
        for (int lines = Math.max(declares ? 1 : 0, options.skipRows); lines > 0 && first < length; ) {
            if (first >= length - 2 && !complete && length < MAX_BYTES) {
                load(4 * length);
            }
            if (CsvDialect.isLineBreak(bytes[first++])) {
                first += bytes[first - 1] == '\r' && bytes[first] == '\n' ? 1 : 0;
                lines--;
            }
        }
    }

    /** Where the text starts, after a byte order mark and the lines that are skipped. */
    int first() {
        return first;
    }

    boolean contains(int mark) {
        return SwarSearch.find(bytes, first, length, mark, mark) < length;
    }

    /** The dialect with the habits that the rows which were split last show. */
    CsvDialect withHabits(CsvDialect dialect, Row top) {
        boolean crLf = top.end >= 2 && bytes[top.end - 2] == '\r' && bytes[top.end - 1] == '\n';
        // Only a writer that quotes all text, and so never leaves the word for NULL bare, quotes that too.
        return dialect.withHabits(crLf, bytes[top.start] == dialect.quote() && !bareNull);
    }

    boolean isValidText(Row row) {
        return Utf8Validator.isValid(bytes, row.start, row.end);
    }

    /** The first rows, at most so many. A row that the sample cuts short is left out, unless it is the only one. */
    List<Row> rows(CsvDialect dialect, int limit) {
        while (true) {
            List<Row> rows = split(dialect, limit);
            if (complete || rows.size() >= Math.min(limit, 8) || length >= MAX_BYTES) {
                return rows;
            }
            load(4 * length);
        }
    }

    private List<Row> split(CsvDialect dialect, int limit) {
        List<Row> rows = new ArrayList<>();
        boolean afterBlank = false;
        at = first;
        bareNull = false;
        while (at < length && rows.size() < limit) {
            int start = at;
            broken = false;
            List<String> cells = new ArrayList<>();
            boolean isComment = bytes[at] == dialect.comment();
            if (isComment) {
                at = SwarSearch.find(bytes, at, length, '\n', '\r');
            }
            for (boolean more = !isComment; more; at += more ? 1 : 0) {
                String cell = cell(dialect);
                if (cells.size() <= maxColumns) {
                    cells.add(cell);
                }
                more = at < length && bytes[at] == dialect.separator();
            }
            boolean cut = at >= length - 1 && !complete;
            boolean blank = isComment || isBlank(dialect, start, at);
            at = Math.min(length, at + (bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1));
            if (!blank && (!cut || (rows.isEmpty() && length >= MAX_BYTES))) {
                rows.add(new Row(start, at, cells, broken || cut, afterBlank));
            }
            afterBlank = blank;
        }
        return rows;
    }

    private boolean isBlank(CsvDialect dialect, int start, int end) {
        for (int i = start; i < end; i++) {
            if (!dialect.isPadding(bytes[i]) && !(dialect.skipsEmptyRows() && bytes[i] == dialect.separator())) {
                return false;
            }
        }
        return true;
    }

    private String cell(CsvDialect dialect) {
        while (dialect.trimsLeading() && at < length && dialect.isPadding(bytes[at])) {
            at++;
        }
        String quoted = at < length && bytes[at] == dialect.quote() ? quoted(dialect) : null;
        int start = at;
        while (at < length && bytes[at] != dialect.separator() && !CsvDialect.isLineBreak(bytes[at])) {
            at++;
        }
        int end = at;
        while (dialect.trimsTrailing() && end > start && dialect.isPadding(bytes[end - 1])) {
            end--;
        }
        String rest = new String(bytes, start, Math.min(end - start, MAX_CELL_BYTES), StandardCharsets.UTF_8);
        if (quoted == null) {
            bareNull |= !rest.isEmpty() && rest.equals(nullValue);
            return rest;
        }
        broken |= end > start && !dialect.quoting().loose();
        return rest.isBlank() ? quoted : (char) dialect.quote() + quoted + (char) dialect.quote() + rest;
    }

    private String quoted(CsvDialect dialect) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (at++; at < length && (dialect.quoting().multiLine() || !CsvDialect.isLineBreak(bytes[at])); at++) {
            boolean escapes = bytes[at] == dialect.escape()
                    && (bytes[at + 1] == dialect.quote() || bytes[at + 1] == dialect.escape());
            if (escapes || (bytes[at] == dialect.quote() && bytes[at + 1] == dialect.quote())) {
                at += escapes || dialect.quoting().doubled() ? 1 : 0;
            } else if (bytes[at] == dialect.quote()) {
                at++;
                return out.toString(StandardCharsets.UTF_8);
            }
            if (out.size() < MAX_CELL_BYTES) {
                out.write(bytes[at]);
            }
        }
        broken = dialect.quoting().multiLine() || !dialect.quoting().loose();
        return broken ? "" : out.toString(StandardCharsets.UTF_8);
    }

    private void load(int wanted) {
        // The rows hold the same text again.
        memory.resize(2L * wanted);
        bytes = new byte[wanted + PADDING];
        InputStream in = text.open();
        try {
            length = text.read(in, bytes, 0, wanted);
        } finally {
            text.close(in);
        }
        complete = length < wanted;
    }
}
