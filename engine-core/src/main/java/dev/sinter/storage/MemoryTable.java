package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.SnapshotRules.Extent;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.UniqueKey;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Versioned;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table in memory. Readers never wait: a write publishes a new snapshot and leaves the old ones as they are. */
public final class MemoryTable implements Table {
    private final List<String> partitionColumns;
    private final Versioned<TableSnapshot, Extent> rows;
    private volatile @Nullable Supplier<@Nullable Table> successor;

    /** An empty table. */
    public MemoryTable(Schema schema) {
        this(schema, List.of());
    }

    /** An empty table with partition columns, which change nothing but what an overwrite replaces. */
    public MemoryTable(Schema schema, List<String> partitionColumns) {
        this(schema, partitionColumns, List.of());
    }

    /** An empty table that enforces some keys. */
    public MemoryTable(Schema schema, List<String> partitionColumns, List<UniqueKey> keys) {
        this.partitionColumns = List.copyOf(partitionColumns);
        rows = new Versioned<>(TableSnapshot.empty(schema, 0, keys), new SnapshotRules());
    }

    @Override
    public List<String> partitionColumns() {
        return partitionColumns;
    }

    @Override
    public List<UniqueKey> keys() {
        return rows.latest().keys();
    }

    @Override
    public Resource resource() {
        return rows.resource();
    }

    /** Frees the rows of a table that only the caller uses. */
    public void truncate() {
        rows.reset(rows.latest().cleared());
    }

    /** Replaces all rows by those that a change appends, and counts the rows that go. */
    long overwrite(ChangeSet next, QueryContext context) {
        long[] replaced = {0};
        rows.change(context.cancellation(), before -> {
            replaced[0] = before.rowCount();
            return Changed.of(before.cleared().apply(next, context), Extent.ALL_ROWS);
        });
        return replaced[0];
    }

    @Override
    public Schema schema() {
        return rows.latest().schema();
    }

    @Override
    public boolean enforcesNotNull() {
        return true;
    }

    @Override
    public TableSnapshot snapshot() {
        TableSnapshot latest = rows.latest();
        return successor == null ? latest : heir().snapshot();
    }

    /** A statement that writes sees its own changes, and notes which rows it has read. */
    @Override
    public TableSnapshot snapshot(Settings reader, Cancellation cancellation) {
        TableSnapshot seen = rows.read(cancellation);
        return seen != null ? seen : heir().snapshot(reader, cancellation);
    }

    /** As last committed, and empty if the table is gone. */
    TableSnapshot latest() {
        return rows.latest();
    }

    /** The table that has taken the name of this one, which is gone. */
    private MemoryTable heir() {
        if (Objects.requireNonNull(successor).get() instanceof MemoryTable table
                && table.schema().equals(schema())) {
            return table;
        }
        throw new SinterException("42P01", "A table was dropped, or replaced by another kind, as the query began");
    }

    @Override
    public StoredSize stored() {
        return rows.latest().size();
    }

    @Override
    public Object version(Settings reader, Cancellation cancellation) {
        return snapshot(reader, cancellation).identity();
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    @Override
    public void discard(Supplier<@Nullable Table> next) {
        successor = next;
        rows.discard(rows.latest().cleared());
    }

    /** It replaces all rows or none, and cannot tell partitions apart. */
    @Override
    public @Nullable TableWriter writer(WriteRequest request) {
        return switch (request.mode(partitionColumns.size())) {
            case APPEND -> appender();
            case REPLACE -> request.fixed().isEmpty() ? new MemoryWriter(this, MemoryWriter.Mode.OVERWRITE) : null;
            default -> null;
        };
    }

    /** A write that adds rows. */
    public TableWriter appender() {
        return new MemoryWriter(this, MemoryWriter.Mode.APPEND);
    }

    @Override
    public TableWriter deleter() {
        return new MemoryWriter(this, MemoryWriter.Mode.DELETE);
    }

    @Override
    public Table withRowIds() {
        return new IdentifiedTable(this);
    }

    @Override
    public TableWriter changer(boolean onlyRemoves) {
        return new MemoryWriter(this, onlyRemoves ? MemoryWriter.Mode.REMOVE : MemoryWriter.Mode.CHANGE);
    }

    @Override
    public ColumnAlteration.Result withKeys(Schema columns, List<UniqueKey> keys, QueryContext context) {
        MemoryTable next = new MemoryTable(columns, partitionColumns(), keys);
        return new ColumnAlteration.Result(next, next.appender());
    }

    @Override
    public ColumnAlteration.Result withColumns(ColumnAlteration alteration, QueryContext context) {
        MemoryTable next =
                new MemoryTable(alteration.schema(), alteration.partitionColumns(), alteration.keys(keys(), schema()));
        return new ColumnAlteration.Result(next, next.appender());
    }

    /** It fails with SQLSTATE 40001 if the table is dropped or replaced before the change is published. */
    void update(UnaryOperator<TableSnapshot> change, Cancellation cancellation) {
        rows.change(cancellation, before -> Changed.of(change.apply(before), Extent.SOME_ROWS));
    }
}
