package dev.sinter.files.csv;

import dev.sinter.files.csv.Sample.Row;
import java.util.List;

/**
 * What stands above a table. Rows are passed over only if they cannot be data: a few labels, above a row that plainly is
 * a header. The same lines could otherwise be the first values of one column, or a table of their own.
 *
 * @param count the number of rows above the first that fits the table
 */
record Preamble(Reading reading, int count) {
    enum Reading {
        /** The table starts after {@code count} rows. */
        TABLE,
        /** Each line is one value, in which what seemed a separator is text. */
        ONE_COLUMN,
        AMBIGUOUS
    }

    static final Preamble NONE = new Preamble(Reading.TABLE, 0);

    private static final int MAX_ADJOINING = 3;
    private static final int MAX_SET_APART = 8;

    /**
     * @param maySkip whether the options leave it open where the table starts
     * @param mayJoin whether they leave the separator open
     */
    static Preamble of(List<Row> rows, int separator, boolean maySkip, boolean mayJoin) {
        int width = SeparatorDetector.usualWidth(rows);
        int top = 0;
        while (width > 1 && top < rows.size() && !fits(rows.get(top), width)) {
            top++;
        }
        boolean oneColumn = mayJoin && rows.get(0).width() == 1;
        Preamble found = maySkip ? above(rows, top, width, oneColumn) : NONE;
        if (!oneColumn || found.count > 0) {
            return found;
        }
        if (width == 1) {
            // The table may start below the sample, after a long run of comments.
            return rows.get(0).cell(0).startsWith("#") ? NONE : new Preamble(Reading.ONE_COLUMN, 0);
        }
        boolean table = maySkip && top < rows.size() && mayBeTable(rows, top, width, separator);
        return table ? new Preamble(Reading.AMBIGUOUS, top) : new Preamble(Reading.ONE_COLUMN, 0);
    }

    private static Preamble above(List<Row> rows, int top, int width, boolean oneColumn) {
        if (top > 0 && top < rows.size() - (oneColumn ? 1 : 0)) {
            HeaderVerdict verdict = HeaderVerdict.of(rows, top, false);
            Row header = rows.get(top);
            List<Row> labels = rows.subList(0, top);
            boolean apart = header.afterBlank() || isComment(rows.get(top - 1));
            boolean sure = verdict == HeaderVerdict.EVIDENT
                    ? apart || adjoinHeader(rows, top, width)
                    : verdict == HeaderVerdict.ASSUMED && apart && standOutFromText(rows, top);
            // Two values of one column may split alike by chance.
            sure &= apart || !oneColumn || (rows.size() - top > 2 && !HeaderVerdict.recurs(rows, top));
            if (sure && areLabels(labels, header, apart)) {
                return new Preamble(Reading.TABLE, top);
            }
            // Read from its first line, such a file might have a title for its header.
            boolean mayBeTitled = verdict == HeaderVerdict.EVIDENT
                    ? !header.afterBlank()
                    : verdict == HeaderVerdict.ASSUMED && (rows.get(0).filled() == 1 || isComment(rows.get(0)));
            if (mayBeTitled && !oneColumn) {
                return new Preamble(Reading.AMBIGUOUS, top);
            }
        }
        // Details such as "Exported,2025-02-10" can be as wide as the table, but a blank row sets them apart.
        for (int i = 1; i < Math.min(rows.size() - 1, MAX_SET_APART + top + 1); i++) {
            if (rows.get(i).afterBlank() && (width == 1 || fits(rows.get(i), width))) {
                boolean details = width == 1
                        ? i == 1 && rows.get(0).cell(0).contains(" ")
                        : top > 0
                                || rows.get(0).cell(0).endsWith(":")
                                || HeaderVerdict.of(rows, 0, false).compareTo(HeaderVerdict.UNCLEAR) >= 0;
                if (!details || HeaderVerdict.of(rows, i, false) != HeaderVerdict.EVIDENT) {
                    return NONE;
                }
                return new Preamble(
                        areLabels(rows.subList(0, i), rows.get(i), true) ? Reading.TABLE : Reading.AMBIGUOUS, i);
            }
        }
        return NONE;
    }

