package dev.sinter.profile;

import dev.sinter.result.TerminalText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;

/**
 * Markup under construction. Texts and attributes' values are always escaped; the names of tags and attributes are this
 * package's constants.
 */
final class Html {
    private final StringBuilder out = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /** Starts an element. Attributes are given as a name and then its value. */
    Html open(String tag, Object... attributes) {
        open.push(tag);
        return single(tag, attributes);
    }

    /** An element that has no end tag. */
    Html single(String tag, Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            out.append(' ').append(attributes[i]).append("=\"");
            text(String.valueOf(attributes[i + 1]));
            out.append('"');
        }
        out.append('>');
        return this;
    }

    /** Ends the innermost element. */
    Html close() {
        out.append("</").append(open.pop()).append('>');
        return this;
    }

    /** An element that holds only a text. */
    Html leaf(String tag, String text, Object... attributes) {
        return open(tag, attributes).text(text).close();
    }

    Html span(String styleClass, String text) {
        return leaf("span", text, "class", styleClass);
    }

    /** Characters that would be invisible, reorder their neighbours or have no encoding are spelled out. */
    Html text(String text) {
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\n', '\r', '\t' -> out.append((char) c);
                default -> {
                    if (Character.isBmpCodePoint(c)
                            && (TerminalText.steers((char) c) || Character.isSurrogate((char) c))) {
                        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                    } else {
                        out.appendCodePoint(c);
                    }
                }
            }
        }
        return this;
    }

    /** An element with one of the page's own assets, which is the only content that is not escaped. */
    Html embed(String tag, Asset asset) {
        open(tag);
        out.append(asset.text());
        return close();
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
