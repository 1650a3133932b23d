package dev.sinter.cli;

import dev.sinter.result.RowCursor;
import dev.sinter.result.TerminalText;
import dev.sinter.result.TextTable;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Draws rows in a box no wider than the terminal. It shortens long text first, and then leaves out the last columns; a
 * number or a date is never shortened. It holds one page of rows at a time.
 */
final class FittedTable {
    static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int PAGE_ROWS = 1000;
    private static final int LEAST_WIDTH = 3;
    private static final int LEAST_CUT_WIDTH = 12;
    private static final int MOST_CHARS_IN_A_CELL = 16;
    private static final String CUT = "…";

    private final RowCursor rows;
    private final int limit;
    private final String[] names;
    private final int[] widestValues;
    private int[] widths = {};
    private boolean shortened;

    FittedTable(RowCursor rows, int limit) {
        this.rows = rows;
        this.limit = limit;
        names = new String[rows.schema().size()];
        widestValues = new int[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = escaped(rows.schema().field(i).name());
        }
    }

    /** Draws at most {@code maxRows}, and returns how many it drew. A page that needs other widths gets a new head. */
    long draw(Writer out, long maxRows) throws IOException {
        long count = 0;
        List<String[]> page;
        do {
            page = readPage(Math.min(PAGE_ROWS, maxRows - count));
            int[] needed = fit();
            StringBuilder text = new StringBuilder();
            if (!Arrays.equals(needed, widths)) {
                text.append(count == 0 ? "" : rule());
                widths = needed;
                text.append(rule()).append(line(names)).append(rule());
            }
            for (String[] cells : page) {
                text.append(line(cells));
            }
            count += page.size();
            out.write(text.toString());
        } while (page.size() == PAGE_ROWS);
        out.write(rule());
        out.flush();
        return count;
    }

    int hiddenColumns() {
        return names.length - widths.length;
    }

    boolean shortened() {
        return shortened;
    }

    private List<String[]> readPage(long size) {
        List<String[]> page = new ArrayList<>();
        while (page.size() < size && rows.next()) {
            String[] cells = new String[names.length];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = escaped(TextTable.text(rows, i));
                widestValues[i] = Math.max(widestValues[i], TerminalText.width(cells[i]));
            }
            page.add(cells);
        }
        return page;
    }

    /** Keeps no more of a huge value than could be shown. */
    private String escaped(String text) {
        long most = (long) Math.max(limit, LEAST_CUT_WIDTH) * MOST_CHARS_IN_A_CELL;
        if (text.length() <= most) {
            return TerminalText.escape(text);
        }
        shortened = true;
        return TerminalText.escape(text.substring(0, text.offsetByCodePoints(0, (int) most / 2))) + CUT;
    }

    private int[] fit() {
        int[] fitted = new int[names.length];
        int[] wanted = new int[names.length];
        long room = limit - 1L;
        int shown = 0;
        for (; shown < names.length; shown++) {
            wanted[shown] = Math.max(LEAST_WIDTH, Math.max(widestValues[shown], TerminalText.width(names[shown])));
            int least = Math.max(LEAST_CUT_WIDTH, mayShorten(shown) ? 0 : widestValues[shown]);
            fitted[shown] = Math.min(wanted[shown], least);
            if (shown > 0 && fitted[shown] + 1 > room) {
                break;
            }
            room -= fitted[shown] + 1;
        }
        // The rest of the room is dealt out evenly, so that the widest columns are the ones to lose.
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = 0; i < shown && room > 0; i++) {
                if (fitted[i] < wanted[i]) {
                    int step = limit == UNLIMITED ? wanted[i] - fitted[i] : 1;
                    fitted[i] += step;
                    room -= step;
                    grew = true;
                }
            }
        }
        return Arrays.copyOf(fitted, shown);
    }

    private boolean mayShorten(int column) {
        DataType type = rows.schema().field(column).type();
        return type == AtomicType.STRING
                || type == AtomicType.BINARY
                || type instanceof ArrayType
                || type.layout() == Layout.NESTED;
    }

    private String rule() {
        StringBuilder rule = new StringBuilder("+");
        for (int width : widths) {
            rule.append("-".repeat(width)).append('+');
        }
        return rule.append('\n').toString();
    }

    private String line(String[] cells) {
        StringBuilder line = new StringBuilder("|");
        for (int i = 0; i < widths.length; i++) {
            String cell = Cells.cut(cells[i], widths[i], CUT);
            shortened |= !cell.equals(cells[i]);
            String padding = " ".repeat(widths[i] - TerminalText.width(cell));
            boolean right = rows.schema().field(i).type().isNumeric();
            line.append(right ? padding : cell).append(right ? cell : padding).append('|');
        }
        return line.append('\n').toString();
    }
}
