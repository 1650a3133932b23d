package dev.sinter.printer;

import dev.sinter.SinterException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes grouping sets, and finds out from {@code grouping_id()} which of them a row belongs to. */
final class GroupingSetsPrinter {
    private GroupingSetsPrinter() {}

    /** What follows GROUP BY. Listing the keys first fixes their bits, and admits those that are in no set. */
    static String clause(List<List<Integer>> sets, List<String> keys) {
        if (keys.size() > Long.SIZE) {
            throw SinterException.unsupported("printing grouping sets of over " + Long.SIZE + " keys as Spark SQL");
        }
        StringJoiner text = new StringJoiner(", ", "GROUPING SETS (", ")");
        for (List<Integer> set : sets) {
            text.add("(" + String.join(", ", set.stream().map(keys::get).toList()) + ")");
        }
        return keys.isEmpty() ? text.toString() : String.join(", ", keys) + " " + text;
    }

    /** The position of a row's set, or of the first that equals it: no query can tell equal sets apart. */
    static String index(List<List<Integer>> sets, int keys) {
        Map<Long, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < sets.size(); i++) {
            long id = 0;
            for (int key = 0; key < keys; key++) {
                id = id << 1 | (sets.get(i).contains(key) ? 0 : 1);
            }
            positions.putIfAbsent(id, i);
        }
        StringJoiner text = new StringJoiner(" ", "CASE grouping_id() ", " END");
        for (Map.Entry<Long, Integer> set : positions.entrySet()) {
            text.add("WHEN " + set.getKey() + "L THEN " + set.getValue());
        }
        return text.toString();
    }
}
