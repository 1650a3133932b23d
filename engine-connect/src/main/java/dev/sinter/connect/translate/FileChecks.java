package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.command.CachedRows;
import dev.sinter.connect.client.Reuse;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.tree.TreeNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether the files from which an analysis took its columns and their types are still as they were. */
final class FileChecks {
    /** A file may change again within one tick of its file system's clock, and keep its time. */
    private static final Duration FINE_TICK = Duration.ofMillis(20);

    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    private record FileState(
            Path path,
            long size,
            Instant modified,
            @Nullable Object identity) {
        boolean maySlipPast(Instant read) {
            Duration tick = modified.equals(modified.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK;
            return modified.isAfter(read.minus(tick))
                    && modified.isBefore(Instant.now().plus(tick));
        }
    }

    private FileChecks() {}

    /** For a DataFrame whose analysis began at {@code start}. */
    static Reuse of(DataFrame rows, Instant start) {
        Settings settings = Internals.state(rows.sparkSession()).settings();
        Reuse reuse = Reuse.ALWAYS;
        for (LogicalPlan node : CachedRows.nodesOf(Internals.plan(rows), new ArrayList<>())) {
            if (node instanceof TableRelation relation) {
                reuse = reuse.and(of(relation, settings, start));
            }
        }
        return reuse;
    }

    private static Reuse of(TableRelation relation, Settings settings, Instant start) {
        Table table = relation.table();
        if (!table.isReadableHere()) {
            return Reuse.NEVER;
        }
        try {
            if (table.withPresentColumns(settings, new Cancellation()) != null) {
                return Reuse.whileTrue(() -> hasSameColumns(table, settings));
            }
        } catch (SinterException e) {
            return Reuse.NEVER;
        }
        if (relation.followsName() || table.roots().isEmpty()) {
            return Reuse.ALWAYS;
        }
        List<FileState> files = filesOf(table, settings);
        return files == null || files.stream().anyMatch(file -> file.maySlipPast(start))
                ? Reuse.NEVER
                : Reuse.whileTrue(() -> files.equals(filesOf(table, settings)));
    }

    private static boolean hasSameColumns(Table table, Settings settings) {
        try {
            return TreeNode.identical(table, table.withPresentColumns(settings, new Cancellation()));
        } catch (SinterException e) {
            return false;
        }
    }

    /** Null if they cannot be listed. A new analysis then says why. */
    private static @Nullable List<FileState> filesOf(Table table, Settings settings) {
        try {
            List<FileState> files = new ArrayList<>();
            for (Path path : table.files(settings)) {
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                files.add(
                        new FileState(path, file.size(), file.lastModifiedTime().toInstant(), file.fileKey()));
            }
            return files;
        } catch (IOException | SinterException e) {
            return null;
        }
    }
}
