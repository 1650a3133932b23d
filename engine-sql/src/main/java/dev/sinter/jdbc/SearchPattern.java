package dev.sinter.jdbc;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A name pattern of the database metadata, in which {@code %} and {@code _} are wildcards and case does not count. */
final class SearchPattern {
    static final char ESCAPE = '\\';

    private static final int ANY_CHARACTER = -1;
    private static final int ANY_TEXT = -2;

    private final int[] symbols;

    /** A null pattern matches every name. */
    SearchPattern(@Nullable String pattern) {
        int[] written = folded(pattern == null ? "%" : pattern);
        int count = 0;
        int next = 0;
        while (next < written.length) {
            int symbol = written[next++];
            if (symbol == ESCAPE && next < written.length) {
                written[count++] = written[next++];
            } else {
                written[count++] = symbol == '%' ? ANY_TEXT : symbol == '_' ? ANY_CHARACTER : symbol;
            }
        }
        symbols = Arrays.copyOf(written, count);
    }

    /** The pattern that only one name matches. */
    static @Nullable String exactly(@Nullable String name) {
        return name == null ? null : name.replaceAll("[%_\\\\]", "\\\\$0");
    }

    boolean matches(String name) {
        int[] text = folded(name);
        // Whether the symbols so far match the text's first i characters.
        boolean[] reached = new boolean[text.length + 1];
        reached[0] = true;
        for (int symbol : symbols) {
            if (symbol == ANY_TEXT) {
                for (int i = 1; i <= text.length; i++) {
                    reached[i] |= reached[i - 1];
                }
            } else {
                for (int i = text.length; i > 0; i--) {
                    reached[i] = reached[i - 1] && (symbol == ANY_CHARACTER || symbol == text[i - 1]);
                }
                reached[0] = false;
            }
        }
        return reached[text.length];
    }

    private static int[] folded(String text) {
        return text.codePoints().map(Character::toLowerCase).toArray();
    }
}
