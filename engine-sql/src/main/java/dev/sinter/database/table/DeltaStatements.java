package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.DeltaReports;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.table.Maintenance;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.TimeTravel;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What statements on Delta tables mean for a table of a database, whose versions are its checkpoints. */
record DeltaStatements(Publisher publisher, TableShape shape) {
    private Path root() {
        return publisher.store.host.folder();
    }

    /** Publishes what is committed. A statement that holds locks, for which a checkpoint may wait, must do without. */
    private void catchUp(Cancellation cancellation) {
        Transaction statement = Transaction.of(cancellation);
        if (publisher.versionOf(publisher.store.rows.latest()) < 0 && (statement == null || !statement.isExclusive())) {
            publisher.store.host.checkpoint();
        }
    }

    private DeltaSnapshot latest(Cancellation cancellation) {
        catchUp(cancellation);
        if (publisher.version() < 0) {
            throw new SinterException(
                    "55000", "The table has no versions until it is committed and a checkpoint has run");
        }
        return publisher.store.withContext(publisher.log::latest);
    }

    Table asOf(TimeTravel time, Settings reader, Cancellation cancellation) {
        for (int i = 0; i < shape.schema.size(); i++) {
            Field column = shape.schema.field(i);
            if (!column.type().equals(shape.storedTypes.get(i))) {
                throw SinterException.unsupported("time travel in a table with the column " + Names.quote(column.name())
                        + ", whose type " + column.type().sql() + " Delta Lake lacks");
            }
        }
        return new DeltaTable(latest(cancellation), FileAccess.of(reader), publisher.store.host::newContext)
                .asOf(time, reader, cancellation);
    }

    Table history(Cancellation cancellation) {
        return DeltaReports.history(publisher.log, latest(cancellation), cancellation);
    }

    Table detail(Cancellation cancellation) {
        return DeltaReports.detail(latest(cancellation));
    }

    /** The version from which another engine reads just a state's rows, in the table's own types; or null. */
    @Nullable
    PathReference reference(TableState state, Cancellation cancellation) {
        if (!shape.schema.types().equals(shape.storedTypes) || !Disk.isLocal(root())) {
            return null;
        } else if (state.revision() == publisher.store.rows.latest().revision()) {
            catchUp(cancellation);
        }
        long version = publisher.versionOf(state);
        return version < 0
                ? null
                : new PathReference("delta", root().toString(), Map.of("versionAsOf", Long.toString(version)), false);
    }

    Maintenance.Report maintain(Maintenance request, Cancellation cancellation) {
        Transaction.refuseIfOpen(cancellation, request.verb());
        if (request instanceof Maintenance.Restore) {
            throw SinterException.unsupported(
                    "RESTORE of a database's table; INSERT OVERWRITE it from its VERSION AS OF instead");
        } else if (request instanceof Maintenance.Vacuum vacuum) {
            return vacuum(vacuum, cancellation);
        } else if (request instanceof Maintenance.Optimize optimize
                && !optimize.zOrder().isEmpty()) {
            throw SinterException.unsupported("ZORDER BY for a database's table, which keeps its rows in their order");
        }
        publisher.aimAt(request instanceof Maintenance.Purge ? PartRewrite.Goal.PURGED : PartRewrite.Goal.COMPACT);
        publisher.store.host.checkpoint();
        return paths(List.of(root()));
    }

    private Maintenance.Report vacuum(Maintenance.Vacuum request, Cancellation cancellation) {
        Duration retention = Objects.requireNonNullElse(request.retention(), DeadFiles.RETENTION);
        if (request.checked() && retention.compareTo(DeadFiles.RETENTION) < 0) {
            throw new SinterException(
                    "22003",
                    "VACUUM of a database's table must retain an hour, or it may delete files that other programs are"
                            + " reading. If there are none, SET spark.databricks.delta.retentionDurationCheck.enabled = false");
        }
        catchUp(cancellation);
        List<Path> unused = publisher.vacuum(retention, request.dryRun());
        return paths(request.dryRun() ? unused : List.of(root()));
    }

    private static Maintenance.Report paths(List<Path> paths) {
        Schema schema = new Schema(List.of(new Field("path", AtomicType.STRING)));
        ColumnarBatch rows = ColumnarBatch.of(schema.types(), paths.size());
        for (Path path : paths) {
            rows.append(new Value[] {new Value().setString(path.toString())});
        }
        return new Maintenance.Report(schema, rows);
    }
}
