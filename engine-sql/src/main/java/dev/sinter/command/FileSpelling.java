package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.files.FileRequest;
import dev.sinter.files.FileTable;
import dev.sinter.files.access.Locations;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import java.nio.file.Files;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a table of files by its path, in the form that Spark reads too if there is one. */
public final class FileSpelling {
    private FileSpelling() {}

    /** What follows FROM, or null if the table is not one of files. */
    public static @Nullable String of(Table table, Environment session) {
        if (!(table instanceof FileTable files)) {
            return null;
        }
        FileRequest request = files.request();
        if (request.schema() != null || files.paths().size() != 1) {
            throw SinterException.unsupported("printing files that are read "
                    + (request.schema() != null ? "with a given schema" : "from several paths")
                    + " as SQL while they have no name; make them a temporary view");
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(request.options());
        options.remove("path");
        if (!request.zone().equals(session.settings().timeZone())) {
            options.putIfAbsent("timeZone", request.zone().getId());
        }
        String path = Locations.text(files.paths().get(0));
        if (request.detect() && !isPlainParquet(files)) {
            // Spark detects no layout, so only Sinter's own form reads these files the same.
            options.put("format", files.formatName());
            return SqlPrinter.literal(path) + clause(options);
        }
        options.remove("format");
        return files.formatName() + "." + Names.quote(path) + clause(options);
    }

    /** One Parquet file leaves nothing to detect, whereas a folder may hold folders that only detection reads. */
    private static boolean isPlainParquet(FileTable files) {
        return files.formatName().equals("parquet")
                && Files.isRegularFile(files.paths().get(0));
    }

    private static String clause(Map<String, String> options) {
        StringJoiner text = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
        options.forEach((name, value) -> text.add(SqlPrinter.literal(name) + " = " + SqlPrinter.literal(value)));
        return text.toString();
    }
}
