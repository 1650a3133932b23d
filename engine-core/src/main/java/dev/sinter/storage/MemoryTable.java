package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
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
    private final Resource resource = new Resource();
    private volatile TableSnapshot current;
    private volatile @Nullable Pending pending;
    private volatile @Nullable Supplier<@Nullable Table> successor;

    /** The rows that the holder of the table's lock publishes if it commits. */
    private record Pending(Transaction writer, TableSnapshot rows) {}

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
        return resource;
    }

    /** Frees the rows of a table that only the caller uses. */
    public void truncate() {
        Transaction.atomically(() -> swap(empty(schema())));
    }

    /** Replaces all rows by those of another table with the same schema, and counts the rows that go. */
    long overwrite(TableSnapshot rows, Cancellation cancellation) {
        long[] replaced = {0};
        update(
                before -> {
                    replaced[0] = before.rowCount();
                    return rows;
                },
                cancellation);
        return replaced[0];
    }

    @Override
    public Schema schema() {
        return current.schema();
    }

    @Override
    public TableSnapshot snapshot() {
        TableSnapshot rows = current;
        return successor == null ? rows : heir().snapshot();
    }

    /** A statement that writes sees its own changes, and notes which rows it has read. */
    @Override
    public TableSnapshot snapshot(Settings reader, Cancellation cancellation) {
        Transaction transaction = Transaction.of(cancellation);
        if (transaction == null) {
            return snapshot();
        }
        TableSnapshot rows = transaction.read(resource, () -> successor == null ? seenBy(transaction) : null);
        return rows != null ? rows : heir().snapshot(reader, cancellation);
    }

    private TableSnapshot seenBy(Transaction transaction) {
        Pending own = pending;
        return own != null && own.writer.equals(transaction) ? own.rows : current;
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
        return current.size();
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
        Transaction.atomically(() -> {
            successor = next;
            Transaction.remove(resource);
            swap(empty(schema()));
        });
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
        Transaction.change(resource, cancellation, transaction -> {
            TableSnapshot next = change.apply(seenBy(transaction));
            next.memory().hold();
            transaction.onEnd(() -> {
                pending = null;
                next.memory().release();
            });
            pending = new Pending(transaction, next);
            transaction.onCommit(() -> swap(next));
        });
    }

    private void swap(TableSnapshot next) {
        TableSnapshot before = current;
        next.memory().hold();
        current = next;
        before.memory().release();
    }
}
