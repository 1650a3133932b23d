package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** DROP SCHEMA. With CASCADE it drops all that the schema holds, at once. Files with a path of their own stay. */
public record DropSchema(SchemaName name, boolean ifExists, boolean cascade) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        if (name.simple().equals(Catalog.DEFAULT_SCHEMA)) {
            throw SinterException.unsupported("dropping the default schema").at(name.origin());
        }
        return Transaction.run(cancellation, transaction -> {
            // No entry has the empty name, so it stands for the schema.
            Resource itself = catalog.resource(EntryName.lasting(name.simple(), ""));
            transaction.readName(itself);
            if (!ifExists || catalog.hasSchema(name.simple())) {
                transaction.willChange(itself);
                String schema = name.changeableIn(catalog);
                drop(schema, catalog, transaction);
                catalog.entriesIn(schema)
                        .forEach(entry -> WarehouseFolder.release(entry, session, cancellation, transaction));
            }
            return Results.none();
        });
    }

    private void drop(String schema, Catalog catalog, Transaction transaction) {
        List<CatalogEntry> held = heldIn(schema, catalog);
        if (!cascade && !held.isEmpty()) {
            throw name.error(
                            "2BP01",
                            "The schema " + name + " still holds "
                                    + Names.quote(held.get(0).name())
                                    + ". DROP SCHEMA ... CASCADE drops it with all that it holds")
                    .named("SCHEMA_NOT_EMPTY", "schemaName", name.toString());
        }
        Set<Resource> claimed = resourcesOf(held, catalog);
        claimed.forEach(transaction::willChange);
        transaction.onCommit(() -> {
            // Nothing can be created between this check and the drop, since commits take turns.
            if (!claimed.containsAll(resourcesOf(heldIn(schema, catalog), catalog))) {
                throw transaction.lose();
            }
            catalog.dropSchema(schema);
            held.forEach(entry -> CachedRows.forgetReadersOf(entry.id(), catalog));
        });
    }

    private static List<CatalogEntry> heldIn(String schema, Catalog catalog) {
        List<CatalogEntry> held = catalog.entriesIn(schema);
        catalog.routines().in(schema).forEach(routine -> held.add(routine.asView()));
        return held;
    }

    private static Set<Resource> resourcesOf(List<CatalogEntry> entries, Catalog catalog) {
        Set<Resource> resources = new HashSet<>();
        for (CatalogEntry entry : entries) {
            resources.add(catalog.resource(entry.id()));
            Optional.ofNullable(entry.resource()).ifPresent(resources::add);
        }
        return resources;
    }
}
