package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;

/** ALTER TABLE or ALTER VIEW ... RENAME TO. Views that read the old name no longer find it. */
public record Rename(TableName target, TableName newName, boolean view) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        return Transaction.run(cancellation, transaction -> {
            target.pin(catalog, transaction);
            CatalogEntry entry = target.getFrom(catalog);
            if (!entry.temporary() && view != (entry.view() != null)) {
                throw target.error(
                        "42809", target + (view ? " is a table; use ALTER TABLE" : " is a view; use ALTER VIEW"));
            }
            NewEntry renamed = new NewEntry(newName, entry.temporary(), NewEntry.IfTaken.FAIL);
            renamed.pin(catalog, transaction);
            renamed.isFree(catalog, view);
            String name = renamed.simpleName();
            transaction.willChange(catalog.resource(entry.name(), entry.temporary()));
            transaction.willChange(catalog.resource(name, entry.temporary()));
            Resource rows = entry.resource();
            if (rows != null) {
                transaction.willRename(rows);
            }
            transaction.onCommit(() -> {
                catalog.rename(entry.name(), entry.temporary(), name);
                CachedRows.forgetReadersOf(entry.name(), catalog);
                CachedRows.forgetReadersOf(name, catalog);
            });
            return Results.none();
        });
    }
}
