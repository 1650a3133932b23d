package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.result.TerminalText;
import dev.sinter.tree.Origin;
import org.jspecify.annotations.Nullable;

/** A failure as a terminal shows it, with carets that stand under the place whatever characters precede it. */
final class ErrorText {
    private static final String CUT = "...";
    private static final int LEAST_ROOM = 10;

    private ErrorText() {}

    /** The place may be other than the failure's own. The line of SQL is cut to {@code width} cells. */
    static String of(SinterException failure, @Nullable Origin place, int width) {
        String message = TerminalText.escapeLines(failure.reason()) + " (SQLSTATE " + failure.sqlState() + ")";
        if (place == null) {
            return message;
        }
        String sql = place.sql();
        int lineStart = sql.lastIndexOf('\n', place.start() - 1) + 1;
        int lineEnd = place.start();
        while (lineEnd < sql.length() && sql.charAt(lineEnd) != '\n' && !sql.startsWith("\r\n", lineEnd)) {
            lineEnd++;
        }
        String before = shown(sql.substring(lineStart, place.start()));
        String after = shown(sql.substring(place.start(), lineEnd));
        int room = Math.max(LEAST_ROOM, width - 1);
        before = lastCells(before, Math.max(room / 2, room - TerminalText.width(after)));
        int indent = TerminalText.width(before);
        after = Cells.cut(after, room - indent, CUT);
        int marked = TerminalText.width(shown(sql.substring(place.start(), Math.min(place.end(), lineEnd))));
        return message + "\nat line " + place.line() + ", column " + place.column() + ":\n" + before + after + "\n"
                + " ".repeat(indent) + "^".repeat(Math.max(1, Math.min(marked, TerminalText.width(after))));
    }

    private static String shown(String text) {
        return TerminalText.escape(text.replace('\t', ' '));
    }

    private static String lastCells(String text, int width) {
        int excess = TerminalText.width(text) - width;
        if (excess <= 0) {
            return text;
        }
        // One cell more, since a wide character may straddle the cut.
        return CUT + text.substring(Cells.fitting(text, excess + CUT.length() + 1));
    }
}
