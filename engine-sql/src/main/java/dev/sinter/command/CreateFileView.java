package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.source.Table;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.Schema;
import org.jspecify.annotations.Nullable;

/** CREATE TEMPORARY VIEW ... USING, which names some files. With columns and no path it has no rows. */
public record CreateFileView(NewEntry target, @Nullable Schema schema, DataSource source) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (target.isFree(session.catalog(), true)) {
            Table table = schema != null && !source.hasPath()
                    ? new MemoryTable(schema)
                    : source.open(schema, false, session, cancellation);
            target.checkColumns(table.schema());
            target.publish(session.catalog(), CatalogEntry.ofTable(target.simpleName(), true, table));
        }
        return Results.none();
    }
}
