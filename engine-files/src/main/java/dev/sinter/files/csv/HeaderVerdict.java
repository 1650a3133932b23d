package dev.sinter.files.csv;

import dev.sinter.files.csv.Sample.Row;
import dev.sinter.serde.csv.CsvInference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Whether a row names the columns beneath it. */
enum HeaderVerdict {
    EVIDENT,
    /** All is text, and nothing suggests that the row is like the others. */
    ASSUMED,
    UNCLEAR,
    DATA;

    private static final int ROWS_BELOW = 30;

    /** Fewer numbers than this may look like years by chance. */
    private static final int SURE_PERIODS = 3;

    private static final int SHORTEST_CODE = 4;
    private static final Pattern IDENTIFIER = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Pattern ADDRESS = Pattern.compile("://|\\w@\\w+\\.\\w");

    static HeaderVerdict of(List<Row> rows, int index, boolean jobOutput) {
        Row row = rows.get(index);
        int names = 0;
        int values = 0;
        int periods = 0;
        int missing = 0;
        for (int column = 0; column < row.width(); column++) {
            CellKind kind = CellKind.of(row.cell(column));
            CellKind below = kindBelow(rows, index, column);
            if (kind == CellKind.TEXT) {
                names += below.isTyped() ? 1 : 0;
            } else if ((kind == CellKind.YEAR || kind == CellKind.DATE) && below == CellKind.NUMBER) {
                periods += kind == CellKind.DATE || startsSeries(row, column) ? SURE_PERIODS : 1;
            } else if (kind.isTyped()) {
                values++;
            } else {
                // A job names every column of a header.
                boolean unnamed = kind == CellKind.EMPTY && jobOutput;
                missing += unnamed || (kind == CellKind.MARKER && below.isTyped()) ? 1 : 0;
            }
        }
        if (values > 0) {
            HeaderVerdict numbered = jobOutput ? DATA : ofNumbered(row, rows.subList(index + 1, rows.size()));
            return numbered == DATA && names > 0 ? UNCLEAR : numbered;
        }
        if (names > 0 || periods >= SURE_PERIODS) {
            // One word among numbers may be a remark.
            return names == 1 && holdsCode(rows, index) ? UNCLEAR : EVIDENT;
        }
        if (periods == 0 && missing > 0) {
            return DATA;
        }
        // A blank line above the row may be NULLs, if there is one column or no other row.
        boolean afterNull = index == 0 && row.afterBlank() && (row.width() == 1 || rows.size() == 1);
        return periods > 0 || afterNull || resemblesData(rows, index) || lacksNames(rows, index) ? UNCLEAR : ASSUMED;
    }

