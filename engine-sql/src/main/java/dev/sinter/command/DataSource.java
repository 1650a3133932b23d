package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.files.FileTables;
import dev.sinter.source.Table;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The USING and OPTIONS clauses. The options' keys are case-insensitive. */
public record DataSource(@Nullable String format, Map<String, String> options) {
    boolean hasPath() {
        return options.containsKey("path");
    }

    /** Spark's default format is Parquet. */
    Table open(@Nullable Schema schema, ZoneId zone) {
        for (Field field : schema == null ? List.<Field>of() : schema.fields()) {
            if (field.limit() != null && field.limit().padded()) {
                throw SinterException.unsupported("columns of type char(n) in files; use string or varchar(n)");
            }
        }
        return FileTables.open(format == null ? "parquet" : format, schema, options, zone);
    }
}
