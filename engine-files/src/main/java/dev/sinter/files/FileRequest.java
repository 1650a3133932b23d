package dev.sinter.files;

import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.Locations;
import dev.sinter.files.access.TableFormats;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to read.
 *
 * @param format the format's name, or null to tell it from the files
 * @param paths files, folders or globs; with none, the option "path" names one
 * @param schema the columns, with or without those of the folders, or null to infer them
 * @param partitionColumns the columns of {@code schema} that are declared to come from folders
 * @param zone the session's time zone
 * @param detect whether to detect everything rather than keep Spark's defaults
 * @param mayBeAbsent whether a path where nothing is yet is a table without rows
 */
public record FileRequest(
        @Nullable String format,
        List<Path> paths,
        Map<String, String> options,
        @Nullable Schema schema,
        List<String> partitionColumns,
        ZoneId zone,
        boolean detect,
        boolean mayBeAbsent) {
    /** Whether it is for a Delta Lake table: by its format, or without one by what its one path holds. */
    public boolean namesDelta(FileAccess access) {
        FileOptions given = new FileOptions(options);
        String name = format != null ? format : given.text("format", "");
        if (!name.isEmpty()) {
            return name.equalsIgnoreCase("delta");
        }
        List<Path> named = paths.isEmpty() ? List.of(Locations.parseGlob(given.text("path", ""))) : paths;
        return named.size() == 1 && TableFormats.isDelta(named.get(0), access);
    }

    /** This request with an option, unless it has that one. */
    public FileRequest withDefault(String option, String value) {
        FileOptions all = new FileOptions(options);
        all.inherit(option, value);
        return new FileRequest(format, paths, all.unread(), schema, partitionColumns, zone, detect, mayBeAbsent);
    }

    /** This request for other columns. */
    FileRequest declaring(Schema columns, List<String> partitioning) {
        return new FileRequest(format, paths, options, columns, partitioning, zone, detect, mayBeAbsent);
    }
}
