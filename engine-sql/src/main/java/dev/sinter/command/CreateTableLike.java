package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/**
 * CREATE TABLE ... LIKE: an empty table with the columns and the layout of a table or view. It has the model's format too
 * unless it declares one, and never its location, comment or properties.
 */
public record CreateTableLike(NewEntry target, TableName model, TableDefinition declared) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = model.readableFrom(session.catalog());
        TableDefinition old = entry.definition();
        TableStorage own = declared.storage();
        TableStorage storage = own.provider() != null
                ? own
                : old.storage().withOptions(own.options()).at(own.location());
        if (storage.provider() == null) {
            storage = new TableStorage(storage.providerOrDefault(), storage.options(), storage.location(), null);
        }
        TableLayout layout = old.layout();
        if (!declared.layout().equals(TableLayout.NONE)) {
            layout = declared.layout();
        } else if (layout.equals(TableLayout.NONE) && entry.table() != null && !entry.temporary()) {
            layout = TableLayout.partitionedBy(entry.table().partitionColumns());
        }
        TableDefinition definition = declared.with(storage).with(layout).with(old.notes());
        return new CreateTable(target, entry.schema(), definition, null).run(session, cancellation);
    }
}
