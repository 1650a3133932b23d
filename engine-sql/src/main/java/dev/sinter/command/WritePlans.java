package dev.sinter.command;

import dev.sinter.files.access.Disk;
import dev.sinter.files.write.FolderWriter;
import dev.sinter.files.write.Output;
import dev.sinter.files.write.SingleFileWriter;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableWrite;
import dev.sinter.plan.UnaryNode;
import dev.sinter.table.IfExists;
import dev.sinter.table.TableLocation;
import dev.sinter.table.WriteRequest;
import dev.sinter.tree.TreeNode;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Plans the writes of analyzed queries, under a session's settings. */
record WritePlans(Environment session) {
    WriteRequest request(
            String table, IfExists ifExists, Map<String, Value> fixed, Map<String, String> options, LogicalPlan rows) {
        session.settings().dialect().checkPatternOptions(options, true);
        return new WriteRequest(
                table,
                ifExists,
                fixed,
                options,
                partsAskedFor(rows),
                session::setting,
                session.settings().timeZone());
    }

    TableWrite file(Path path, String format, Map<String, String> options, LogicalPlan rows, boolean overwrite) {
        WriteRequest request = request(path.toString(), IfExists.FAIL, Map.of(), options, rows);
        Output output = Output.inSession(format, options, request, true);
        return new TableWrite(
                "a file", new SingleFileWriter(path, output, CreateTable.schemaOf(rows), overwrite, new Disk()), rows);
    }

    TableWrite folder(Path path, DataSource source, LogicalPlan rows, IfExists ifExists) {
        TableLocation target = new TableLocation(Objects.requireNonNullElse(source.format(), "parquet"), path);
        WriteRequest request = request(path.toString(), ifExists, Map.of(), source.options(), rows);
        return new TableWrite(
                "a folder",
                new FolderWriter(target, CreateTable.schemaOf(rows), source.partitionColumns(), request, new Disk()),
                rows);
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
}
