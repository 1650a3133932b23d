package dev.sinter.cli;

import dev.sinter.result.TerminalText;
import java.io.Writer;
import org.jline.terminal.Terminal;

/**
 * All that the shell prints passes through here, so nothing but a line break reaches the terminal as a control. Below
 * the text may stand a status line, which gives way to more text. Thread-safe.
 */
final class Screen extends Writer {
    private static final int USUAL_WIDTH = 80;

    private final Terminal terminal;
    private boolean atLineStart = true;
    private int statusWidth;

    Screen(Terminal terminal) {
        this.terminal = terminal;
    }

    int width() {
        int columns = terminal.getSize().getColumns();
        return columns > 0 ? columns : USUAL_WIDTH;
    }

    void say(String line) {
        print((isAtLineStart() ? "" : "\n") + line + "\n");
        flush();
    }

    /** Draws a line of ASCII over the last one, unless text stands on that line. */
    synchronized void showStatus(String line) {
        if (atLineStart && !terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
            terminal.writer().write("\r" + line + " ".repeat(Math.max(0, statusWidth - line.length())));
            statusWidth = Math.max(statusWidth, line.length());
            flush();
        }
    }

    synchronized void clearStatus() {
        if (statusWidth > 0) {
            terminal.writer().write("\r" + " ".repeat(statusWidth) + "\r");
            statusWidth = 0;
            flush();
        }
    }

    @Override
    public void write(char[] text, int offset, int length) {
        print(new String(text, offset, length));
    }

    @Override
    public synchronized void flush() {
        terminal.writer().flush();
    }

    @Override
    public void close() {
        flush();
    }

    private synchronized boolean isAtLineStart() {
        return atLineStart;
    }

    private synchronized void print(String text) {
        if (!text.isEmpty()) {
            clearStatus();
            terminal.writer().write(TerminalText.escapeLines(text));
            atLineStart = text.endsWith("\n");
        }
    }
}
