package dev.sinter.storage;

import dev.sinter.context.QueryContext;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;

/** A table in memory. */
public final class MemoryTable implements Table {
    private final Schema schema;

    public MemoryTable(Schema schema) {
        this.schema = schema;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSnapshot snapshot() {
        throw new UnsupportedOperationException();
    }

    public TableWriter append(QueryContext context) {
        return new TableWriter();
    }
}
