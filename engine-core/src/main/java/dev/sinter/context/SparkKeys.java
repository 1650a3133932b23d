package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys that are no settings: those that cannot change an answer are only stored, and the rest refused. */
final class SparkKeys {
    private static final String SQL = "spark.sql.";

    /** Keys that would change answers, each with the only value that Sinter follows. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("spark.sql.casesensitive", "false"),
            Map.entry("spark.sql.crossjoin.enabled", "true"),
            Map.entry("spark.sql.groupbyaliases", "true"),
            Map.entry("spark.sql.groupbyordinal", "true"),
            Map.entry("spark.sql.orderbyordinal", "true"),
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
        checkKnown(key);
        WriteKeys.check(key, value);
        if (key.equalsIgnoreCase(SessionKeys.SUBSTITUTE)) {
            new SettingValue(key, value.strip()).flag();
        }
        List<String> followed = valuesOf(key);
        if (!followed.isEmpty() && followed.stream().noneMatch(value.strip()::equalsIgnoreCase)) {
            String only = followed.get(0).isEmpty() ? "none" : followed.get(0);
            throw SinterException.unsupported(key + " = " + value + "; Sinter always behaves as with " + only);
        }
    }

    /** The value that Sinter always follows, or null if a key has several or none. Refuses a key that cannot be set. */
    static @Nullable String fixedValue(String key) {
        checkKnown(key);
        List<String> followed = valuesOf(key);
        return followed.size() == 1 ? followed.get(0) : null;
    }

    /** The value that a key which can take several has until it is set, or null if it has none. */
    static @Nullable String defaultOf(String key) {
        List<String> followed = key.equalsIgnoreCase(SessionKeys.SUBSTITUTE) ? List.of("true") : valuesOf(key);
        return followed.isEmpty() ? WriteKeys.defaultOf(key) : followed.get(0);
    }

    private static List<String> valuesOf(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        String fixed = FIXED.get(lower);
        if (fixed != null) {
            return List.of(fixed);
        }
        return lower.startsWith(SQL) && !isTuning(key) ? SparkSqlKeys.values(lower.substring(SQL.length())) : List.of();
    }

    static boolean isSparks(String key) {
        return key.regionMatches(true, 0, SQL, 0, SQL.length()) || isTuning(key);
    }

    static boolean isTuning(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        for (String prefix : TUNING) {
            if (lower.startsWith(prefix)) {
                return true;
            }
        }
        return WriteKeys.defaultOf(key) != null;
    }

    static void checkKnown(String key) {
        String name = SessionKeys.withoutPrefix(key);
        if (name.isBlank()) {
            throw new SinterException("42704", "A key needs a name, which '" + key + "' is not");
        }
        if (!name.equals(key)) {
            if (isSparks(name) || !SessionKeys.withoutPrefix(name).equals(name)) {
                throw new SinterException(
                        "42704", "There is no setting named '" + key + "'. Did you mean " + name + "?");
            }
        } else if (!isSparks(key)) {
            NearMisses.check(key);
        } else if (!isTuning(key)
                && defaultOf(key) == null
                && !SparkSqlKeys.isIgnored(key.toLowerCase(Locale.ROOT).substring(SQL.length()))) {
            throw SinterException.unsupported("the Spark setting " + key + ", which may change answers");
        }
    }

    /** A key under the name that it has had since Spark 3.2, which took the rebase modes out of the legacy keys. */
    static String currentName(String key) {
        String old = "spark.sql.legacy.parquet.";
        boolean renamed = key.regionMatches(true, 0, old, 0, old.length())
                && key.toLowerCase(Locale.ROOT).contains("rebasemode");
        return renamed ? "spark.sql.parquet." + key.substring(old.length()) : key;
    }
}