    /** The kind of most of a column's cells below a row. */
    @SuppressWarnings("EnumOrdinal") // The counts never leave this method.
    static CellKind kindBelow(List<Row> rows, int index, int column) {
        int[] counts = new int[CellKind.values().length];
        for (Row row : below(rows, index)) {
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

    /** How many of a row's cells are text above a column that has next to no text. */
    static int firmNames(List<Row> rows, int index) {
        int names = 0;
        for (int column = 0; column < rows.get(index).width(); column++) {
            List<String> cells = cellsBelow(rows, index, column);
            long text = cells.stream()
                    .filter(cell -> CellKind.of(cell) == CellKind.TEXT)
                    .count();
            boolean named = CellKind.of(rows.get(index).cell(column)) == CellKind.TEXT;
            names += named && 10 * text < cells.size() ? 1 : 0;
        }
        return names;
    }

    /** Whether a cell of the row occurs again in its column. */
    static boolean recurs(List<Row> rows, int index) {
        Row row = rows.get(index);
        for (Row below : rows.subList(index + 1, rows.size())) {
            for (int column = 0; column < row.width(); column++) {
                if (!row.cell(column).isEmpty() && row.cell(column).equals(below.cell(column))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A list of columns holds names such as {@code name} among its values, so those may recur. */
    private static boolean resemblesData(List<Row> rows, int index) {
        boolean identifiers = rows.get(index).width() > 1;
        for (int column = 0; column < rows.get(index).width(); column++) {
            String cell = rows.get(index).cell(column);
            if (ADDRESS.matcher(cell).find() || CellShape.isAmong(cell, cellsBelow(rows, index, column))) {
                return true;
            }
            identifiers &= IDENTIFIER.matcher(cell).matches();
        }
        return !identifiers && recurs(rows, index);
    }

    /** Whether a cell is built like those below it, and is as long as each. */
    private static boolean holdsCode(List<Row> rows, int index) {
        for (int column = 0; column < rows.get(index).width(); column++) {
            String cell = rows.get(index).cell(column);
            List<String> others = cellsBelow(rows, index, column);
            if (cell.length() >= SHORTEST_CODE
                    && others.stream().allMatch(other -> other.length() == cell.length())
                    && !kindBelow(rows, index, column).isTyped()
                    && CellShape.isAmong(cell, others)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether a row has nothing above a column of values, as data often has and a header seldom. It is a header all the same
     * if that column only numbers the rows, or if its other cells are spelled as identifiers and their columns are not.
     */
    private static boolean lacksNames(List<Row> rows, int index) {
        Row row = rows.get(index);
        boolean lacks = false;
        boolean contrasts = true;
        int contrasting = 0;
        for (int column = 0; column < row.width(); column++) {
            List<String> others = cellsBelow(rows, index, column);
            if (row.cell(column).isEmpty()) {
                lacks |= !others.isEmpty() && !(column == 0 && countsRows(below(rows, index)));
            } else {
                contrasts &= IDENTIFIER.matcher(row.cell(column)).matches();
                contrasting += others.size() > 1 && others.stream().noneMatch(IDENTIFIER.asMatchPredicate()) ? 1 : 0;
            }
        }
        return lacks && !(contrasts && contrasting > 0);
    }

    /** Whether the first column counts from 0, as pandas' index does, or from 1, as R's does. */
    private static boolean countsRows(List<Row> rows) {
        int first = rows.get(0).cell(0).equals("0") ? 0 : 1;
        for (int i = 0; i < rows.size(); i++) {
            if (!rows.get(i).cell(0).equals(Integer.toString(first + i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a year is followed by the next or the last, or by that of the next census. */
    private static boolean startsSeries(Row row, int column) {
        if (CellKind.of(row.cell(column + 1)) != CellKind.YEAR) {
            return false;
        }
        int step = Math.abs(Integer.parseInt(row.cell(column).strip())
                - Integer.parseInt(row.cell(column + 1).strip()));
        return step == 1 || step == 5 || step == 10;
    }

    private static List<Row> below(List<Row> rows, int index) {
        return rows.subList(index + 1, Math.min(rows.size(), index + 1 + ROWS_BELOW));
    }

    /** The cells of a column below a row, without those that stand for no value. */
    private static List<String> cellsBelow(List<Row> rows, int index, int column) {
        List<String> cells = new ArrayList<>();
        for (Row row : below(rows, index)) {
            if (CellKind.of(row.cell(column)).compareTo(CellKind.MARKER) > 0) {
                cells.add(row.cell(column));
            }
        }
        return cells;
    }

    /**
     * Judges a row with numbers in it, which may count the columns. pandas writes {@code ,0,1} above an index and columns
     * without names, and a pivot table has ascending numbers beside an empty corner.
     */
    private static HeaderVerdict ofNumbered(Row row, List<Row> below) {
        int first = CellKind.of(row.cell(0)).isTyped() ? 0 : 1;
        int count = row.width() - first;
        boolean fromZero = true;
        boolean fromOne = true;
        boolean ascending = true;
        long previous = -1;
        for (int i = 0; i < count; i++) {
            String cell = row.cell(first + i);
            if (cell.length() > 9 || !isWhole(cell)) {
                return DATA;
            }
            long number = Long.parseLong(cell);
            fromZero &= number == i;
            fromOne &= number == i + 1;
            ascending &= number > previous;
            previous = number;
        }
        boolean corner = row.cell(0).isEmpty();
        boolean wholeBelow = true;
        for (Row other : below) {
            corner &= !other.cell(0).isEmpty();
            for (int column = first; column < row.width(); column++) {
                wholeBelow &= other.cell(column).isEmpty() || isWhole(other.cell(column));
            }
        }
        if (below.isEmpty() || (count < 2 && !(corner && fromZero))) {
            return DATA;
        }
        if (corner && fromZero) {
            return count > 1 || !wholeBelow || below.get(0).cell(0).equals("0") ? EVIDENT : UNCLEAR;
        }
        boolean counts = (fromZero || (fromOne && count > 2)) && (!wholeBelow || (first == 1 && count > 2));
        return counts || (corner && ascending) ? UNCLEAR : DATA;
    }

    private static boolean isWhole(String cell) {
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        return CsvInference.isWhole(bytes, 0, bytes.length);
    }
}
