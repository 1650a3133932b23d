package dev.sinter.files.csv;

import dev.sinter.files.dates.DateText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** What one worker has seen of a file, batch by batch. It changes no field, so a scan can parse the batch afterwards. */
final class RangeSurvey {
    private static final List<String> TOTALS =
            List.of("total", "totals", "total:", "grand total", "sum", "summe", "gesamt");

    final List<ColumnProfile> profiles = new ArrayList<>();
    StrayQuotes quotes;
    boolean spansLines;
    long records;
    long lastRecord = -1;
    boolean endsInTotals;
    long emptyRows;
    long firstEmptyRow = Long.MAX_VALUE;

    private final CsvLayout layout;
    private final CsvOptions options;
    private final boolean notesEmpties;

    /** The batch's rows that say nothing about types, if {@link #skips} any. */
    private boolean[] skipped = {};

    private boolean skips;

    RangeSurvey(CsvLayout layout, CsvOptions options) {
        this.layout = layout;
        this.options = options;
        NumberText number = new NumberText();
        DateText date = new DateText();
        for (int i = 0; i < layout.width(); i++) {
            profiles.add(new ColumnProfile(options, number, date));
        }
        quotes = new StrayQuotes(layout.dialect(), layout.width());
        // Where nullValue is quoted too, its fields cannot be told from bare ones by now.
        notesEmpties = options.detect
                && (options.nullValue.length == 0 || !layout.dialect().quoting().quotedNulls());
    }

    /** Adds what another has counted, which then counts from nothing again, and what it knows of the columns. */
    void takeOver(RangeSurvey other) {
        learnColumns(other);
        quotes.merge(other.quotes);
        spansLines |= other.spansLines;
        records += other.records;
        endsInTotals = other.lastRecord > lastRecord ? other.endsInTotals : endsInTotals;
        lastRecord = Math.max(lastRecord, other.lastRecord);
        emptyRows += other.emptyRows;
        firstEmptyRow = Math.min(firstEmptyRow, other.firstEmptyRow);
        other.quotes = new StrayQuotes(layout.dialect(), layout.width());
        other.records = 0;
        other.emptyRows = 0;
    }

    void learnColumns(RangeSurvey other) {
        for (int i = 0; i < profiles.size(); i++) {
            profiles.get(i).merge(other.profiles.get(i));
        }
    }

    /** Looks at the tokenizer's last batch, which may have no rows, and at the values of some of its fields. */
    void add(Tokenizer tokenizer, RangeBuffer buffer, int rows, BitSet fields) {
        if (tokenizer.emptyRows > 0) {
            emptyRows += tokenizer.emptyRows;
            firstEmptyRow = Math.min(firstEmptyRow, buffer.origin + tokenizer.firstEmptyRow);
        }
        if (rows == 0) {
            return;
        }
        spansLines |= tokenizer.spansLines;
        skips = false;
        if (options.detect) {
            quotes.add(tokenizer, buffer, rows);
            skips = options.mode == CsvOptions.Mode.DROPMALFORMED;
            skipped = tokenizer.malformed;
        } else if (options.sparkValues && !layout.header().isEmpty()) {
            skipRepeatedHeaders(tokenizer, buffer.data, rows);
        }
        for (int field = fields.nextSetBit(0); field >= 0; field = fields.nextSetBit(field + 1)) {
            if (!profiles.get(field).isText()) {
                addColumn(field, tokenizer, buffer, rows);
            }
        }
        if (options.extraRows != CsvOptions.ExtraRows.KEEP) {
            noteLastRecord(tokenizer, buffer, rows);
        }
    }

    private void addColumn(int column, Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        ColumnProfile profile = profiles.get(column);
        if (!profile.goesByShapes()) {
            for (int row = 0; row < rows && !profile.isText(); row++) {
                addField(column, row, tokenizer, buffer);
            }
            return;
        }
        short[] shapes = tokenizer.plainValues(column, rows, options.nullValue, !profile.mayBeNumbers()).shapes;
        for (int row = profile.nextNew(shapes, 0, rows);
                row < rows && !profile.isText();
                row = profile.nextNew(shapes, row + 1, rows)) {
            if (addField(column, row, tokenizer, buffer) && shapes[row] != PlainValues.ODD) {
                profile.know(shapes[row]);
            }
        }
    }

    /** Says whether the field counted. */
    private boolean addField(int column, int row, Tokenizer tokenizer, RangeBuffer buffer) {
        long field = tokenizer.cleaned(column, row, options.nullValue);
        int start = (int) (field >>> 32);
        if ((int) field > 0) {
            if (skips && skipped[row]) {
                return false;
            }
            profiles.get(column).add(buffer.data, start, start + (int) field, buffer.origin);
        } else if (notesEmpties) {
            if (isAllEmpty(tokenizer, row)) {
                return false;
            }
            profiles.get(column).empties |= (int) field == 0 ? ColumnProfile.BARE : ColumnProfile.QUOTED;
        }
        return true;
    }

    /** Sinter's writer marks a row of NULLs with empty quotes, which then say nothing about their column. */
    private boolean isAllEmpty(Tokenizer tokenizer, int row) {
        for (int column = 0; column < profiles.size(); column++) {
            if ((int) tokenizer.cleaned(column, row, options.nullValue) > 0) {
                return false;
            }
        }
        return profiles.size() > 1;
    }

    /** Spark infers nothing from lines that repeat the header, as those of joined files do. */
    private void skipRepeatedHeaders(Tokenizer tokenizer, byte[] data, int rows) {
        List<String> header = layout.header();
        int width = Math.min(header.size(), profiles.size());
        byte[] firstName = header.get(0).getBytes(StandardCharsets.UTF_8);
        skipped = skipped.length < rows ? new boolean[tokenizer.capacity] : skipped;
        for (int row = 0; row < rows; row++) {
            boolean same = spells(data, tokenizer.fields[row], firstName);
            for (int column = 1; same && column < width; column++) {
                same = spells(
                        data,
                        tokenizer.fields[tokenizer.firstField(column) + row],
                        header.get(column).getBytes(StandardCharsets.UTF_8));
            }
            skipped[row] = same;
            skips |= same;
        }
    }

    private static boolean spells(byte[] data, long field, byte[] name) {
        int start = (int) (field >>> 32);
        return Math.max(0, (int) field) == name.length
                && Arrays.equals(data, start, start + name.length, name, 0, name.length);
    }

    private void noteLastRecord(Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        records += rows;
        int start = (int) (tokenizer.fields[rows - 1] >>> 32);
        while (start > buffer.start && !CsvDialect.isLineBreak(buffer.data[start - 1])) {
            start--;
        }
        if (buffer.origin + start < lastRecord) {
            return;
        }
        lastRecord = buffer.origin + start;
        boolean labelled = false;
        boolean numbers = false;
        endsInTotals = false;
        for (int column = 0; column < profiles.size(); column++) {
            long field = tokenizer.cleaned(column, rows - 1, options.nullValue);
            int length = Math.max(0, Math.min(64, (int) field));
            String cell = new String(buffer.data, (int) (field >>> 32), length, StandardCharsets.UTF_8).strip();
            if (!cell.isEmpty() && !labelled) {
                if (!TOTALS.contains(cell.toLowerCase(Locale.ROOT))) {
                    return;
                }
                labelled = true;
            } else if (!cell.isEmpty()) {
                CellKind kind = CellKind.of(cell);
                if (kind == CellKind.TEXT || kind == CellKind.DATE) {
                    return;
                }
                numbers |= kind.isTyped();
            }
        }
        endsInTotals = numbers;
    }
}
