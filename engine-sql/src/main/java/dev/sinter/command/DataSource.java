package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.files.FileRequest;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.Locations;
import dev.sinter.files.write.Output;
import dev.sinter.table.Table;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The USING, OPTIONS, LOCATION and PARTITIONED BY clauses. The options' keys are case-insensitive. */
public record DataSource(@Nullable String format, Map<String, String> options, List<String> partitionColumns) {
    /** How the files of a table are read and written. Without a location there are none, and any format will do. */
    public static DataSource of(TableDefinition table) {
        TableStorage storage = table.storage();
        DataSource source = storage.hive() != null && storage.location() != null
                ? HiveFormats.source(table, storage.hive())
                : new DataSource(
                        storage.provider(), storage.options(), table.layout().partitionColumns());
        Map<String, String> options = WriteRequest.copy(source.options);
        if (storage.location() != null) {
            if (table.layout().hasTransforms()) {
                throw SinterException.unsupported("partition transforms on a table of files");
            }
            if (storage.hive() == null) {
                // Hive's metastore adds it to every table, so it is in statements that were copied from there.
                options.remove("serialization.format");
            }
            options.put("path", storage.location());
        }
        return new DataSource(source.format, options, source.partitionColumns);
    }

    /** A format's name in lower case. Old programs give the name of the package that implements it in Spark. */
    public static String formatNamed(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "com.databricks.spark.csv", "org.apache.spark.sql.execution.datasources.csv.csvfileformat" -> "csv";
            case "org.apache.spark.sql.json", "org.apache.spark.sql.execution.datasources.json.jsonfileformat" ->
                "json";
            case "org.apache.spark.sql.parquet",
                    "org.apache.spark.sql.execution.datasources.parquet.parquetfileformat" -> "parquet";
            default -> lower;
        };
    }

    /** A location as a definition keeps it. */
    static String absolute(String location) {
        return Locations.text(Locations.parseGlob(location));
    }

    /** The definition of a table that has only these clauses. */
    public TableDefinition toDefinition() {
        Map<String, String> rest = WriteRequest.copy(options);
        String path = rest.remove("path");
        TableStorage storage = "hive".equals(format)
                ? HiveFormats.ofOptions(rest, path)
                : new TableStorage(format, Map.copyOf(rest), path, null);
        return TableDefinition.NONE.with(storage).with(TableLayout.partitionedBy(partitionColumns));
    }

    boolean hasPath() {
        return options.containsKey("path");
    }

    /** Spark's default format is Parquet. */
    String formatOrDefault() {
        return format == null ? "parquet" : format;
    }

    /** Files that must be there, read with the options of a table, some of which may be for its writes. */
    Table openAsDeclared(Schema schema, Environment session, Cancellation cancellation) {
        FileOptions reading = new FileOptions(options);
        Output.passOver(reading);
        return new DataSource(format, reading.unread(), partitionColumns).open(schema, false, session, cancellation);
    }

    /**
     * The files as a table.
     *
     * @param mayBeAbsent whether a table whose columns are given may have a path where nothing is yet
     */
    Table open(@Nullable Schema schema, boolean mayBeAbsent, Environment session, Cancellation cancellation) {
        String name = formatOrDefault();
        ZoneId zone = session.settings().timeZone();
        return new FileReading(session, cancellation)
                .open(new FileRequest(name, List.of(), options, schema, partitionColumns, zone, false, mayBeAbsent));
    }
}
