package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.write.FileWrite;
import dev.sinter.files.write.FolderWrite;
import dev.sinter.files.write.Output;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.UnaryNode;
import dev.sinter.storage.RowSupply;
import dev.sinter.table.IfExists;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Writes the rows of analyzed queries to files, under a session's settings. */
record FileWriting(Environment session, Cancellation cancellation) {
    private static final String OVERWRITE_MODE = "partitionOverwriteMode";

    long file(Path path, String format, Map<String, String> options, LogicalPlan rows, boolean overwrite) {
        FileWrite write = new FileWrite(path, output(format, options, true), CreateTable.schemaOf(rows), overwrite);
        long count = run(rows, supply -> write.run(supply, new Disk()));
        session.catalog().watches().written(path);
        return count;
    }

    long folder(Path path, DataSource source, LogicalPlan rows, IfExists ifExists) {
        return folder(path, source, rows, CreateTable.schemaOf(rows), ifExists, Map.of());
    }

    /** {@code fixed} has the partition values, by their columns' names, to which replacing is confined. */
    long folder(
            Path path,
            DataSource source,
            LogicalPlan rows,
            Schema schema,
            IfExists ifExists,
            Map<String, Value> fixed) {
        Map<String, String> options = copy(source.options());
        options.remove("path");
        options.remove(OVERWRITE_MODE);
        inherit(options, "maxRecordsPerFile", "spark.sql.files.maxRecordsPerFile");
        boolean dynamic = isDynamic(source.options()) && ifExists == IfExists.REPLACE;
        FolderWrite write = new FolderWrite(
                path,
                output(Objects.requireNonNullElse(source.format(), "parquet"), options, false),
                schema,
                source.partitionColumns(),
                // With every value fixed, the partition is emptied even if it gets no rows.
                dynamic && fixed.size() < source.partitionColumns().size() ? IfExists.REPLACE_WRITTEN : ifExists,
                fixed,
                partsAskedFor(rows));
        long count = run(rows, supply -> write.run(supply, new Disk()));
        session.catalog().watches().written(path);
        return count;
    }

    /** Whether an overwrite leaves the partitions alone that get no rows. */
    boolean isDynamic(Map<String, String> options) {
        String mode =
                copy(options).getOrDefault(OVERWRITE_MODE, session.setting("spark.sql.sources." + OVERWRITE_MODE));
        mode = mode == null ? "static" : mode.strip();
        if (!mode.equalsIgnoreCase("static") && !mode.equalsIgnoreCase("dynamic")) {
            throw FileOptions.invalid(OVERWRITE_MODE, "must be static or dynamic, not '" + mode + "'");
        }
        return mode.equalsIgnoreCase("dynamic");
    }

    static Map<String, String> copy(Map<String, String> options) {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(options);
        return copy;
    }

    private Output output(String format, Map<String, String> given, boolean keepsNulls) {
        Map<String, String> options = copy(given);
        if (format.equals("parquet")) {
            inherit(options, "parquet.compression", "spark.sql.parquet.compression.codec");
        }
        return Output.of(format, options, session.settings().timeZone(), keepsNulls);
    }

    private void inherit(Map<String, String> options, String option, String setting) {
        String value = session.setting(setting);
        if (value != null) {
            options.putIfAbsent(option, value.strip());
        }
    }

    /** The number that {@code coalesce} or {@code repartition} last asked for, or 0. */
    private static int partsAskedFor(LogicalPlan rows) {
        for (LogicalPlan node = rows; node instanceof UnaryNode; node = node.child(0)) {
            if (node instanceof Hinted hinted && !hinted.hint().isForJoin()) {
                return TreeNode.identical(node, rows) || hinted.partitions() == 1 || keepsParts(rows, node)
                        ? hinted.partitions()
                        : 0;
            }
        }
        return 0;
    }

    private static boolean keepsParts(LogicalPlan top, LogicalPlan bottom) {
        LogicalPlan node = top;
        while (!TreeNode.identical(node, bottom) && (node instanceof Project || node instanceof Filter)) {
            node = node.child(0);
        }
        return TreeNode.identical(node, bottom);
    }

    private long run(LogicalPlan rows, ToLongFunction<RowSupply> write) {
        RowSupply supply = session.rows(rows, cancellation);
        try {
            return write.applyAsLong(supply);
        } finally {
            supply.context().memory().close();
        }
    }
}
