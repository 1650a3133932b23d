package dev.sinter.storage;

import dev.sinter.query.QueryContext;
import dev.sinter.storage.ChangeBuilder.Shape;
import dev.sinter.table.IfExists;
import dev.sinter.table.TableWriter;
import dev.sinter.vector.BatchSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One statement's rows on their way into a table in memory. Writes to one table may run side by side. */
final class MemoryWriter implements TableWriter {
    /** What the rows mean. */
    enum Mode {
        APPEND,
        OVERWRITE,
        /** An overwrite with no rows, which counts those that go. */
        DELETE,
        /** Each removes a row, appends one, or does both. */
        CHANGE,
        /** Each is the id of a row to remove. */
        REMOVE
    }

    private final MemoryTable table;
    private final Mode mode;
    private @Nullable QueryContext begun;
    private @Nullable ChangeBuilder builder;

    MemoryWriter(MemoryTable table, Mode mode) {
        this.table = table;
        this.mode = mode;
    }

    @Override
    public String describe() {
        return switch (mode) {
            case APPEND -> "memory, " + IfExists.APPEND.describe();
            case CHANGE -> "memory, change rows";
            case REMOVE -> "memory, delete rows";
            default -> "memory, " + IfExists.REPLACE.describe();
        };
    }

    @Override
    public synchronized boolean begin(QueryContext context) {
        begun = context;
        Shape shape = mode == Mode.CHANGE ? Shape.CHANGES : mode == Mode.REMOVE ? Shape.IDS : Shape.ROWS;
        builder = new ChangeBuilder(table.schema(), shape, context);
        if (mode == Mode.CHANGE) {
            builder.updating(table.latest());
        }
        return true;
    }

    @Override
    public boolean keepsRowsHere() {
        return true;
    }

    @Override
    public synchronized BatchSink newSink() {
        return Objects.requireNonNull(builder, "not begun").newSink();
    }

    /** Publishes the rows of all sinks, in morsel order, after whatever the table holds by now or in its place. */
    @Override
    public synchronized long commit() {
        QueryContext context = Objects.requireNonNull(begun, "not begun");
        try (ChangeBuilder rows = Objects.requireNonNull(builder)) {
            ChangeSet changes = rows.build();
            if (mode == Mode.OVERWRITE || mode == Mode.DELETE) {
                long replaced = table.overwrite(changes, context);
                return mode == Mode.DELETE ? replaced : rows.count();
            }
            if (!changes.isEmpty()) {
                table.update(before -> before.apply(changes, context), context.cancellation());
            }
            return rows.count();
        }
    }

    @Override
    public synchronized void abort() {
        if (builder != null) {
            builder.close();
        }
    }
}
