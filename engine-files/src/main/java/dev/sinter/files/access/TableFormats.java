package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the folders of tables whose log says which files count. Read as plain files they would give removed and
 * uncommitted rows, and a file written into one would be no part of it.
 */
public final class TableFormats {
    private static final List<String> LOGS = List.of("_delta_log", "_spark_metadata", ".hoodie", "metadata");

    /** As a table in a plain folder names its versions, or as one in a catalog does. */
    private static final String ICEBERG_VERSION = "(v[0-9]+|[0-9]+-.+)(\\.gz)?\\.metadata\\.json(\\.gz)?";

    private final FileAccess access;
    private final Set<Path> checked = new HashSet<>();

    TableFormats(FileAccess access) {
        this.access = access;
    }

    /** Whether a path is the folder of a Delta Lake table, which a session may read. */
    public static boolean isDelta(Path path, FileAccess access) {
        Path log = path.resolve("_delta_log");
        return access.allows(log) && Files.isDirectory(log);
    }

    /** Refuses a real path that is, or lies among, the data of such a table. Its log is ordinary files. */
    void checkAround(Path path) {
        for (Path folder = path; folder != null && access.allows(folder); folder = folder.getParent()) {
            if (!checked.add(folder)) {
                return;
            }
            if (Files.isDirectory(folder)) {
                for (String log : LOGS) {
                    if (access.allows(folder.resolve(log))) {
                        checkEntry(folder.resolve(log));
                    }
                }
            }
            if (formatOf(folder) != null) {
                return;
            }
        }
    }

    /** Refuses the folder that holds an entry, if that is such a log. */
    public static void checkEntry(Path entry) {
        String format = formatOf(entry);
        if (format != null) {
            throw SinterException.unsupported(Disk.parent(entry) + " is " + format + ", as its " + Disk.name(entry)
                    + " shows. Only that log says which of its files count, so they cannot be read or written as"
                    + " plain files. "
                    + (Disk.name(entry).equals("_delta_log")
                            ? "Name the table's folder with the format `delta`"
                            : "Export the table to a plain folder first"));
        }
    }

    private static @Nullable String formatOf(Path entry) {
        String format = switch (Disk.name(entry)) {
            case "_delta_log" -> "a Delta Lake table";
            case "_spark_metadata" -> "the output of Spark Structured Streaming";
            case ".hoodie" -> "a Hudi table";
            case "metadata" -> holdsIcebergVersions(entry) ? "an Iceberg table" : null;
            default -> null;
        };
        return format != null && Files.isDirectory(entry) ? format : null;
    }

    private static boolean holdsIcebergVersions(Path folder) {
        try {
            return Files.isDirectory(folder)
                    && Disk.entries(folder).stream()
                            .anyMatch(file -> Disk.name(file).matches(ICEBERG_VERSION));
        } catch (IOException e) {
            // Some folder of that name above the path may be another user's.
            return false;
        }
    }
}
