package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;

/** A table in memory as a statement that changes it reads it: with the ids of its rows as a last column. */
record IdentifiedTable(MemoryTable table, Schema schema) implements Table {
    IdentifiedTable(MemoryTable table) {
        this(table, ChangeBuilder.withIdColumn(table.schema()));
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
}
