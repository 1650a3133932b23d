package dev.sinter.storage;

import dev.sinter.context.QueryContext;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table in memory. Readers never wait: a write publishes a new snapshot and leaves the old ones as they are. */
public final class MemoryTable implements Table {
    private final List<String> partitionColumns;
    private volatile TableSnapshot current;

    /** An empty table. */
    public MemoryTable(Schema schema) {
        this(schema, List.of());
    }

    /** An empty table with partition columns, which change nothing but what an overwrite replaces. */
    public MemoryTable(Schema schema, List<String> partitionColumns) {
        this.partitionColumns = List.copyOf(partitionColumns);
        current = empty(schema);
    }

    public List<String> partitionColumns() {
        return partitionColumns;
    }

    private static TableSnapshot empty(Schema schema) {
        return new TableSnapshot(schema, List.of(), Collections.nCopies(schema.size(), StoredColumn.EMPTY));
    }

    /** Removes all rows. */
    public synchronized void truncate() {
        current = empty(schema());
    }

    /** Replaces all rows by those of another table with the same schema. */
    public synchronized void overwrite(TableSnapshot rows) {
        current = rows;
    }

    /** As {@link #overwrite}, unless the table has changed since a snapshot; says whether it did. */
    public synchronized boolean replace(TableSnapshot expected, TableSnapshot rows) {
        boolean unchanged = current == expected;
        if (unchanged) {
            current = rows;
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
        return current;
    }

    /** Starts a write, which may run alongside others. One that is never committed leaves no trace. */
    public TableWriter append(QueryContext context) {
        return new TableWriter(this, context);
    }

    synchronized void update(UnaryOperator<TableSnapshot> change) {
        current = change.apply(current);
    }
}
