package dev.sinter.command;

import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Variables;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CACHE TABLE. With a query it first makes a temporary view of it. A lazy cache is filled by its first reader. */
public record CacheTable(
        TableName target, boolean lazy, @Nullable LogicalPlan query) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        if (query != null) {
            NewEntry view = new NewEntry(target, true, NewEntry.IfTaken.FAIL);
            if (view.isFree(catalog, true)) {
                CatalogEntry entry = new CreateView(view, List.of(), query).define(session, cancellation);
                view.publish(catalog, entry.withCache(cache(query, false, session, cancellation)), cancellation);
            }
            return Results.none();
        }
        CatalogEntry entry = target.readableFrom(catalog);
        catalog.checkNotHosts(entry.id());
        if (entry.cache() instanceof CachedRows cached) {
            if (!lazy) {
                cached.checkAccess(session.settings());
                cached.refresh(cancellation);
            }
        } else if (entry.ownRows() != null) {
            catalog.replace(entry, entry.withCache(entry.table()));
        } else {
            LogicalPlan relation = new UnresolvedRelation(target.parts()).at(target.origin());
            boolean readsTemporaries =
                    entry.id().schema().equals(Catalog.GLOBAL_TEMP) && CachedRows.readsTemporaries(entry, catalog);
            catalog.replace(entry, entry.withCache(cache(relation, readsTemporaries, session, cancellation)));
        }
        return Results.none();
    }

    private CachedRows cache(
            LogicalPlan plan, boolean readsTemporaries, Environment session, Cancellation cancellation) {
        Variables variables = session.catalog().variables();
        long mark = variables.mark();
        LogicalPlan analyzed = session.analyzer(cancellation).analyze(plan);
        CachedRows rows = new CachedRows(analyzed, variables.readSince(mark), readsTemporaries, session);
        if (!lazy) {
            rows.refresh(cancellation);
        }
        return rows;
    }
}
