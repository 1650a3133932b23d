package dev.sinter.files.delta;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.CommitTimes;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.DomainMetadata;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The rows of DESCRIBE HISTORY and DESCRIBE DETAIL, in Delta Lake's columns. */
public final class DeltaReports {
    private static final String HISTORY = """
            version BIGINT, timestamp TIMESTAMP, userId STRING, userName STRING, operation STRING,
            operationParameters MAP<STRING, STRING>,
            job STRUCT<jobId: STRING, jobName: STRING, jobRunId: STRING, runId: STRING, jobOwnerId: STRING,
                triggerType: STRING>,
            notebook STRUCT<notebookId: STRING>, clusterId STRING, readVersion BIGINT, isolationLevel STRING,
            isBlindAppend BOOLEAN, operationMetrics MAP<STRING, STRING>, userMetadata STRING, engineInfo STRING""";

    private static final String DETAIL = """
            format STRING, id STRING, name STRING, description STRING, location STRING, createdAt TIMESTAMP,
            lastModified TIMESTAMP, partitionColumns ARRAY<STRING>, clusteringColumns ARRAY<STRING>, numFiles BIGINT,
            sizeInBytes BIGINT, properties MAP<STRING, STRING>, minReaderVersion INT, minWriterVersion INT,
            tableFeatures ARRAY<STRING>""";

    private DeltaReports() {}

    /** The commits up to a snapshot's, newest first. Each is read only when a query comes to it. */
    public static Table history(DeltaLog log, DeltaSnapshot latest, Cancellation cancellation) {
        CommitTimes commits = new CommitTimes(log, latest, cancellation);
        List<Long> versions = commits.versions();
        return new ReportRows(
                "history", log.root(), HISTORY, versions.size(), row -> commits.describe(versions.get(row)));
    }

    public static Table detail(DeltaSnapshot snapshot) {
        TableMetadata metadata = snapshot.metadata();
        JsonObject row = JsonObject.of(
                "format", "delta",
                "id", metadata.id(),
                "name", metadata.name(),
                "description", metadata.description(),
                "location", snapshot.root().toUri().getScheme() + ":" + snapshot.root(),
                "createdAt", metadata.createdTime(),
                "lastModified", snapshot.timestamp(),
                "partitionColumns", metadata.partitionColumns(),
                "clusteringColumns", clusteringColumns(snapshot),
                "numFiles", snapshot.files().size(),
                "sizeInBytes",
                        snapshot.files().stream().mapToLong(AddFile::size).sum(),
                "properties", metadata.configuration(),
                "minReaderVersion", snapshot.protocol().minReaderVersion(),
                "minWriterVersion", snapshot.protocol().minWriterVersion(),
                "tableFeatures", snapshot.protocol().features());
        return new ReportRows("detail", snapshot.root(), DETAIL, 1, first -> row);
    }

    /** The log has each as a path of physical names. */
    private static List<String> clusteringColumns(DeltaSnapshot snapshot) {
        DomainMetadata domain = snapshot.domains().get("delta.clustering");
        List<String> columns = new ArrayList<>();
        try {
            for (Object path : domain == null
                    ? List.of()
                    : JsonObject.parse(domain.configuration()).list("clusteringColumns")) {
                columns.add(nameOf(path instanceof List<?> names ? names : List.of(path), snapshot.metadata()));
            }
        } catch (IllegalArgumentException e) {
            throw new SinterException(
                    "58030", "The clustering columns of the Delta table " + snapshot.root() + " are damaged", e);
        }
        return columns;
    }

    private static String nameOf(List<?> path, TableMetadata metadata) {
        StringJoiner name = new StringJoiner(".");
        DeltaType type = metadata.schema();
        for (Object physical : path) {
            for (DeltaField field : type instanceof DeltaType.Struct struct ? struct.fields() : List.<DeltaField>of()) {
                if (metadata.physicalName(field).equals(physical)) {
                    name.add(field.name());
                    type = field.type();
                }
            }
        }
        return name.toString();
    }
}
