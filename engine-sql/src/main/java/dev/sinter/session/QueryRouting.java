package dev.sinter.session;

import dev.sinter.command.CachedRows;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Range;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Decides where a query of a session with a {@link RemoteEngine} runs. It goes there if it reads anything that lies
 * there. Otherwise it stays here if it reads a cache, if it is just a list of rows, or if it moves rows from this
 * process's memory into a table in memory. Every other query goes there too.
 */
final class QueryRouting {
    private final RemoteEngine remote;
    private final Predicate<TableRelation> isCached;
    private boolean readsRemote;
    private boolean readsCache;
    private boolean readsRange;

    private QueryRouting(RemoteEngine remote, Predicate<TableRelation> isCached) {
        this.remote = remote;
        this.isCached = isCached;
    }

    /** {@code isCached} knows the tables that were cached by being in memory already. */
    static boolean isRemote(
            LogicalPlan plan, boolean intoMemory, RemoteEngine remote, Predicate<TableRelation> isCached) {
        if (plan instanceof LocalRelation) {
            return false;
        }
        QueryRouting found = new QueryRouting(remote, isCached);
        Map<TableRelation.Reference, Table> tables = new HashMap<>();
        for (LogicalPlan node : CachedRows.nodesOf(plan, new ArrayList<>())) {
            found.note(node, tables);
        }
        return found.readsRemote
                || !(found.readsCache || CachedRows.areReadBy(plan) || (intoMemory && !found.readsRange));
    }

    private void note(LogicalPlan node, Map<TableRelation.Reference, Table> tables) {
        readsRange |= node instanceof Range;
        if (node instanceof TableRelation relation) {
            Table table = relation.current(tables);
            readsRemote |= remote.reads(table);
            readsCache |= table.stored() != null && isCached.test(relation);
        }
    }
}
