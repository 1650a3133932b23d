package dev.sinter.command;

import dev.sinter.printer.SqlPrinter;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a table of files by its path, in the form that Spark reads too if there is one. */
public final class FileSpelling {
    private FileSpelling() {}

    /** What follows FROM, or null if the table is not one of files. */
    public static @Nullable String of(Table table, Environment session) {
        PathReference files = table.reference(session.settings().timeZone());
        if (files == null) {
            return null;
        }
        Map<String, String> options = WriteRequest.copy(files.options());
        if (files.detects()) {
            // Spark detects no layout, so only Sinter's own form reads these files the same.
            options.put("format", files.format());
            return SqlPrinter.literal(files.path()) + clause(options);
        }
        return files.format() + "." + Names.quote(files.path()) + clause(options);
    }

    private static String clause(Map<String, String> options) {
        StringJoiner text = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
        options.forEach((name, value) -> text.add(SqlPrinter.literal(name) + " = " + SqlPrinter.literal(value)));
        return text.toString();
    }
}
