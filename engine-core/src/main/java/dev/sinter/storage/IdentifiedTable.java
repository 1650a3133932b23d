package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import org.jspecify.annotations.Nullable;

/** A table in memory as a statement that changes it reads it: with the ids of its rows as a last column. */
final class IdentifiedTable implements Table {
    private final MemoryTable table;
    private final Schema schema;

    IdentifiedTable(MemoryTable table) {
        this.table = table;
        schema = ChangeBuilder.withIdColumn(table.schema());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return table.snapshot().withRowIds();
    }

    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        return table.snapshot(reader, cancellation).withRowIds();
    }

    @Override
    public Object version(Settings reader, Cancellation cancellation) {
        return table.version(reader, cancellation);
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IdentifiedTable view && view.table.equals(table);
    }

    @Override
    public int hashCode() {
        return table.hashCode();
    }
}
