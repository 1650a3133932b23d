package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.csv.CsvTable;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens files as tables. Each query lists and reads the files afresh. */
public final class FileTables {
    private FileTables() {}

    /**
     * The table in the file or folder that the option {@code path} names.
     *
     * @param zone the zone of timestamps that are written without one
     */
    public static Table open(String format, @Nullable Schema schema, Map<String, String> options, ZoneId zone) {
        if (!format.equalsIgnoreCase("csv")) {
            throw SinterException.unsupported("reading files of the format `" + format + "`");
        }
        if (schema == null) {
            throw SinterException.unsupported("inferring the schema of a CSV file; list its columns and their types");
        }
        return new CsvTable(schema, new FileOptions(options), zone);
    }
}
