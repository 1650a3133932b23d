package dev.sinter.result;

import dev.sinter.types.AtomicType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Draws rows in a box, with numbers on the right. The first rows set the widths, and the rest stream. */
public final class TextTable {
    private static final int MEASURED_ROWS = 1000;
    private static final int LEAST_WIDTH = 3;

    private final RowCursor rows;
    private final int[] widths;

    public TextTable(RowCursor rows) {
        this.rows = rows;
        this.widths = new int[rows.schema().size()];
    }

    /** Draws the cursor's next rows, at most {@code maxRows}, and returns how many there were. */
    public long draw(Appendable out, long maxRows) throws IOException {
        String[] names = new String[widths.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = TerminalText.escape(rows.schema().field(i).name());
        }
        measure(names);
        List<String[]> measured = new ArrayList<>();
        while (measured.size() < Math.min(maxRows, MEASURED_ROWS) && rows.next()) {
            String[] cells = cells();
            measure(cells);
            measured.add(cells);
        }
        out.append(rule()).append(line(names)).append(rule());
        for (String[] cells : measured) {
            out.append(line(cells));
        }
        long count = measured.size();
        for (; count < maxRows && rows.next(); count++) {
            String[] cells = cells();
            measure(cells);
            out.append(line(cells));
        }
        out.append(rule());
        return count;
    }

    /** A column of the current row as a table shows it, before escaping. */
    public static String text(RowCursor rows, int column) {
        if (rows.schema().field(column).type() == AtomicType.BINARY && rows.object(column) instanceof byte[] bytes) {
            return "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
        }
        String text = rows.text(column);
        return text == null ? "NULL" : text;
    }

    private String[] cells() {
        String[] cells = new String[widths.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = TerminalText.escape(text(rows, i));
        }
        return cells;
    }

    private void measure(String[] cells) {
        for (int i = 0; i < cells.length; i++) {
            widths[i] = Math.max(widths[i], Math.max(LEAST_WIDTH, TerminalText.width(cells[i])));
        }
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
        for (int i = 0; i < cells.length; i++) {
            String padding = " ".repeat(widths[i] - TerminalText.width(cells[i]));
            boolean right = rows.schema().field(i).type().isNumeric();
            line.append(right ? padding : cells[i])
                    .append(right ? cells[i] : padding)
                    .append('|');
        }
        return line.append('\n').toString();
    }
}
