package dev.sinter.command;

import dev.sinter.files.FileTables;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The USING and OPTIONS clauses. The options' keys are case-insensitive. */
public record DataSource(@Nullable String format, Map<String, String> options) {
    boolean hasPath() {
        return options.containsKey("path");
    }

    /** Spark's default format is Parquet. */
    Table open(@Nullable Schema schema, ZoneId zone) {
        return FileTables.open(format == null ? "parquet" : format, schema, options, zone);
    }
}
