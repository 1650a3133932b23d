package dev.sinter.transaction;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes that a transaction has made and nobody else sees. It holds their states in memory. Its owner guards it. */
final class Workspace {
    private final Map<Versioned<?, ?>, Draft<?, ?>> drafts = new LinkedHashMap<>();

    boolean isEmpty() {
        return drafts.isEmpty();
    }

    Collection<Draft<?, ?>> drafts() {
        return drafts.values();
    }

    @SuppressWarnings("unchecked") // Each draft is filed under its own table.
    private <S, C> @Nullable Draft<S, C> draftOf(Versioned<S, C> table) {
        return (Draft<S, C>) drafts.get(table);
    }

    /** The transaction's own state of a table, or else the one at a moment. Null if the table was dropped by then. */
    <S, C> @Nullable S stateOf(Versioned<S, C> table, long moment) {
        Draft<S, C> own = draftOf(table);
        return own != null ? own.state() : table.at(moment);
    }

    /** Notes the step from what {@link #stateOf} gave to another state. */
    <S, C> void add(Versioned<S, C> table, S seen, Changed<S, C> next) {
        Draft<S, C> own = draftOf(table);
        put(own == null ? Draft.of(table, seen, next) : own.then(next));
    }

    void put(Draft<?, ?> draft) {
        draft.hold();
        Draft<?, ?> before = drafts.put(draft.table(), draft);
        if (before != null) {
            before.release();
        }
    }

    /** The workspace as it is now, to {@link #restore}. It must be {@link #clear cleared} in the end. */
    Workspace copy() {
        Workspace copy = new Workspace();
        drafts.values().forEach(copy::put);
        return copy;
    }

    /** Gives up the changes that were made since a copy. */
    void restore(Workspace copy) {
        for (Draft<?, ?> draft : drafts.values()) {
            Draft<?, ?> earlier = copy.drafts.get(draft.table());
            draft.abandonAfter(earlier == null ? 0 : earlier.count());
        }
        clear();
        copy.drafts.values().forEach(this::put);
    }

    /** Gives up all changes. */
    void abandon() {
        drafts.values().forEach(draft -> draft.abandonAfter(0));
        clear();
    }

    /** Lets go of the states, whose changes are committed or somebody else's. */
    void clear() {
        drafts.values().forEach(Draft::release);
        drafts.clear();
    }

    /**
     * Has the database's log, if there is one, store the changes, and then shows them to all readers at once. The tables
     * are locked.
     *
     * @param alongside a brief step that is a part of showing them
     */
    void commit(Runnable alongside) {
        CommitLog log = null;
        List<Commit.Part<?, ?>> parts = new ArrayList<>();
        for (Draft<?, ?> draft : drafts.values()) {
            Commit.Part<?, ?> part = draft.logged();
            if (part != null) {
                if (log != null && !log.equals(draft.table().resource().log)) {
                    throw SinterException.unsupported("a transaction that changes two databases");
                }
                log = draft.table().resource().log;
                parts.add(part);
            }
        }
        List<Runnable> releases = new ArrayList<>();
        try {
            if (log == null) {
                publish(alongside, releases);
            } else {
                log.write(new Commit(parts), () -> publish(alongside, releases));
            }
        } finally {
            releases.forEach(Runnable::run);
        }
    }

    private void publish(Runnable alongside, List<Runnable> releases) {
        List<Draft<?, ?>> all = new ArrayList<>(drafts.values());
        drafts.clear();
        synchronized (Timeline.LOCK) {
            alongside.run();
            for (Draft<?, ?> draft : all) {
                draft.publish(releases);
                releases.add(draft::release);
            }
            all.forEach(Draft::announce);
        }
    }
}
