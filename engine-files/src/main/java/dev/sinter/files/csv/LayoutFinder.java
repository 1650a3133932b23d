package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.csv.Sample.Row;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds a file's separator, header and first record from its start, as far as the options leave them open. */
final class LayoutFinder {
    /** Whether a row names the columns beneath it. */
    private enum Verdict {
        EVIDENT,
        ASSUMED,
        UNCLEAR,
        DATA
    }

    private static final int ROWS = 100;
    private static final int MAX_TITLE_ROWS = 30;

    private final CsvText text;
    private final CsvOptions options;
    private final Sample sample;
    private CsvDialect dialect;
    private List<Row> rows = List.of();

    LayoutFinder(CsvText text, CsvOptions options, int escape) {
        this.text = text;
        this.options = options;
        sample = new Sample(text, options);
        int separator = options.hasLongMarks()
                ? SeparatorStream.SEPARATOR
                : options.separator == null ? ',' : options.separator.charAt(0);
        dialect = new CsvDialect(
                separator,
                options.quote,
                escape,
                options.comment,
                options.trimsLeading,
                options.trimsTrailing,
                options.detect && !text.isJobOutput(),
                options.detect || text.isJobOutput());
    }

    /**
     * The layout under Spark's rules.
     *
     * @param width the number of columns that the user listed, or 0
     */
    CsvLayout stated(int width) {
        if (width != 1) {
            SeparatorFinder.check(sample, dialect, text, options);
        }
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
            dialect = dialect.withSeparator(SeparatorFinder.find(sample, dialect));
        }
        rows = sample.rows(dialect, ROWS);
        if (rows.isEmpty()) {
            return layout(0, false, false, 0, 0);
        }
        int top = options.skipRows >= 0 || text.isJobOutput() ? 0 : titleRows();
        if (findsSeparator && top == 0 && rows.get(0).width() == 1 && rows.size() > 1) {
            useOneColumn();
        }
        Row first = rows.get(top);
        Verdict verdict = options.header == null ? judge(top) : options.header ? Verdict.EVIDENT : Verdict.DATA;
        // People nearly always write a header, but a job does so only if it is asked to.
        if (verdict == Verdict.UNCLEAR || (verdict == Verdict.ASSUMED && text.isJobOutput())) {
            throw ambiguous(first, "the row may be a header or data; set the option `header` to true or false");
        }
        boolean header = verdict != Verdict.DATA;
        int units = header && options.extraRows != CsvOptions.ExtraRows.KEEP && holdsUnits(top + 1) ? 1 : 0;
        if (units == 1 && options.extraRows == CsvOptions.ExtraRows.FAIL) {
            throw ambiguous(
                    rows.get(top + 1),
                    "the row under the header seems to hold units, not data; set the option `extraRows` to 'skip' or 'keep'");
        }
        return layout(top, header, verdict == Verdict.ASSUMED, header ? widthUnder(top) : first.width(), units);
    }

    /** A first row of one field heads one column, whose values may hold what would otherwise be a separator. */
    private void useOneColumn() {
        CsvDialect whole = dialect.withSeparator(dialect.separator() == ',' ? ';' : ',');
        List<Row> lines = sample.rows(whole, ROWS);
        boolean fits = true;
        int split = 0;
        for (Row row : rows) {
            split += row.width() > 1 ? 1 : 0;
        }
        for (Row line : lines.subList(1, lines.size())) {
            fits &= line.width() == 1
                    && (dialect.separator() == ','
                            ? CellKind.of(line.cell(0)) != CellKind.TEXT
                            : split < rows.size() - 1);
        }
        if (fits && split > 0) {
            dialect = whole;
            rows = lines;
        }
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
            if (!options.schemaGiven && !sample.isValidText(first)) {
                throw new SinterException(
                        "22021", "Malformed CSV in " + text.place(first.start()) + ": " + Utf8Check.REASON);
            }
            for (String cell : first.cells()) {
                names.add(options.detect ? cell.replace('\u00A0', ' ').strip() : cell);
            }
        }
        long start = header ? rows.get(top + units).end() : top == 0 ? sample.first() : first.start();
        long estimate = Math.round((double) text.estimatedSize()
                * rows.size()
                / rows.get(rows.size() - 1).end());
        return new CsvLayout(
                dialect, start, Long.MAX_VALUE, width, names, assumed, Math.max(1, estimate - (header ? 1 : 0)));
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

    /** The number of rows above the header. Rows are only passed over if what follows them is a header. */
    private int titleRows() {
        int width = SeparatorFinder.usualWidth(rows);
        int limit = Math.min(MAX_TITLE_ROWS, rows.size() - 1);
        int top = 0;
        boolean single = true;
        while (top < limit && isTitle(rows.get(top), width)) {
            single &= rows.get(top).filled() <= 1;
            top++;
        }
        if (Boolean.FALSE.equals(options.header)) {
            return 0;
        }
        if (top > 0 && !isTitle(rows.get(top), width)) {
            Verdict verdict = judge(top);
            boolean setApart = rows.get(top).afterBlank()
                    || rows.get(top - 1).cell(0).startsWith("#")
                    || (single
                            && (width > 2
                                    || dialect.separator() != ','
                                    || rows.get(0).cell(0).contains(" "))
                            && rows.get(top).filled() == rows.get(top).reach());
            if (verdict == Verdict.EVIDENT || (verdict == Verdict.ASSUMED && setApart)) {
                return top;
            }
        }
        // Details such as "Exported,2025-02-10" can be as wide as the table, but a blank row sets them apart.
        for (int i = 1; i < limit; i++) {
            if (rows.get(i).afterBlank()) {
                boolean details = width == 1
                        ? i == 1 && rows.get(0).cell(0).contains(" ")
                        : top > 0 || rows.get(0).cell(0).endsWith(":") || judge(0).compareTo(Verdict.UNCLEAR) >= 0;
                return details && judge(i) == Verdict.EVIDENT ? i : 0;
            }
        }
        return 0;
    }

    private static boolean isTitle(Row row, int width) {
        boolean fits = row.width() == width || row.reach() == width || (row.width() == width - 1 && width > 2);
        return width > 1
                && (!fits
                        || row.filled() <= 1
                        || (2 * row.filled() <= width && row.width() > 3)
                        || row.cell(0).startsWith("# "));
    }

    private Verdict judge(int index) {
        Row row = rows.get(index);
        int names = 0;
        int values = 0;
        int periods = 0;
        int missing = 0;
        for (int column = 0; column < row.width(); column++) {
            CellKind kind = CellKind.of(row.cell(column));
            CellKind below = kindBelow(index, column);
            if (kind == CellKind.TEXT) {
                names += below.isTyped() ? 1 : 0;
            } else if ((kind == CellKind.YEAR || kind == CellKind.DATE) && below == CellKind.NUMBER) {
                periods += kind == CellKind.DATE || CellKind.of(row.cell(column + 1)) == CellKind.YEAR || names > 0
                        ? 2
                        : 1;
            } else if (kind.isTyped()) {
                values++;
            } else {
                // A job names every column of a header.
                boolean unnamed = kind == CellKind.EMPTY && text.isJobOutput();
                missing += unnamed || (kind == CellKind.MARKER && below.isTyped()) ? 1 : 0;
            }
        }
        if (values > 0) {
            return names > 0 ? Verdict.UNCLEAR : Verdict.DATA;
        }
        if (names > 0 || periods > 1) {
            return Verdict.EVIDENT;
        }
        return periods > 0 ? Verdict.UNCLEAR : missing > 0 ? Verdict.DATA : Verdict.ASSUMED;
    }

    /** The kind of most of a column's cells below a row. */
    @SuppressWarnings("EnumOrdinal") // The counts never leave this method.
    private CellKind kindBelow(int index, int column) {
        int[] counts = new int[CellKind.values().length];
        for (Row row : rows.subList(index + 1, Math.min(rows.size(), index + 1 + MAX_TITLE_ROWS))) {
            counts[CellKind.of(row.cell(column)).ordinal()]++;
        }
        if (counts[CellKind.NUMBER.ordinal()] > 0) {
            counts[CellKind.NUMBER.ordinal()] += counts[CellKind.YEAR.ordinal()];
        }
        CellKind most = CellKind.TEXT;
        for (CellKind kind : CellKind.values()) {
            most = kind.isTyped() && counts[kind.ordinal()] > counts[most.ordinal()] ? kind : most;
        }
        return most;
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
                    || (kind != CellKind.EMPTY && !kindBelow(index, column).isTyped())) {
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
