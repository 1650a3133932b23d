package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Maintenance;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs VACUUM and RESTORE on a snapshot, and hands OPTIMIZE and REORG to a {@link FileRewrite}. */
final class Upkeep {
    private final DeltaSnapshot base;
    private final Path root;
    private final Maintenance.Statement statement;
    private final QueryContext context;
    private final FileAccess access;

    Upkeep(DeltaSnapshot base, Maintenance.Statement statement) {
        this.base = base;
        this.root = base.root();
        this.statement = statement;
        this.context = statement.context();
        this.access = FileAccess.of(context.settings());
    }

    Maintenance.Report run(Maintenance request) {
        Protocols.checkWritable(base.protocol(), root);
        if (request instanceof Maintenance.Vacuum vacuum) {
            return vacuum(vacuum);
        } else if (request instanceof Maintenance.Restore restore) {
            return restore(restore);
        }
        FileRewrite rewrite = new FileRewrite(base, statement);
        return request instanceof Maintenance.Optimize optimize ? rewrite.optimize(optimize.zOrder()) : rewrite.purge();
    }

    private Maintenance.Report vacuum(Maintenance.Vacuum request) {
        Duration safe = TableProperties.fileRetention(base.metadata());
        Duration retention = request.retention() == null ? safe : request.retention();
        if (request.checked() && retention.compareTo(safe) < 0) {
            throw new SinterException(
                    "22003",
                    "VACUUM must retain the table's " + safe.toHours() + " hours, or it may delete files that others"
                            + " are reading or writing. If there are none, SET"
                            + " spark.databricks.delta.retentionDurationCheck.enabled = false");
        }
        List<Path> unused = Vacuum.unreferenced(
                new DeltaLog(root, access), base, Instant.now().minus(retention), context.cancellation());
        if (!request.dryRun()) {
            Vacuum.delete(root, unused, access, context.cancellation());
        }
        Schema schema = new Schema(List.of(new Field("path", AtomicType.STRING)));
        ColumnarBatch rows = ColumnarBatch.of(schema.types(), 0);
        for (Path path : request.dryRun() ? unused : List.of(root)) {
            rows.append(new Value[] {new Value().setString(path.toString())});
        }
        return new Maintenance.Report(schema, rows);
    }

    private Maintenance.Report restore(Maintenance.Restore request) {
        DeltaLog log = new DeltaLog(root, access);
        Instant time = request.time();
        DeltaSnapshot old =
                log.at(time == null ? request.version() : log.versionAt(time.toEpochMilli(), context), context);
        DeltaCommit commit = new DeltaCommit(root, base, "RESTORE", context);
        commit.parameters.put(time == null ? "version" : "timestamp", time == null ? "" + old.version() : "" + time);
        commit.dependOn(file -> true);
        commit.set(restored(old.metadata()));
        List<AddFile> back = lacking(old, base);
        List<AddFile> gone = lacking(base, old);
        for (AddFile file : back) {
            DeletionVector vector = file.deletionVector();
            require(LogPaths.resolve(root, file.path()), old);
            require(vector == null ? null : vector.file(root), old);
            commit.add(file.with(vector, file.stats(), true));
        }
        gone.forEach(file -> commit.remove(file, true));
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("table_size_after_restore", bytesOf(old.files()));
        figures.put("num_of_files_after_restore", (long) old.files().size());
        figures.put("num_removed_files", (long) gone.size());
        figures.put("num_restored_files", (long) back.size());
        figures.put("removed_files_size", bytesOf(gone));
        figures.put("restored_files_size", bytesOf(back));
        commit.count("numRemovedFiles", gone.size());
        commit.count("numRestoredFiles", back.size());
        commit.run();
        List<Field> fields = new ArrayList<>();
        figures.keySet().forEach(name -> fields.add(new Field(name, AtomicType.LONG)));
        Schema schema = new Schema(fields);
        ColumnarBatch row = ColumnarBatch.of(schema.types(), 1);
        row.append(figures.values().stream().map(n -> new Value().setLong(n)).toArray(Value[]::new));
        return new Maintenance.Report(schema, row);
    }

    /** What has been handed out since, ids of columns and of rows and times of commits, must not be handed out again. */
    private TableMetadata restored(TableMetadata old) {
        Map<String, String> properties = new LinkedHashMap<>(old.configuration());
        String timed = base.metadata().property(TableProperties.TIMES_IN_COMMITS);
        if (timed != null) {
            properties.put(TableProperties.TIMES_IN_COMMITS, timed);
        }
        int lastId = TableProperties.number(base.metadata(), TableProperties.MAX_COLUMN_ID, 0);
        if (lastId > TableProperties.number(old, TableProperties.MAX_COLUMN_ID, 0)) {
            properties.put(TableProperties.MAX_COLUMN_ID, Integer.toString(lastId));
        }
        if (Protocols.hasField(old.schema(), field -> field.metadata().get("delta.identity.start") != null)) {
            throw SinterException.unsupported("RESTORE of " + root + ", which has the table feature `identityColumns`");
        }
        return NewMetadata.with(old, old.schema(), properties);
    }

    private void require(@Nullable Path file, DeltaSnapshot old) {
        if (file != null) {
            access.check(file);
            if (!Disk.exists(file)) {
                throw new SinterException(
                        "42K03",
                        "Cannot restore version " + old.version() + ": its file " + file + " has been deleted");
            }
        }
    }

    /** The files of one snapshot that another lacks, or has with other deleted rows. */
    private static List<AddFile> lacking(DeltaSnapshot having, DeltaSnapshot other) {
        Set<String> keys = new HashSet<>();
        other.files().forEach(file -> keys.add(file.key()));
        return having.files().stream()
                .filter(file -> !keys.contains(file.key()))
                .toList();
    }

    private static long bytesOf(List<AddFile> files) {
        return files.stream().mapToLong(AddFile::size).sum();
    }
}
