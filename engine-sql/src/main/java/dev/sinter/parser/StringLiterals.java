package dev.sinter.parser;

import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads string tokens, with Spark's escapes. */
final class StringLiterals {
    private StringLiterals() {}

    /** Adjacent strings are one. */
    static String read(List<TerminalNode> adjacent) {
        StringBuilder joined = new StringBuilder();
        for (TerminalNode each : adjacent) {
            joined.append(read(each.getSymbol()));
        }
        return joined.toString();
    }

    static String read(Token token) {
        String written = token.getText();
        char quote = written.charAt(0);
        if (quote == 'r' || quote == 'R') {
            return written.substring(2, written.length() - 1);
        }
        String body = written.substring(1, written.length() - 1);
        StringBuilder value = new StringBuilder(body.length());
        int at = 0;
        while (at < body.length()) {
            char next = body.charAt(at);
            if (next == '\\') {
                at = appendEscape(body, at + 1, value);
            } else {
                value.append(next);
                at += next == quote ? 2 : 1;
            }
        }
        return value.toString();
    }

    /** Appends what the text after a backslash stands for, and returns the position after it. */
    private static int appendEscape(String body, int at, StringBuilder value) {
        char kind = body.charAt(at);
        int hexDigits = kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
        long codePoint = hexDigits == 0 ? -1 : number(body, at + 1, hexDigits, 16);
        if (codePoint >= 0 && codePoint <= Character.MAX_CODE_POINT) {
            value.appendCodePoint((int) codePoint);
            return at + 1 + hexDigits;
        }
        long octal = kind == '0' || kind == '1' ? number(body, at, 3, 8) : -1;
        if (octal >= 0) {
            value.append((char) octal);
            return at + 3;
        }
        switch (kind) {
            case '0' -> value.append('\0');
            case 'b' -> value.append('\b');
            case 'n' -> value.append('\n');
            case 'r' -> value.append('\r');
            case 't' -> value.append('\t');
            case 'Z' -> value.append((char) 0x1A);
            // These keep their backslash, for LIKE.
            case '%', '_' -> value.append('\\').append(kind);
            default -> value.append(kind);
        }
        return at + 1;
    }

    /** The number that so many ASCII digits spell, or -1 if they are not all there. */
    static long number(String text, int from, int digits, int radix) {
        long number = 0;
        for (int i = from; i < from + digits; i++) {
            int digit = i < text.length() && text.charAt(i) < 0x80 ? Character.digit(text.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            number = number * radix + digit;
        }
        return number;
    }
}
