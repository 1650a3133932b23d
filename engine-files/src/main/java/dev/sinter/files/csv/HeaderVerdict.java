package dev.sinter.files.csv;

import dev.sinter.files.csv.Sample.Row;
import dev.sinter.serde.csv.CsvInference;
import java.nio.charset.StandardCharsets;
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
                periods += kind == CellKind.DATE || CellKind.of(row.cell(column + 1)) == CellKind.YEAR || names > 0
                        ? 2
                        : 1;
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
        if (names > 0 || periods > 1) {
            return EVIDENT;
        }
        if (periods == 0 && missing > 0) {
            return DATA;
        }
        return periods > 0 || resemblesData(rows, index) ? UNCLEAR : ASSUMED;
    }

    /** The kind of most of a column's cells below a row. */
    @SuppressWarnings("EnumOrdinal") // The counts never leave this method.
    static CellKind kindBelow(List<Row> rows, int index, int column) {
        int[] counts = new int[CellKind.values().length];
        for (Row row : rows.subList(index + 1, Math.min(rows.size(), index + 1 + ROWS_BELOW))) {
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
        for (String cell : rows.get(index).cells()) {
            if (ADDRESS.matcher(cell).find()) {
                return true;
            }
            identifiers &= IDENTIFIER.matcher(cell).matches();
        }
        return !identifiers && recurs(rows, index);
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
