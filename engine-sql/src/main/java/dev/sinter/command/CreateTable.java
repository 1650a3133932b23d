package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.source.Table;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE: in memory, unless it has a path. */
public record CreateTable(
        NewEntry target,
        @Nullable Schema schema,
        DataSource source,
        @Nullable LogicalPlan query) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation) {
        if (!target.isFree(session.catalog(), false)) {
            return 0;
        }
        Table table = source.hasPath() ? onFiles(session, cancellation) : inMemory(session, cancellation);
        long count = table instanceof MemoryTable ? table.snapshot().rowCount() : 0;
        target.publish(session.catalog(), CatalogEntry.ofTable(target.simpleName(), target.temporary(), table));
        return count;
    }

    private Table onFiles(Environment session, Cancellation cancellation) {
        if (query != null) {
            throw SinterException.unsupported("writing files");
        }
        Table table = source.open(schema, true, session, cancellation);
        target.checkColumns(table.schema());
        return table;
    }

    private Table inMemory(Environment session, Cancellation cancellation) {
        if (query == null) {
            if (schema == null) {
                throw target.name().error("42601", "The table " + target.name() + " needs columns, a query or a path");
            }
            target.checkColumns(schema);
            return new MemoryTable(schema);
        }
        LogicalPlan analyzed = session.analyzer().analyze(query);
        MemoryTable table = new MemoryTable(schemaOf(analyzed));
        target.checkColumns(table.schema());
        session.load(analyzed, table, cancellation);
        return table;
    }

    static Schema schemaOf(LogicalPlan analyzed) {
        List<Field> fields = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            fields.add(new Field(column.name(), column.type(), true, column.limit()));
        }
        return new Schema(fields);
    }
}
