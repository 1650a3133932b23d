package dev.sinter.tree;

/** A place in SQL text, from the char at {@code start} up to the one at {@code end}. */
public record Origin(String sql, int start, int end) {
    private static final int CONTEXT = 60;

    /** The line, counted from 1. */
    public int line() {
        int line = 1;
        for (int at = sql.indexOf('\n'); at >= 0 && at < start; at = sql.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    /** The column, counted from 1. */
    public int column() {
        return sql.codePointCount(lineStart(), start) + 1;
    }

    /** The line and column, then that line with the place underlined. */
    public String describe() {
        int newline = sql.indexOf('\n', start);
        int from = Math.max(lineStart(), start - CONTEXT);
        int to = Math.min(newline < 0 ? sql.length() : newline, start + 2 * CONTEXT);
        String shown = sql.substring(from, to).replaceAll("\\p{Cc}", " ");
        String marks = " ".repeat(sql.codePointCount(from, start)) + "^".repeat(Math.max(1, Math.min(end, to) - start));
        return "at line " + line() + ", column " + column() + ":\n" + shown + "\n" + marks;
    }

    private int lineStart() {
        return sql.lastIndexOf('\n', start - 1) + 1;
    }
}
