package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The states of a table that somebody may still read, whose files must therefore stay. */
final class Readers {
    private final IdentityHashMap<TableState, Integer> counts = new IdentityHashMap<>();

    private final Path root;

    /** Files that will never be committed, but that a result which is still open may read. */
    private final List<StoredFile> abandoned = new ArrayList<>();

    Readers(Path root) {
        this.root = root;
    }

    synchronized void add(TableState state) {
        counts.merge(state, 1, Integer::sum);
    }

    void remove(TableState state) {
        synchronized (this) {
            counts.computeIfPresent(state, (same, count) -> count == 1 ? null : count - 1);
        }
        NewDataFiles.delete(root, takeUnread(List.of()));
    }

    /** Deletes the files of a change that was rolled back, as soon as nobody reads them. */
    void abandon(List<StoredFile> files) {
        NewDataFiles.delete(root, takeUnread(files));
    }

    private synchronized List<StoredFile> takeUnread(List<StoredFile> more) {
        abandoned.addAll(more);
        if (abandoned.isEmpty()) {
            return List.of();
        }
        Set<String> read = new HashSet<>();
        for (TableState state : counts.keySet()) {
            for (StoredPart part : state.parts().since(state.committed().nextId())) {
                if (part instanceof StoredFile file) {
                    read.add(file.file().path());
                }
            }
        }
        List<StoredFile> unread = new ArrayList<>(abandoned);
        unread.removeIf(file -> read.contains(file.file().path()));
        abandoned.removeIf(file -> !read.contains(file.file().path()));
        return unread;
    }

    /** Whether anyone may still read a row. */
    boolean any() {
        return oldestVersion() < Long.MAX_VALUE;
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
