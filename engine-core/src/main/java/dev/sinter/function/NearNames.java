package dev.sinter.function;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Suggests what a misspelt name may have meant. */
final class NearNames {
    private static final int MAX_SUGGESTIONS = 3;

    private NearNames() {}

    /** The end of an error's sentence, which is empty if no name is near. */
    static String hint(String wrong, Collection<String> known) {
        int limit = Math.min(3, 1 + wrong.length() / 4);
        List<String> near = new ArrayList<>();
        for (int edits = 1; edits <= limit; edits++) {
            for (String name : known) {
                if (near.size() < MAX_SUGGESTIONS
                        && Math.abs(name.length() - wrong.length()) <= edits
                        && distance(wrong, name) == edits) {
                    near.add("`" + name + "`");
                }
            }
        }
        return near.isEmpty() ? "" : ". Did you mean " + String.join(" or ", near) + "?";
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && from.charAt(i - 1) == to.charAt(j - 2) && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
