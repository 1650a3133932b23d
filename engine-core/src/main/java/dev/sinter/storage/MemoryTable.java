package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.SnapshotRules.Extent;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Versioned;
import dev.sinter.types.Schema;
import java.util.Collections;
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
        this.partitionColumns = List.copyOf(partitionColumns);
        rows = new Versioned<>(empty(schema), new SnapshotRules());
    }

    @Override
    public List<String> partitionColumns() {
        return partitionColumns;
    }

    static TableSnapshot empty(Schema schema) {
        List<StoredColumn> columns = Collections.nCopies(schema.size(), StoredColumn.EMPTY);
        return new TableSnapshot(schema, List.of(), columns, null, MemoryPool.process());
    }

    @Override
    public Resource resource() {
        return rows.resource();
    }

    /** Frees the rows of a table that only the caller uses. */
    public void truncate() {
        rows.reset(empty(schema()));
    }

    /** Replaces all rows by those of another table with the same schema, and counts the rows that go. */
    long overwrite(TableSnapshot next, Cancellation cancellation) {
        long[] replaced = {0};
        rows.change(cancellation, before -> {
            replaced[0] = before.rowCount();
            return Changed.of(next, Extent.ALL_ROWS);
        });
        return replaced[0];
    }

    @Override
    public Schema schema() {
        return rows.latest().schema();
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
        rows.discard(empty(schema()));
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
    public ColumnAlteration.Result withColumns(ColumnAlteration alteration, QueryContext context) {
        MemoryTable next = new MemoryTable(alteration.schema(), alteration.partitionColumns());
        return new ColumnAlteration.Result(next, next.appender());
    }

    /** It fails with SQLSTATE 40001 if the table is dropped or replaced before the change is published. */
    void update(UnaryOperator<TableSnapshot> change, Cancellation cancellation) {
        rows.change(cancellation, before -> Changed.of(change.apply(before), Extent.SOME_ROWS));
    }
}
