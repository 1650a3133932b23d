package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import java.util.List;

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
            NewEntry renamed = new NewEntry(inPlaceOf(entry.id()), entry.id().lifetime(), NewEntry.IfTaken.FAIL);
            renamed.pin(catalog, transaction);
            renamed.isFree(catalog, view);
            EntryName name = renamed.id(catalog);
            transaction.willChange(catalog.resource(entry.id()));
            transaction.willChange(catalog.resource(name));
            Resource rows = entry.resource();
            if (rows != null) {
                transaction.willRename(rows);
            }
            transaction.onCommit(() -> {
                catalog.rename(entry.id(), name);
                CachedRows.forgetReadersOf(entry.id(), catalog);
                CachedRows.forgetReadersOf(name, catalog);
            });
            return Results.none();
        });
    }

    /** As in Spark, an entry stays in its schema, whichever is current. */
    private TableName inPlaceOf(EntryName old) {
        List<String> parts = newName.parts();
        EntryName next = old.sibling(parts.get(parts.size() - 1));
        if (old.isTemporary()) {
            return Names.endsWith(next.parts(), parts)
                    ? new TableName(List.of(next.name()), newName.origin())
                    : newName;
        }
        if (!Names.endsWith(next.parts(), parts)) {
            throw newName.error(
                    "3F000",
                    "Cannot rename " + target + " to " + newName + ": it stays in the schema "
                            + Names.quote(old.schema()));
        }
        return new TableName(next.parts(), newName.origin());
    }
}
