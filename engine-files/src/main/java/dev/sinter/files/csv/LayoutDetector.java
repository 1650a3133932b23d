package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.csv.Sample.Row;
import dev.sinter.memory.MemoryBudget;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds a file's separator, header and first record from its start, as far as the options leave them open. */
final class LayoutDetector {

    private static final int ROWS = 100;
    private static final int DENSE_COLUMNS = 3;

    private final CsvText text;
    private final CsvOptions options;
    private final Sample sample;
    private CsvDialect dialect;
    private List<Row> rows = List.of();

    LayoutDetector(CsvText text, CsvOptions options, CsvDialect dialect, MemoryBudget.Reservation memory) {
        this.text = text;
        this.options = options;
        this.dialect = dialect;
        sample = new Sample(text, options, memory);
    }

    /**
     * The layout under Spark's rules.
     *
     * @param width the number of columns that the user listed, or 0
     */
    CsvLayout stated(int width) {

        rows = sample.rows(dialect, 20);
        return layout(
                0,
                Boolean.TRUE.equals(options.header),
                false,
                width > 0 || rows.isEmpty() ? width : rows.get(0).width(),
                0);
    }

    CsvLayout detected() {
        boolean findsSeparator = options.separator == null && !options.hasLongMarks();
        if (findsSeparator) {
            dialect = dialect.withSeparator(SeparatorDetector.find(sample, dialect));
        }
        rows = sample.rows(dialect, ROWS);
        if (rows.isEmpty()) {
            return layout(0, false, false, 0, 0);
        }
        boolean maySkip = options.skipRows < 0 && !text.isJobOutput() && !Boolean.FALSE.equals(options.header);
        Preamble titles =
                Preamble.of(rows, dialect.separator(), maySkip, findsSeparator && sample.declaredSeparator == 0);
        int top = titles.count();
        if (titles.reading() == Preamble.Reading.AMBIGUOUS) {
            throw ambiguous(
                    rows.get(0),
                    "the first lines may be titles or data; set the option `skipRows` to "
                            + (text.line(rows.get(top).start()) - 1) + " to skip them, or to 0 to read them");
        }
        if (titles.reading() == Preamble.Reading.ONE_COLUMN) {
            dialect = dialect.withSeparator(CsvDialect.NONE);
            rows = sample.rows(dialect, ROWS);
        }
        Row first = rows.get(top);
        HeaderVerdict verdict = options.header == null
                ? HeaderVerdict.of(rows, top, text.isJobOutput())
                : options.header ? HeaderVerdict.EVIDENT : HeaderVerdict.DATA;
        // People nearly always write a header, but a job does so only if it is asked to.
        if (verdict == HeaderVerdict.UNCLEAR || (verdict == HeaderVerdict.ASSUMED && text.isJobOutput())) {
            throw ambiguous(first, "the row may be a header or data; set the option `header` to true or false");
        }
        boolean header = verdict != HeaderVerdict.DATA;
        int units = header && options.extraRows != CsvOptions.ExtraRows.KEEP && holdsUnits(top + 1) ? 1 : 0;
        if (units == 1 && options.extraRows == CsvOptions.ExtraRows.FAIL) {
            throw ambiguous(
                    rows.get(top + 1),
                    "the row under the header seems to hold units, not data; set the option `extraRows` to 'skip' or 'keep'");
        }
        return layout(top, header, verdict == HeaderVerdict.ASSUMED, header ? widthUnder(top) : first.width(), units);
    }

    private CsvLayout layout(int top, boolean header, boolean assumed, int width, int units) {
        if (rows.isEmpty()) {
            return new CsvLayout(
                    dialect,
                    sample.first(),
                    Long.MAX_VALUE,
                    text.isJobOutput() && !header ? width : 0,
                    List.of(),
                    false,
                    false,
                    false,
                    0);
        }
        Row first = rows.get(top);
        if (Math.max(width, first.width()) > options.maxColumns) {
            throw new SinterException(
                    "54011",
                    text.place(first.start()) + ", has more columns than `maxColumns`, which is " + options.maxColumns);
        }
        List<String> names = new ArrayList<>();
        if (header) {
            if (first.broken()) {
                throw new SinterException(
                        Tokenizer.BAD_FORMAT,
                        "Malformed CSV in " + text.place(first.start())
                                + ": the header is too long, or a quote in it is never closed or has text after it");
            }
            if (!options.schemaGiven && !options.isLenient() && !sample.isValidText(first)) {
                throw new SinterException(
                        "22021", "Malformed CSV in " + text.place(first.start()) + ": " + Utf8Validator.REASON);
            }
            for (String cell : first.cells()) {
                boolean unnamed = !options.detect && cell.equals(new String(options.nullValue, StandardCharsets.UTF_8));
                names.add(options.detect ? cell.replace('\u00A0', ' ').strip() : unnamed ? "" : cell);
            }
        }
        long start = header ? rows.get(top + units).end() : top == 0 ? sample.first() : first.start();
        long estimate = Math.round((double) text.estimatedSize()
                * rows.size()
                / rows.get(rows.size() - 1).end());
        return new CsvLayout(
                sample.withHabits(dialect, first),
                start,
                Long.MAX_VALUE,
                width,
                names,
                assumed,
                hasTitles(top),
                isDense(rows.subList(top, rows.size()), width),
                Math.max(1, estimate - (header ? 1 : 0)));
    }

    private boolean hasTitles(int top) {
        boolean any = false;
        for (Row row : rows.subList(0, top)) {
            any |= !Preamble.isComment(row);
        }
        return any;
    }

    private static boolean isDense(List<Row> table, int width) {
        int full = 0;
        for (int column = 0; column < width && full < DENSE_COLUMNS; column++) {
            boolean always = true;
            for (Row row : table) {
                always &= !row.cell(column).isEmpty();
            }
            full += always ? 1 : 0;
        }
        return full == DENSE_COLUMNS;
    }

    /** The header's width, unless it or the rows beneath it end in a separator that the other lacks. */
    private int widthUnder(int top) {
        Row header = rows.get(top);
        if (top + 1 == rows.size()) {
            return header.width();
        }
        int width = rows.get(top + 1).width();
        for (Row row : rows.subList(top + 1, rows.size())) {
            if (row.width() != width || row.reach() > header.width()) {
                return header.width();
            }
        }
        return width >= header.reach() ? width : header.width();
    }

    /** Whether a row has something other than a value over columns of values, and nothing over the others. */
    private boolean holdsUnits(int index) {
        if (index + 2 >= rows.size() || text.isJobOutput() || !options.inferSchema) {
            return false;
        }
        Row row = rows.get(index);
        for (int column = 0; column < row.width(); column++) {
            CellKind kind = CellKind.of(row.cell(column));
            if (kind.isTyped()
                    || (kind != CellKind.EMPTY
                            && !HeaderVerdict.kindBelow(rows, index, column).isTyped())) {
                return false;
            }
        }
        String nullValue = new String(options.nullValue, StandardCharsets.UTF_8);
        return row.width() > 1
                && row.filled()
                        > (nullValue.isEmpty() ? 0 : Collections.frequency(row.cells(), nullValue))
                                + Collections.frequency(row.cells(), "NaN");
    }

    private SinterException ambiguous(Row row, String reason) {
        return new SinterException(Tokenizer.BAD_FORMAT, "Ambiguous CSV in " + text.place(row.start()) + ": " + reason);
    }
}
