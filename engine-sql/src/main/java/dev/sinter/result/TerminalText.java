package dev.sinter.result;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.StringJoiner;

/** Users' text on its way to a terminal. */
public final class TerminalText {
    private static final Set<Character.UnicodeScript> WIDE_SCRIPTS = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL);

    private TerminalText() {}

    /** Spells out the characters that would break a line, steer the terminal or reorder what it shows. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> safe.append("\\n");
                case '\r' -> safe.append("\\r");
                case '\t' -> safe.append("\\t");
                default -> {
                    if (steers(c)) {
                        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        safe.append(c);
                    }
                }
            }
        }
        return safe.toString();
    }

    /** As {@link #escape}, but keeps the line breaks of a plan or an error. */
    public static String escapeLines(String text) {
        StringJoiner lines = new StringJoiner("\n");
        for (String line : text.split("\n", -1)) {
            lines.add(escape(line));
        }
        return lines.toString();
    }

    /** Whether a character is a control, a line or paragraph separator, or a bidirectional override or isolate. */
    public static boolean steers(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** The cells that escaped text takes up in most terminals. */
    static int width(String text) {
        int width = 0;
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            width += codePoint < 0x80 ? 1 : width(codePoint);
            at += Character.charCount(codePoint);
        }
        return width;
    }

    private static int width(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean fullWidthForm = codePoint >= 0xFF01 && codePoint <= 0xFF60;
        boolean eastAsianPunctuation = codePoint >= 0x3000 && codePoint <= 0x30FF;
        boolean emoji = codePoint >= 0x1F300 && codePoint <= 0x1FAFF;
        return fullWidthForm
                        || eastAsianPunctuation
                        || emoji
                        || WIDE_SCRIPTS.contains(Character.UnicodeScript.of(codePoint))
                ? 2
                : 1;
    }
}
