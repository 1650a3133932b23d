package dev.sinter.files.format;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * A format of files, which {@link FileFormats} finds through {@link java.util.ServiceLoader}. All providers are loaded
 * together, so one holds no state and touches its format's classes only when it is asked for a reader or a writer.
 */
public interface FormatProvider {
    /** In lower case, as in {@code USING csv}. */
    String name();

    /** The endings, without their dot, that tell the format of a file to read or to write. */
    List<String> extensions();

    /** Further endings of files that it reads, whose dialect it would not know to write. */
    default List<String> readOnlyExtensions() {
        return List.of();
    }

    /** Whether values are text, which any type may turn out to fit, and files are compressed as a whole. */
    default boolean isText() {
        return true;
    }

    /** For each option of a read, the session's setting that stands in for it. */
    default Map<String, String> readSettings() {
        return Map.of();
    }

    /** For each option of a write, the session's setting that stands in for it. */
    default Map<String, String> writeSettings() {
        return Map.of();
    }

    FileFormat reader(FormatRequest request);

    /**
     * Takes the options that it knows.
     *
     * @param keepsNulls whether the file spells out NULLs that a reader without a schema would miss
     */
    default FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        throw SinterException.unsupported("writing files of the format `" + name() + "`");
    }
}
