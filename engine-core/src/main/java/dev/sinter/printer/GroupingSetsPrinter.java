package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.plan.Aggregate;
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
        return String.join(", ", keys) + " " + text;
    }

    /** Sets that are all empty, as copies of one row. In Spark, several of them give no row for an empty input. */
    static QueryBlock ofAllRows(QueryBlock row, Aggregate.GroupingSets sets) {
        String alias = row.freshName("t");
        row.lateralView("LATERAL VIEW explode(sequence(0, " + (sets.sets().size() - 1) + ")) " + alias + " AS `set`");
        row.define(sets.index(), alias + ".`set`", QueryBlock.Kind.STORED);
        return row;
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
