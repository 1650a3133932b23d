package dev.sinter.table;

import dev.sinter.SinterException;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a statement wants its rows written.
 *
 * @param table the target as messages name it
 * @param fixed the values of partition columns, by name, to which replacing is confined
 * @param options the writer's options, whose keys may be in any case
 * @param parts the number of parts that the query asks for, or 0
 * @param settings the session's value for each of Spark's keys, or null
 * @param zone the session's time zone
 */
public record WriteRequest(
        String table,
        IfExists ifExists,
        Map<String, Value> fixed,
        Map<String, String> options,
        int parts,
        Function<String, @Nullable String> settings,
        ZoneId zone) {
    public static final String OVERWRITE_MODE = "partitionOverwriteMode";

    /** A write of whole rows with no options, which the engine makes for itself. */
    public static WriteRequest of(IfExists ifExists) {
        return new WriteRequest("the table", ifExists, Map.of(), Map.of(), 0, key -> null, ZoneOffset.UTC);
    }

    /** This request with a table's options, where it has none of its own. */
    public WriteRequest withDefaults(Map<String, String> defaults) {
        Map<String, String> all = copy(defaults);
        all.putAll(options);
        return new WriteRequest(table, ifExists, fixed, all, parts, settings, zone);
    }

    /** Options in a map of their own, in which keys are case-insensitive. */
    public static Map<String, String> copy(Map<String, String> options) {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(options);
        return copy;
    }

    /** What becomes of the rows of a target with so many partition columns. With every value fixed, that partition goes. */
    public IfExists mode(int partitionColumns) {
        return ifExists == IfExists.REPLACE && fixed.size() < partitionColumns && isDynamic()
                ? IfExists.REPLACE_WRITTEN
                : ifExists;
    }

    /** Whether an overwrite leaves the partitions alone that get no rows. */
    public boolean isDynamic() {
        String mode = copy(options).getOrDefault(OVERWRITE_MODE, settings.apply("spark.sql.sources." + OVERWRITE_MODE));
        mode = mode == null ? "static" : mode.strip();
        if (!mode.equalsIgnoreCase("static") && !mode.equalsIgnoreCase("dynamic")) {
            throw new SinterException(
                    "42616", "The option `" + OVERWRITE_MODE + "` must be static or dynamic, not '" + mode + "'");
        }
        return mode.equalsIgnoreCase("dynamic");
    }
}
