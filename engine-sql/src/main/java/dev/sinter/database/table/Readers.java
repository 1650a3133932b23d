package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import java.util.IdentityHashMap;

/** The states of a table that somebody may still read, whose files must therefore stay. */
final class Readers {
    private final IdentityHashMap<TableState, Integer> counts = new IdentityHashMap<>();

    synchronized void add(TableState state) {
        counts.merge(state, 1, Integer::sum);
    }

    synchronized void remove(TableState state) {
        counts.computeIfPresent(state, (same, count) -> count == 1 ? null : count - 1);
    }

    /** The same rows in the parts that are surest to be there, which then stay until a query ends. */
    TableState during(TableState state, QueryContext query) {
        TableState newest = addNewest(state);
        query.memory().onClose(() -> remove(newest));
        return newest;
    }

    /** A checkpoint may have replaced the parts since the query took its snapshot. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized TableState addNewest(TableState state) {
        TableState newest = state;
        for (TableState other : counts.keySet()) {
            if (other.live() == state.live()
                    && other.revision() == state.revision()
                    && other.deltaVersion() > newest.deltaVersion()) {
                newest = other;
            }
        }
        add(newest);
        return newest;
    }

    /** The oldest version of the Delta table that a state with any parts rests on, or the greatest long. */
    synchronized long oldestVersion() {
        long oldest = Long.MAX_VALUE;
        for (TableState state : counts.keySet()) {
            oldest = state.live().isEmpty() ? oldest : Math.min(oldest, state.deltaVersion());
        }
        return oldest;
    }
}
