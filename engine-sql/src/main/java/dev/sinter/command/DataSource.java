package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.files.FileRequest;
import dev.sinter.files.FileTable;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The USING, OPTIONS, LOCATION and PARTITIONED BY clauses. The options' keys are case-insensitive. */
public record DataSource(@Nullable String format, Map<String, String> options, List<String> partitionColumns) {
    boolean hasPath() {
        return options.containsKey("path");
    }

    /**
     * Spark's default format is Parquet.
     *
     * @param mayBeAbsent whether a table whose columns are given may have a path where nothing is yet
     */
    FileTable open(@Nullable Schema schema, boolean mayBeAbsent, Environment session, Cancellation cancellation) {
        String name = format == null ? "parquet" : format;
        ZoneId zone = session.settings().timeZone();
        return new FileReading(session, cancellation)
                .open(new FileRequest(name, List.of(), options, schema, partitionColumns, zone, false, mayBeAbsent));
    }
}
