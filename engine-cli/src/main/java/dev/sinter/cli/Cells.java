package dev.sinter.cli;

import dev.sinter.result.TerminalText;

/** Cuts escaped text to a number of a terminal's cells, never between a letter and its marks. */
final class Cells {
    private Cells() {}

    /** The text if it fits, and otherwise its beginning and the mark. */
    static String cut(String text, int width, String mark) {
        return fitting(text, width) == text.length()
                ? text
                : text.substring(0, fitting(text, width - TerminalText.width(mark))) + mark;
    }

    /** The length of the longest beginning that fits. */
    static int fitting(String text, int width) {
        int at = 0;
        int used = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            used += TerminalText.width(codePoint);
            if (used > width) {
                break;
            }
            at += Character.charCount(codePoint);
        }
        return at;
    }
}
