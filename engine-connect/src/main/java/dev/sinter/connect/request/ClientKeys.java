package dev.sinter.connect.request;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The keys that clients and programs read without having set them, and that the engine gives no value. */
final class ClientKeys {
    private static final Map<String, String> DEFAULTS = pairs("""
            spark.app.name=Sinter
            spark.master=local[*]
            spark.connect.session.planCompression.defaultAlgorithm=ZSTD
            spark.connect.session.planCompression.threshold=10485760
            spark.python.sql.dataFrameDebugging.enabled=true
            spark.sql.adaptive.enabled=true
            spark.sql.connect.serverStacktrace.enabled=false
            spark.sql.dataFrameQueryContext.enabled=true
            spark.sql.execution.arrow.maxRecordsPerBatch=10000
            spark.sql.execution.arrow.pyspark.enabled=false
            spark.sql.execution.arrow.pyspark.fallback.enabled=true
            spark.sql.execution.arrow.pyspark.selfDestruct.enabled=false
            spark.sql.execution.arrow.useLargeVarTypes=false
            spark.sql.execution.pandas.convertToArrowArraySafely=true
            spark.sql.execution.pandas.inferPandasDictAsMap=false
            spark.sql.execution.pandas.structHandlingMode=legacy
            spark.sql.execution.pyspark.binaryAsBytes=true
            spark.sql.execution.pythonUDF.arrow.enabled=false
            spark.sql.execution.pythonUDTF.arrow.enabled=false
            spark.sql.files.maxPartitionBytes=134217728b
            spark.sql.pyspark.inferNestedDictAsStruct.enabled=false
            spark.sql.pyspark.jvmStacktrace.enabled=false
            spark.sql.pyspark.legacy.inferArrayTypeFromFirstElement.enabled=false
            spark.sql.pyspark.legacy.inferMapTypeFromFirstPair.enabled=false
            spark.sql.pyspark.plotting.max_rows=1000
            spark.sql.pyspark.worker.logging.enabled=false
            spark.sql.repl.eagerEval.enabled=false
            spark.sql.repl.eagerEval.maxNumRows=20
            spark.sql.repl.eagerEval.truncate=20
            spark.sql.session.localRelationBatchOfChunksSizeBytes=1073741824
            spark.sql.session.localRelationCacheThreshold=1048576
            spark.sql.session.localRelationChunkSizeBytes=16777216
            spark.sql.session.localRelationChunkSizeRows=10000
            spark.sql.session.localRelationSizeLimit=3221225472
            spark.sql.shuffle.partitions=200
            spark.sql.stackTracesInDataFrameContext=1
            """);

    private ClientKeys() {}

    static @Nullable String defaultOf(String key) {
        return DEFAULTS.get(key);
    }

    private static Map<String, String> pairs(String lines) {
        Map<String, String> pairs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        lines.lines().map(line -> line.split("=", 2)).forEach(pair -> pairs.put(pair[0], pair[1]));
        return pairs;
    }
}
