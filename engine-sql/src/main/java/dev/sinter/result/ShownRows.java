package dev.sinter.result;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** The first rows of a query as Spark's {@code show} prints them. They and their text count as memory until closed. */
public final class ShownRows implements AutoCloseable {
    private static final int BYTES_PER_CELL = 96;

    /** A character may take two bytes, in a builder that has doubled and in the string that is made of it. */
    private static final int BYTES_PER_CHARACTER = 6;

    private static final int LEAST_WIDTH = 3;
    private static final String ELLIPSIS = "...";

    private final int cellLimit;
    private final ZoneId zone;
    private final List<String> names = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();
    private final MemoryTracker memory = new MemoryTracker("the text of the rows to show", Long.MAX_VALUE);
    private final boolean hasMore;

    /** Reads up to {@code maxRows} and cuts cells to {@code cellLimit} characters; with 0 they stay whole. */
    public ShownRows(RowCursor cursor, int maxRows, int cellLimit) {
        this.cellLimit = cellLimit;
        this.zone = cursor.zone();
        for (Field field : cursor.schema().fields()) {
            names.add(escape(field.name()));
        }
        try {
            while (rows.size() < maxRows && cursor.next()) {
                rows.add(cells(cursor));
            }
            hasMore = cursor.next();
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
    }

    private List<String> cells(RowCursor cursor) {
        List<String> cells = new ArrayList<>();
        memory.add(BYTES_PER_CELL);
        for (Field field : cursor.schema().fields()) {
            String cell = cut(escape(text(cursor.value(cells.size()), field.type())));
            memory.add(BYTES_PER_CELL + 2L * cell.length());
            cells.add(cell);
        }
        return cells;
    }

    /** One wide cell pads all lines, so the text can be far larger than its cells. */
    private void reserve(long characters) {
        memory.add(BYTES_PER_CHARACTER * characters);
    }

    @Override
    public void close() {
        memory.close();
    }

    /** A box, whose cells are aligned right if they may be cut, and left otherwise. */
    public String table() {
        int[] widths = new int[names.size()];
        StringJoiner rule = new StringJoiner("+", "+", "+\n");
        for (int i = 0; i < widths.length; i++) {
            widths[i] = widest(List.of(names.get(i)), LEAST_WIDTH);
            for (List<String> row : rows) {
                widths[i] = Math.max(widths[i], TerminalText.width(row.get(i)));
            }
            rule.add("-".repeat(widths[i]));
        }
        reserve((rows.size() + 4L) * rule.length());
        StringBuilder text =
                new StringBuilder().append(rule).append(line(names, widths)).append(rule);
        for (List<String> row : rows) {
            text.append(line(row, widths));
        }
        return text.append(rule).append(footer()).toString();
    }

    /** A line for each value, under a heading for each row. */
    public String vertical() {
        int nameWidth = widest(names, LEAST_WIDTH);
        int valueWidth = LEAST_WIDTH;
        for (List<String> row : rows) {
            valueWidth = widest(row, valueWidth);
        }
        reserve(rows.size() * (names.size() + 1L) * (nameWidth + valueWidth + "  |  ".length()));
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            String heading = "-RECORD " + row;
            int lineWidth = nameWidth + valueWidth + "  |  ".length();
            text.append(heading)
                    .append("-".repeat(Math.max(0, lineWidth - heading.length())))
                    .append('\n');
            for (int i = 0; i < names.size(); i++) {
                text.append(' ').append(pad(names.get(i), nameWidth, false)).append(" | ");
                text.append(pad(rows.get(row).get(i), valueWidth, false)).append(" \n");
            }
        }
        return text.append(rows.isEmpty() ? "(0 rows)" : footer()).toString();
    }

    /** The table for a notebook. */
    public String html() {
        StringBuilder text = new StringBuilder("<table border='1'>\n").append(htmlRow(names, "th"));
        rows.forEach(row -> text.append(htmlRow(row, "td")));
        return text.append("</table>\n").append(hasMore ? footer() + "\n" : "").toString();
    }

    private String htmlRow(List<String> cells, String tag) {
        StringBuilder row = new StringBuilder("<tr>");
        for (String cell : cells) {
            String escaped = cell.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;");
            row.append("<" + tag + ">" + escaped + "</" + tag + ">");
        }
        reserve(row.length());
        return row.append("</tr>\n").toString();
    }

    private String footer() {
        return hasMore ? "only showing top " + rows.size() + (rows.size() == 1 ? " row" : " rows") : "";
    }

    private String line(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner("|", "|", "|\n");
        for (int i = 0; i < widths.length; i++) {
            line.add(pad(cells.get(i), widths[i], cellLimit > 0));
        }
        return line.toString();
    }

    private static String pad(String text, int width, boolean right) {
        String padding = " ".repeat(width - TerminalText.width(text));
        return right ? padding + text : text + padding;
    }

    private static int widest(List<String> cells, int least) {
        int width = least;
        for (String cell : cells) {
            width = Math.max(width, TerminalText.width(cell));
        }
        return width;
    }

    private static String escape(String text) {
        return TerminalText.escape(text.replace("\f", "\\f")
                .replace("\b", "\\b")
                .replace("\013", "\\v")
                .replace("\007", "\\a"));
    }

    private String cut(String text) {
        if (cellLimit <= 0 || text.codePointCount(0, text.length()) <= cellLimit) {
            return text;
        }
        String mark = cellLimit > ELLIPSIS.length() ? ELLIPSIS : "";
        return text.substring(0, text.offsetByCodePoints(0, cellLimit - mark.length())) + mark;
    }

    private String text(Value value, DataType type) {
        if (value.isNull) {
            return "NULL";
        } else if (type == AtomicType.BINARY) {
            HexFormat bytes = HexFormat.ofDelimiter(" ").withUpperCase();
            return "[" + bytes.formatHex(value.bytes, value.offset, value.offset + value.length) + "]";
        } else if (type.layout() == Layout.NESTED) {
            return nested(((NestedVector) value.vector).parts(value.position), type);
        } else if (!Coercion.isInterval(type)) {
            return ValueText.of(value, type, zone);
        }
        return Interpreter.fold(Casts.to(new Literal(value, type), AtomicType.STRING, zone))
                .value()
                .string();
    }

    private String nested(List<Value> parts, DataType type) {
        StringJoiner items =
                type instanceof ArrayType ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        if (type instanceof MapType map) {
            for (int i = 0; i < parts.size(); i += 2) {
                items.add(text(parts.get(i), map.key()) + " -> " + text(parts.get(i + 1), map.value()));
            }
        } else {
            List<DataType> types = type.children();
            for (int i = 0; i < parts.size(); i++) {
                items.add(text(parts.get(i), types.get(type instanceof ArrayType ? 0 : i)));
            }
        }
        return items.toString();
    }
}
