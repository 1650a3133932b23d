package dev.sinter.transaction;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's own state of one table.
 *
 * @param changes shared with the drafts that follow from this one, whose changes come after the first {@code count}
 */
record Draft<S, C>(Versioned<S, C> table, S base, S state, List<C> changes, int count) {
    static <S, C> Draft<S, C> of(Versioned<S, C> table, S base, Changed<S, C> first) {
        return new Draft<>(
                table,
                base,
                first.state(),
                new ArrayList<>(first.changes()),
                first.changes().size());
    }

    Draft<S, C> then(Changed<S, C> next) {
        changes.addAll(next.changes());
        return new Draft<>(table, base, next.state(), changes, changes.size());
    }

    void hold() {
        table.participant().hold(base);
        table.participant().hold(state);
    }

    void release() {
        table.participant().release(state);
        table.participant().release(base);
    }

    /** Gives up all changes but the first few, the last first. */
    void abandonAfter(int kept) {
        while (changes.size() > kept) {
            table.participant().abandon(changes.remove(changes.size() - 1));
        }
    }

    boolean needsSameRows() {
        return changes.stream().anyMatch(table.participant()::needsSameRows);
    }

    private Changed<S, C> changed() {
        return new Changed<>(state, List.copyOf(changes));
    }

    /** These changes on the latest state of the table, which is locked. */
    Draft<S, C> replayed(Cancellation cancellation) {
        S latest = table.latest();
        try {
            return of(table, latest, table.participant().replay(base, changed(), latest, cancellation));
        } catch (SinterException e) {
            throw e.sqlState().equals("23505") ? new SinterException("40001", e.reason(), e) : e;
        }
    }

    /** What the table's log has to store, or null. */
    Commit.@Nullable Part<S, C> logged() {
        return table.resource().log != null && table.participant().isLasting(base, state)
                ? new Commit.Part<>(table.participant(), base, changed())
                : null;
    }

    void publish(List<Runnable> releases) {
        table.publish(state, releases);
    }

    void announce() {
        table.participant().published(base, changed());
    }
}
