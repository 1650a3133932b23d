package dev.sinter.spark.query;

import dev.sinter.SinterException;
import dev.sinter.session.RemoteQuery;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The settings under which a query runs. Those that only tune Spark or let it reach data come from the application's
 * Spark session, and then from Sinter's. Every other SQL setting is as in Sinter's dialect.
 */
final class SparkSettings {
    /** What follows {@code spark.sql.} in the keys that cannot change an answer, in lower case. */
    private static final List<String> HARMLESS = List.of(
            "adaptive.",
            "autobroadcastjointhreshold",
            "broadcasttimeout",
            "bucketing.",
            "cbo.",
            "codegen.",
            "debug.",
            "exchange.",
            "execution.",
            "files.maxpartition",
            "files.minpartition",
            "files.opencostinbytes",
            "hive.",
            "inmemorycolumnarstorage.",
            "join.",
            "leafnodedefaultparallelism",
            "limit.",
            "maxbroadcasttablesize",
            "objecthashaggregate.",
            "optimizer.dynamicpartitionpruning.",
            "optimizer.runtime",
            "orc.",
            "parquet.columnarreaderbatchsize",
            "parquet.enablevectorizedreader",
            "parquet.filterpushdown",
            "parquet.output.committer.",
            "redaction.",
            "shuffle.",
            "sources.bucketing.",
            "sources.commitprotocolclass",
            "sources.outputcommitterclass",
            "sources.parallelpartitiondiscovery.",
            "statistics.",
            "ui.");

    /** The defaults of these depend on the environment, or are not what a query needs. */
    private static final Map<String, String> PINNED = Map.of(
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.timeType.enabled", "true",
            // Spark would replace ${...} even inside a string.
            "spark.sql.variable.substitute", "false",
            // Spark would compute a repeated right operand of AND or OR even where the left one guards it.
            "spark.sql.subexpressionElimination.skipForShortcutExpr", "true",
            // A result is still being read after its execution has ended.
            "spark.sql.classic.shuffleDependency.fileCleanup.enabled", "false",
            // Executors would load and compile everything again for each private session.
            "spark.sql.artifact.isolation.enabled", "false");

    private SparkSettings() {}

    static void apply(SparkSession application, RemoteQuery request, SparkSession target) {
        Map<String, String> wanted = new HashMap<>();
        CollectionConverters.asJava(application.sessionState().conf().getAllConfs())
                .forEach((key, value) -> {
                    if (carriesOver(key, application.sessionState().conf())) {
                        wanted.put(key, value);
                    }
                });
        request.tuning().forEach((key, value) -> wanted.put(key, value.strip()));
        wanted.put("spark.sql.ansi.enabled", "true");
        wanted.putAll(request.context().settings().dialect().sparkSettings());
        wanted.putAll(PINNED);
        if (hasDelta(application)) {
            // The extension sets these only when a session is made, and cannot map columns by id without them.
            wanted.put("spark.sql.parquet.fieldId.read.enabled", "true");
            wanted.put("spark.sql.parquet.fieldId.write.enabled", "true");
        }
        wanted.put(
                "spark.sql.session.timeZone",
                request.context().settings().timeZone().getId());
        SQLConf conf = target.sessionState().conf();
        conf.clear();
        wanted.forEach((key, value) -> {
            try {
                conf.setConfString(key, value);
            } catch (IllegalArgumentException e) {
                throw new SinterException("22023", "Spark does not take '" + value + "' for " + key, e);
            }
        });
    }

    static boolean hasDelta(SparkSession session) {
        return session.conf().get("spark.sql.extensions", "").contains("DeltaSparkSessionExtension");
    }

    /** A key that Spark SQL does not define belongs to the cluster, a file system or a connector. */
    private static boolean carriesOver(String key, SQLConf conf) {
        if (!key.startsWith("spark.sql.") || key.startsWith("spark.sql.catalog.") || !conf.isModifiable(key)) {
            return true;
        }
        String rest = key.substring("spark.sql.".length()).toLowerCase(Locale.ROOT);
        return HARMLESS.stream().anyMatch(rest::startsWith);
    }
}
