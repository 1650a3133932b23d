package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.MemoryPool;
import dev.sinter.context.QueryContext;
import dev.sinter.source.StoredTable;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table in memory. Readers never wait: a write publishes a new snapshot and leaves the old ones as they are. */
public final class MemoryTable implements StoredTable {
    private final List<String> partitionColumns;
    private volatile TableSnapshot current;
    private volatile @Nullable Supplier<@Nullable Table> successor;

    /** An empty table. */
    public MemoryTable(Schema schema) {
        this(schema, List.of());
    }

    /** An empty table with partition columns, which change nothing but what an overwrite replaces. */
    public MemoryTable(Schema schema, List<String> partitionColumns) {
        this.partitionColumns = List.copyOf(partitionColumns);
        current = empty(schema);
        current.memory().hold();
    }

    public List<String> partitionColumns() {
        return partitionColumns;
    }

    private static TableSnapshot empty(Schema schema) {
        List<StoredColumn> columns = Collections.nCopies(schema.size(), StoredColumn.EMPTY);
        return new TableSnapshot(schema, List.of(), columns, null, MemoryPool.process());
    }

    /** Removes all rows. */
    public synchronized void truncate() {
        publish(empty(schema()));
    }

    /** Replaces all rows by those of another table with the same schema. */
    public synchronized void overwrite(TableSnapshot rows) {
        publish(rows);
    }

    /** As {@link #overwrite}, unless the table has changed since a snapshot; says whether it did. */
    public synchronized boolean replace(TableSnapshot expected, TableSnapshot rows) {
        boolean unchanged = current == expected || successor != null;
        if (unchanged) {
            publish(rows);
        }
        return unchanged;
    }

    /** Does some work while writes from other threads wait to be published. */
    public synchronized <T extends @Nullable Object> T withoutOtherWriters(Supplier<T> work) {
        return work.get();
    }

    @Override
    public Schema schema() {
        return current.schema();
    }

    @Override
    public TableSnapshot snapshot() {
        TableSnapshot rows = current;
        Supplier<@Nullable Table> next = successor;
        if (next == null) {
            return rows;
        }
        if (next.get() instanceof MemoryTable table && table.schema().equals(rows.schema())) {
            return table.snapshot();
        }
        throw new SinterException("42P01", "A table was dropped, or replaced by another kind, as the query began");
    }

    @Override
    public long storedRows() {
        return current.rowCount();
    }

    @Override
    public long storedBytes() {
        return current.bytes();
    }

    @Override
    public synchronized void discard(Supplier<@Nullable Table> next) {
        successor = next;
        swap(empty(schema()));
    }

    /** Starts a write, which may run alongside others. One that is never committed leaves no trace. */
    public TableWriter append(QueryContext context) {
        return new TableWriter(this, context);
    }

    synchronized void update(UnaryOperator<TableSnapshot> change) {
        publish(change.apply(current));
    }

    /** A write to a table that is gone counts as having come before the drop. */
    private void publish(TableSnapshot next) {
        if (successor == null) {
            swap(next);
        }
    }

    private void swap(TableSnapshot next) {
        TableSnapshot before = current;
        next.memory().hold();
        current = next;
        before.memory().release();
    }
}
