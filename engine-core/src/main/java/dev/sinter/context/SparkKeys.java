package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Spark's keys that have no setting here: those that cannot change an answer are ignored, and the rest refused. */
final class SparkKeys {
    /** Keys that would change answers, each with the only value that Sinter follows. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("spark.sql.ansi.enabled", "true"),
            Map.entry("spark.sql.casesensitive", "false"),
            Map.entry("spark.sql.catalogimplementation", "in-memory"),
            Map.entry("spark.sql.crossjoin.enabled", "true"),
            Map.entry("spark.sql.datetime.java8api.enabled", "true"),
            Map.entry("spark.sql.decimaloperations.allowprecisionloss", "true"),
            Map.entry("spark.sql.groupbyaliases", "true"),
            Map.entry("spark.sql.groupbyordinal", "true"),
            Map.entry("spark.sql.orderbyordinal", "true"),
            Map.entry("spark.sql.storeassignmentpolicy", "ansi"),
            Map.entry("spark.sql.timestamptype", "timestamp_ltz"));

    /** The beginnings of keys that tune a cluster or Spark's own execution. */
    private static final List<String> TUNING = List.of(
            "spark.app.",
            "spark.broadcast.",
            "spark.cores.",
            "spark.default.parallelism",
            "spark.driver.",
            "spark.dynamicallocation.",
            "spark.eventlog.",
            "spark.executor.",
            "spark.kryo",
            "spark.kubernetes.",
            "spark.locality.",
            "spark.log.",
            "spark.master",
            "spark.memory.",
            "spark.network.",
            "spark.rpc.",
            "spark.scheduler.",
            "spark.serializer",
            "spark.shuffle.",
            "spark.speculation",
            "spark.sql.adaptive.",
            "spark.sql.broadcasttimeout",
            "spark.sql.cbo.",
            "spark.sql.codegen.",
            "spark.sql.debug.",
            "spark.sql.execution.arrow.",
            "spark.sql.files.maxpartition",
            "spark.sql.files.minpartition",
            "spark.sql.files.opencostinbytes",
            "spark.sql.inmemorycolumnarstorage.",
            "spark.sql.shuffle.partitions",
            "spark.sql.statistics.",
            "spark.sql.warehouse.dir",
            "spark.task.",
            "spark.ui.",
            "spark.yarn.");

    private SparkKeys() {}

    /** Refuses an assignment unless leaving it out gives the same answers. */
    static void checkHarmless(String key, String value) {
        WriteKeys.check(key, value);
        String fixed = fixedValue(key);
        if (fixed != null && !fixed.equalsIgnoreCase(value.strip())) {
            throw SinterException.unsupported(key + " = " + value + "; Sinter always behaves as with " + fixed);
        }
    }

    /** The value that Sinter always follows, or null for a tuning key. Refuses any other key. */
    static @Nullable String fixedValue(String key) {
        checkKnown(key);
        return FIXED.get(key.toLowerCase(Locale.ROOT));
    }

    static void checkKnown(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        if (FIXED.containsKey(lower) || WriteKeys.defaultOf(key) != null) {
            return;
        }
        for (String prefix : TUNING) {
            if (lower.startsWith(prefix)) {
                return;
            }
        }
        if (lower.startsWith("spark.")) {
            throw SinterException.unsupported("the Spark setting " + key + ", which may change answers");
        }
        StringJoiner keys = new StringJoiner(", ");
        for (Setting setting : Setting.values()) {
            keys.add(setting.key());
        }
        throw new SinterException("42704", "There is no setting named '" + key + "'. The settings are " + keys);
    }
}
