package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;

/** DROP TABLE or DROP VIEW. As in Spark, the first drops views too, and the second whatever is temporary. Files with a path of their own stay. */
public record Drop(TableName target, boolean view, boolean ifExists) implements Command {
    /** Drops a temporary entry and never a lasting one, and says whether there was one. */
    public static boolean temporary(EntryName name, Catalog catalog) {
        Cancellation cancellation = new Cancellation();
        catalog.transactions().enlist(cancellation);
        return Transaction.run(cancellation, transaction -> {
            transaction.readName(catalog.resource(name));
            CatalogEntry entry = catalog.findOwn(name);
            if (entry != null) {
                remove(entry, catalog, transaction);
            }
            return entry != null;
        });
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        return Transaction.run(cancellation, transaction -> {
            target.pin(catalog, transaction);
            CatalogEntry entry = ifExists ? catalog.find(target.parts()) : target.getFrom(catalog);
            if (entry == null) {
                catalog.checkNotExternal(target.parts());
            } else if (view && !entry.temporary() && entry.view() == null) {
                throw target.error("42809", target + " is a table; use DROP TABLE")
                        .named("WRONG_COMMAND_FOR_OBJECT_TYPE");
            } else {
                catalog.checkNotHosts(entry.id());
                WarehouseFolder.release(entry, session, cancellation, transaction);
                remove(entry, catalog, transaction);
            }
            return Results.none();
        });
    }

    private static void remove(CatalogEntry entry, Catalog catalog, Transaction transaction) {
        transaction.willChange(catalog.resource(entry.id()));
        TableName.willChange(entry.resource(), transaction);
        transaction.onCommit(() -> {
            catalog.drop(entry.id());
            CachedRows.forgetReadersOf(entry.id(), catalog);
        });
    }
}
