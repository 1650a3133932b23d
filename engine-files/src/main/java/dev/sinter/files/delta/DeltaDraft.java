package dev.sinter.files.delta;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.DeltaScan;
import dev.sinter.files.delta.write.DeltaTarget;
import dev.sinter.files.delta.write.MergedColumns;
import dev.sinter.files.delta.write.NewMetadata;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableNotes;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table as one write will leave it: new, replaced, or with more columns. Its writer commits the columns together
 * with the rows, and goes by the request that the draft was made for.
 */
public final class DeltaDraft implements Table {
    private final DeltaTarget target;
    private final @Nullable DeltaTable old;
    private final WriteRequest request;
    private final String operation;

    private DeltaDraft(
            Path root, @Nullable DeltaTable old, TableMetadata metadata, WriteRequest request, String operation) {
        this.old = old;
        this.request = request;
        this.operation = operation;
        this.target = new DeltaTarget(
                root,
                old == null ? null : old.metadata(),
                metadata,
                context -> Objects.requireNonNull(old).current(context.settings(), context.cancellation()));
    }

    /** A table with these columns and notes and none of the old one's, if there is one. */
    public static DeltaDraft replacing(
            Path root,
            @Nullable DeltaTable old,
            Schema columns,
            List<String> partitionColumns,
            TableNotes notes,
            WriteRequest request,
            String operation) {
        TableMetadata next = old == null
                ? NewMetadata.replacing(null, columns, partitionColumns, notes)
                : NewMetadata.replacing(old.metadata(), columns, partitionColumns, old.withoutProtocol(notes));
        return new DeltaDraft(root, old, next, request, operation);
    }

    /** A table that can take rows by their columns' names, for which it gains columns and fields if it may. */
    public static DeltaDraft taking(DeltaTable old, Schema rows, boolean mayGrow, WriteRequest request) {
        return new DeltaDraft(old.root(), old, MergedColumns.of(old.metadata(), rows, mayGrow), request, "WRITE");
    }

    @Override
    public Schema schema() {
        return target.metadata().columns();
    }

    @Override
    public boolean enforcesNotNull() {
        return true;
    }

    @Override
    public TableSource snapshot() {
        throw new IllegalStateException("a draft is only written");
    }

    @Override
    public List<String> partitionColumns() {
        return target.metadata().partitionColumns();
    }

    @Override
    public Map<String, String> checks() {
        return DeltaTarget.checksOf(target.metadata());
    }

    @Override
    public TableNotes notes() {
        return NewMetadata.notesOf(target.metadata());
    }

    @Override
    public TableLocation location() {
        return new TableLocation("delta", target.root());
    }

    @Override
    public TableWriter writer(WriteRequest ignored) {
        return target.writer(request).calledBy(operation);
    }

    @Override
    public TableWriter changer(boolean onlyRemoves) {
        return target.changer(onlyRemoves, request).calledBy(operation);
    }

    @Override
    public @Nullable Table withRowIds() {
        return old == null ? null : new OldRows(old, target.metadata());
    }

    /** The rows that are there, in the new columns. */
    private record OldRows(DeltaTable old, TableMetadata metadata) implements Table {
        @Override
        public Schema schema() {
            return new Schema(LogicalPlan.concat(metadata.columns().fields(), List.of(DeltaScan.ROW_ID)));
        }

        @Override
        public TableSource snapshot() {
            throw new IllegalStateException("only a statement reads a draft");
        }

        @Override
        public TableSource snapshot(Settings reader, Cancellation cancellation) {
            DeltaSnapshot now = old.current(reader, cancellation);
            DeltaTarget.noteRead(now.metadata(), cancellation);
            QueryContext context = old.context(reader, cancellation);
            return new DeltaScan(now.root(), metadata, DeltaScan.filesOf(now), FileAccess.of(reader), context)
                    .withRowIds();
        }
    }
}
