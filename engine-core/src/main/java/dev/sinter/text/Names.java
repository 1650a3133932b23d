package dev.sinter.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Compares SQL names, and writes them into error messages. */
public final class Names {
    private static final int LISTED = 10;
    private static final int SUGGESTIONS = 3;
    private static final int LONGEST_COMPARED = 128;

    private Names() {}

    /** The form under which names that differ only in case are equal. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Whether the last parts of a name are the given ones, in any case. */
    public static boolean endsWith(List<String> name, List<String> suffix) {
        int skipped = name.size() - suffix.size();
        if (skipped < 0) {
            return false;
        }
        for (int i = 0; i < suffix.size(); i++) {
            if (!name.get(skipped + i).equalsIgnoreCase(suffix.get(i))) {
                return false;
            }
        }
        return true;
    }

    public static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String quote(List<String> parts) {
        StringJoiner text = new StringJoiner(".");
        for (String part : parts) {
            text.add(quote(part));
        }
        return text.toString();
    }

    /** A sentence to append to an error, with the candidates that are spelled most like a name; empty if none is close. */
    public static String suggest(String name, Collection<String> candidates) {
        return didYouMean(nearest(name, candidates));
    }

    /** The few candidates that a misspelt name may have meant, the likeliest first. */
    public static List<String> nearest(String name, Collection<String> candidates) {
        Map<String, Integer> distances = new TreeMap<>();
        for (String candidate : candidates) {
            String wanted = key(name);
            String offered = key(candidate);
            if (Math.max(wanted.length(), offered.length()) <= LONGEST_COMPARED) {
                int distance = distance(wanted, offered);
                // Two short names are near each other even if they have nothing in common.
                boolean near = distance <= Math.max(2, wanted.length() / 3)
                        && distance < Math.max(wanted.length(), offered.length());
                if (near || (wanted.length() > 2 && offered.contains(wanted))) {
                    distances.put(candidate, distance);
                }
            }
        }
        List<String> nearest = new ArrayList<>(distances.keySet());
        nearest.sort(Comparator.comparing(distances::get));
        return nearest.subList(0, Math.min(SUGGESTIONS, nearest.size()));
    }

    /** The first few names, quoted, with commas between them. */
    public static String list(List<String> names) {
        StringJoiner text = new StringJoiner(", ");
        for (String name : names.subList(0, Math.min(LISTED, names.size()))) {
            text.add(quote(name));
        }
        return names.size() > LISTED ? text + ", ..." : text.toString();
    }

    /** How Spark's conditions name a position, which counts from 0 here. */
    public static String ordinal(int index) {
        return index < 3 ? List.of("first", "second", "third").get(index) : (index + 1) + "th";
    }

    /** The sentence that proposes these names, after a full stop. It is empty if there are none. */
    public static String didYouMean(List<String> nearest) {
        StringJoiner text = new StringJoiner(" or ", ". Did you mean ", "?").setEmptyValue("");
        for (String candidate : nearest) {
            text.add(quote(candidate));
        }
        return text.toString();
    }

    /** The fewest insertions, deletions and substitutions that turn one text into the other. */
    public static int distance(String from, String to) {
        int[] costs = new int[to.length() + 1];
        Arrays.setAll(costs, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int substituted = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(substituted, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
