package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE TEMPORARY VIEW ... USING, which names some files. With columns and no path it has no rows. */
public record CreateFileView(NewEntry target, @Nullable Schema schema, DataSource source, ColumnNotes notes)
        implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (target.isFree(session.catalog(), true)) {
            String format = Objects.requireNonNullElse(source.format(), "parquet");
            FileReading files = new FileReading(session, cancellation);
            Table table;
            if (schema != null && !source.hasPath()) {
                table = new MemoryTable(schema);
            } else if (files.isRemote(source.options().getOrDefault("path", ""))) {
                table = files.openNamed(format, List.of(), source.options(), schema, false);
            } else {
                table = source.open(schema, false, session, cancellation);
            }
            target.checkColumns(table.schema());
            CatalogEntry entry = CatalogEntry.ofTable(target.id(session.catalog()), table);
            target.publish(session.catalog(), entry.with(TableDefinition.NONE.with(notes)), cancellation);
        }
        return Results.none();
    }
}
