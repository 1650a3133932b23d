package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.delta.log.SetTransaction;
import dev.sinter.files.write.Output;
import dev.sinter.table.WriteRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of a write to a Delta table.
 *
 * @param application what makes the write happen only once
 * @param replaced the condition of replaceWhere, for the history
 * @param files the options of its Parquet files
 */
record DeltaOptions(
        @Nullable SetTransaction application,
        @Nullable String userMetadata,
        @Nullable String replaced,
        Map<String, String> files) {
    /** Those that the statement has acted on, and a hint. */
    private static final List<String> PASSED_OVER =
            List.of("path", "mergeSchema", "overwriteSchema", "optimizeWrite", WriteRequest.OVERWRITE_MODE);

    static DeltaOptions of(WriteRequest request) {
        Map<String, String> options = WriteRequest.copy(request.options());
        PASSED_OVER.forEach(options::remove);
        if ("false".equalsIgnoreCase(options.remove("dataChange"))) {
            throw SinterException.unsupported("the option `dataChange`; use OPTIMIZE");
        }
        String id = take(options, "txnAppId", request, "write.txnAppId");
        String version = take(options, "txnVersion", request, "write.txnVersion");
        if ((id == null) != (version == null) || (version != null && !version.matches("[0-9]{1,18}"))) {
            throw FileOptions.invalid("txnVersion", "must be a whole number, and comes with `txnAppId`");
        }
        String note = take(options, "userMetadata", request, "commitInfo.userMetadata");
        String replaced = options.remove("replaceWhere");
        String rows = request.settings().apply("spark.sql.files.maxRecordsPerFile");
        if (rows != null) {
            options.putIfAbsent("maxRecordsPerFile", rows.strip());
        }
        return new DeltaOptions(
                id == null || version == null
                        ? null
                        : new SetTransaction(id, Long.parseLong(version), System.currentTimeMillis()),
                note,
                replaced,
                Output.inSession("parquet", options, request, false).recipe().options());
    }

    private static @Nullable String take(Map<String, String> options, String name, WriteRequest request, String key) {
        String given = options.remove(name);
        return given != null ? given : request.settings().apply("spark.databricks.delta." + key);
    }
}
