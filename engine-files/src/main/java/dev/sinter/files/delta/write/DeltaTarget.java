package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.IfExists;
import dev.sinter.table.Maintenance;
import dev.sinter.table.TableNotes;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table as a statement that writes it was planned, and the writes that it takes.
 *
 * @param seen its metadata then, or null if it was not there
 * @param metadata what it is to have afterwards
 * @param pinned gives the snapshot that the statement reads
 */
public record DeltaTarget(
        Path root, @Nullable TableMetadata seen, TableMetadata metadata, Function<QueryContext, DeltaSnapshot> pinned) {

    /** Notes that a statement reads a table, so that its writes to the same are no longer blind. */
    public static void noteRead(TableMetadata table, Cancellation cancellation) {
        readFlag(table, cancellation).set(true);
    }

    /** By the table's id, since two paths may lead to one folder. */
    private static AtomicBoolean readFlag(TableMetadata table, Cancellation cancellation) {
        return Transaction.pinned(cancellation, List.of(DeltaTarget.class, table.id()), AtomicBoolean::new);
    }

    /** The conditions that every row must meet, as SQL by their names. */
    public static Map<String, String> checksOf(TableMetadata table) {
        Map<String, String> checks = new TreeMap<>();
        table.configuration().forEach((key, sql) -> {
            if (key.toLowerCase(Locale.ROOT).startsWith(Protocols.CONSTRAINT_PREFIX)) {
                checks.put(key.substring(Protocols.CONSTRAINT_PREFIX.length()), sql);
            }
        });
        SchemaEdits.mapFields(table.schema(), (path, field) -> {
            if (field.metadata().get("delta.invariants") instanceof String rule) {
                checks.put("invariant of " + String.join(".", path), invariant(rule));
            }
            return field;
        });
        return checks;
    }

    private static String invariant(String json) {
        try {
            return JsonObject.from(JsonObject.parse(json).get("expression")).text("expression");
        } catch (IllegalArgumentException e) {
            throw SinterException.unsupported("the invariant " + json + " of a Delta table");
        }
    }

    public TableWriter writer(WriteRequest request) {
        return new DeltaWriter(this, DeltaWriter.Input.ROWS, request);
    }

    /** As {@code Table.changer} says. */
    public TableWriter changer(boolean onlyRemoves, WriteRequest request) {
        return new DeltaWriter(this, onlyRemoves ? DeltaWriter.Input.IDS : DeltaWriter.Input.CHANGES, request);
    }

    /** Removes all rows, and counts them. */
    public TableWriter deleter() {
        return new DeltaWriter(this, DeltaWriter.Input.NONE, WriteRequest.of(IfExists.REPLACE));
    }

    public Maintenance.Report maintain(Maintenance request, Maintenance.Statement statement) {
        DeltaCommit.prepare(root, statement.context());
        return new Upkeep(pinned.apply(statement.context()), statement).run(request);
    }

    /** Commits other columns and notes. No file changes. */
    public void alter(ColumnAlteration columns, TableNotes notes, String operation, QueryContext context) {
        TableMetadata next = ColumnLineage.altered(metadata, columns, notes);
        DeltaSnapshot base = begin(context);
        DeltaCommit commit = new DeltaCommit(root, base, operation, context);
        if (wasRead(context)) {
            commit.dependOn(file -> true);
        }
        commit.set(next);
        if (!commit.isEmpty()) {
            commit.run();
        }
    }

    boolean wasRead(QueryContext context) {
        return readFlag(metadata, context.cancellation()).get();
    }

    /** The snapshot that the write builds on, or null for a new table, after checking that its plan still holds. */
    @Nullable
    DeltaSnapshot begin(QueryContext context) {
        DeltaCommit.prepare(root, context);
        DeltaSnapshot base = seen == null
                ? new DeltaLog(root, FileAccess.of(context.settings())).latestOrNull(context)
                : pinned.apply(context);
        if (base != null) {
            Protocols.checkWritable(base.protocol(), root);
            if (!base.metadata().equals(seen)) {
                throw DeltaCommit.conflict(root, "changed its columns or properties", context);
            }
        }
        return base;
    }
}