    /**
     * Whether the rows right above an evident header are no part of its table. One of several cells could be the header
     * itself or a record, so it passes only as the names of groups of columns, which a spreadsheet pads to the full width.
     */
    private static boolean adjoinHeader(List<Row> rows, int top, int width) {
        int names = HeaderVerdict.firmNames(rows, top);
        for (int i = 0; i < top; i++) {
            Row row = rows.get(i);
            boolean groups =
                    names > 1 && row.width() == width && HeaderVerdict.of(rows, i, false) == HeaderVerdict.EVIDENT;
            if (!isLabel(row) && !groups) {
                return false;
            }
        }
        // Years or numbers as names are evident for other reasons.
        return names > 0
                || rows.get(top).cells().stream()
                        .anyMatch(cell -> CellKind.of(cell).isTyped());
    }

    /**
     * Whether the rows that are set apart above a table of text cannot belong to it, although the gap may be a row of NULLs.
     * They must be comments or details, or start with a phrase of more words than any in the first column.
     */
    private static boolean standOutFromText(List<Row> rows, int top) {
        Row header = rows.get(top);
        int longest = 1;
        for (Row row : rows.subList(top, rows.size())) {
            longest = Math.max(longest, words(row.cell(0)));
        }
        boolean marked = true;
        for (Row row : rows.subList(0, top)) {
            // Some programs write their header as a comment.
            if (!isLabel(row) || (isComment(row) && row.filled() >= header.filled())) {
                return false;
            }
            marked &= isComment(row) || row.cell(0).endsWith(":");
        }
        // No writer of a table follows a short line with an empty one.
        boolean unpadded = rows.get(0).width() == 1 && words(rows.get(0).cell(0)) > 1;
        return header.filled() == header.reach()
                && (marked || unpadded || words(rows.get(0).cell(0)) > longest);
    }

    private static int words(String cell) {
        return cell.split(" +", -1).length;
    }

    private static boolean isLabel(Row row) {
        return row.filled() == 1 || isComment(row) || row.cell(0).endsWith(":");
    }

    /** Whether rows are too few and too unlike one another to be a list or a table. */
    private static boolean areLabels(List<Row> rows, Row header, boolean apart) {
        int lines = 0;
        int records = 0;
        for (Row row : rows) {
            if (isComment(row)) {
                continue;
            }
            lines++;
            if (row.filled() > 1 && !row.cell(0).endsWith(":")) {
                records++;
                boolean typed = false;
                for (String cell : row.cells()) {
                    typed |= CellKind.of(cell).isTyped();
                }
                boolean likeData =
                        row.filled() >= header.filled() ? rows.size() == 1 || row.equals(rows.get(0)) : typed && !apart;
                if (likeData || CellKind.of(row.cell(0)) != CellKind.TEXT) {
                    return false;
                }
            } else if (CellKind.of(row.cell(0)) == CellKind.NUMBER
                    || (row.cell(0).isEmpty() && !apart)) {
                return false;
            }
        }
        return records <= 1 && lines <= (apart ? MAX_SET_APART : MAX_ADJOINING);
    }

    /** Whether the rows under lines of one field split alike, and so may be a table as well as more such lines. */
    private static boolean mayBeTable(List<Row> rows, int top, int width, int separator) {
        int split = 0;
        int typed = 0;
        boolean values = true;
        boolean even = true;
        for (int i = top; i < rows.size(); i++) {
            Row row = rows.get(i);
            if (row.width() != width && row.reach() != width) {
                even &= i == rows.size() - 1;
                continue;
            }
            split++;
            typed += separator == '\t'
                            || row.cells().stream()
                                    .anyMatch(cell -> CellKind.of(cell).isTyped())
                    ? 1
                    : 0;
            values &= CellKind.of(String.join(Character.toString(separator), row.cells()))
                    .isTyped();
        }
        if (!even) {
            // A table with stray lines in it is still mostly rows of values.
            return !values && (typed > 2 || split > MAX_SET_APART) && 2 * split > rows.size();
        }
        HeaderVerdict verdict = HeaderVerdict.of(rows, top, false);
        boolean list = top > 1 && verdict != HeaderVerdict.EVIDENT && (top > split || HeaderVerdict.recurs(rows, top));
        return split > 1 && !values && !list;
    }

    private static boolean fits(Row row, int width) {
        boolean wide = row.width() == width || row.reach() == width || (row.width() == width - 1 && width > 2);
        return wide
                && (row.filled() > 1 || (width == 2 && row.cell(0).isEmpty()))
                && (2 * row.filled() > width || row.width() <= 3)
                && !row.cell(0).startsWith("# ");
    }

    static boolean isComment(Row row) {
        return row.cell(0).startsWith("# ") || (row.cell(0).startsWith("#") && row.width() == 1);
    }
}
