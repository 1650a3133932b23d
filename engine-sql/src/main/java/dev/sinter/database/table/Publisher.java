package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.RemoveFile;
import dev.sinter.files.delta.write.CheckpointWriter;
import dev.sinter.files.delta.write.LogCleanup;
import dev.sinter.files.delta.write.LogWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.transaction.Changed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's Delta log: it reads the table from there, and publishes its later states. A commit is the one step that
 * counts. Files that were written for one that a crash prevented are named by nothing, and go when the table is opened.
 */
final class Publisher {
    /** The log is cut back to a checkpoint of this age. Its writers must not take as long to commit. */
    private static final Duration HISTORY = Duration.ofDays(2);

    final TableStore store;
    private final Path root;
    final DeltaLog log;
    private final DeadFiles dead;

    /** The state of the last commit, or of none; and the last record of the database's log that it holds. */
    private volatile TableState published;

    private long position;

    /** A commit that failed, but may have been made all the same. */
    private @Nullable Attempt doubtful;

    private volatile PartRewrite.Goal nextGoal = PartRewrite.Goal.TIDY;
    private int pins;

    /** A commit that turns the parts of {@code before} into those of {@code after}, for which some files were written. */
    private record Attempt(
            TableState before, TableState after, long position, List<LogAction> actions, List<Path> written) {}

    private Publisher(TableHost host, TableState initial, long position) {
        store = new TableStore(host, initial);
        root = host.folder();
        log = new DeltaLog(root, FileAccess.ALL);
        dead = new DeadFiles(root);
        published = initial;
        this.position = position;
    }

    static Publisher create(TableHost host, TableShape shape) {
        return new Publisher(host, TableState.empty(shape), -1);
    }

    /** The table at the database's own last commit, after which the database's log goes on. */
    static Publisher open(TableHost host, TableShape shape) {
        QueryContext context = host.newContext();
        try {
            DeltaLog log = new DeltaLog(host.folder(), FileAccess.ALL);
            DeltaSnapshot latest = log.latestOrNull(context);
            if (latest == null) {
                return create(host, shape);
            }
            long version = PublishedTable.ownVersion(latest);
            DeltaSnapshot own = version == latest.version() ? latest : log.at(version, context);
            Publisher opened = new Publisher(host, PublishedTable.read(own, shape), PublishedTable.position(own));
            if (!PublishedTable.sameColumns(shape.metadata, own.metadata())) {
                opened.store.reform(state -> state.reshaped(shape));
            }
            return opened;
        } finally {
            context.memory().close();
        }
    }

    synchronized void replay(long record, byte[] bytes) {
        if (record > position) {
            TableChange change = TableChange.decode(bytes);
            store.reform(state -> {
                if (change.firstId() != state.nextId() || !state.live().containsAll(change.removed())) {
                    throw PublishedTable.damaged(
                            root, "record " + record + " of the log does not follow from its files");
                }
                return state.apply(change);
            });
        }
    }

    synchronized void recovered() {
        store.withContext(context -> {
            try {
                DeltaSnapshot latest = log.latestOrNull(context);
                dead.survey(latest);
                dead.delete(due(latest, DeadFiles.RETENTION));
            } catch (IOException leftForLater) {
                // The next checkpoint tries again, and a full or failing disk must not keep the database shut.
            }
            return this;
        });
    }

    /** Takes in what other programs have committed, as a transaction of its own. */
    synchronized void takeIn() {
        settle();
        TableState current = store.rows.latest();
        long version = current.deltaVersion();
        if (version < 0 || !Disk.exists(log.commitFile(version + 1))) {
            return;
        }
        store.withContext(context -> {
            DeltaSnapshot known = log.at(version, context);
            ForeignCommits commits = new ForeignCommits(known, log.latest(context));
            store.change(current.shape(), context.cancellation(), before -> {
                TableState after = before.apply(commits.changeOf(before, context));
                try {
                    store.checkKeys(before, after, context);
                } catch (SinterException e) {
                    throw e.sqlState().equals("23505") ? commits.clash("repeated a key (" + e.reason() + ")") : e;
                }
                return Changed.of(after, new TableStore.Step(List.of(), false));
            });
            long now = System.currentTimeMillis();
            long taken = store.rows.latest().deltaVersion();
            for (RemoveFile tombstone : log.latest(context).tombstones()) {
                dead.add(tombstone.path(), tombstone.deletionVector(), now, taken);
            }
            return this;
        });
    }

    /** Whether the Delta table has a state's rows. */
    private boolean hasPublished(TableState state) {
        return versionOf(state) >= 0;
    }

    /** The version of the Delta table that has just a state's rows, or -1. */
    long versionOf(TableState state) {
        TableState last = published;
        return last.revision() == state.revision() ? last.deltaVersion() : -1;
    }

    long version() {
        return published.deltaVersion();
    }

    /** Has the next checkpoint go further than usual. */
    void aimAt(PartRewrite.Goal goal) {
        nextGoal = goal;
    }

    /** Publishes the state that the table had after a record of the database's log. */
    synchronized void publish(TableState state, long record) {
        settle();
        PartRewrite.Goal goal = nextGoal;
        nextGoal = PartRewrite.Goal.TIDY;
        if (!hasPublished(state) || goal != PartRewrite.Goal.TIDY || !dead.isEmpty()) {
            store.withContext(context -> {
                if (!hasPublished(state) || goal != PartRewrite.Goal.TIDY) {
                    commit(hasPublished(state) ? published : state, record, goal, context);
                }
                tidy(context);
                return this;
            });
        }
    }

    private void commit(TableState state, long record, PartRewrite.Goal goal, QueryContext context) {
        Attempt attempt = prepare(state, record, goal, context);
        if (attempt == null) {
            return;
        }
        doubtful = attempt;
        String operation = hasPublished(state) ? "OPTIMIZE" : state.deltaVersion() < 0 ? "CREATE TABLE" : "WRITE";
        if (!LogWriter.commit(root, attempt.after.deltaVersion(), operation, attempt.actions)) {
            doubtful = null;
            attempt.written.forEach(DeadFiles::tidy);
            throw new SinterException(
                    "40001",
                    "Another program has committed to the table in " + root + ", and that commit was not taken in."
                            + " The database keeps its own changes in its log");
        }
        finish(attempt);
    }

    /** Writes and forces the files of a commit. Null if there is nothing to commit. */
    private @Nullable Attempt prepare(TableState state, long record, PartRewrite.Goal goal, QueryContext context) {
        List<StoredFile> files = new ArrayList<>();
        try {
            DeltaSnapshot before = state.deltaVersion() < 0 ? null : log.at(state.deltaVersion(), context);
            List<StoredPart> parts = new PartRewrite(root, state, files, context)
                    .run(state.parts().since(0), goal);
            if (files.isEmpty() && hasPublished(state)) {
                return null;
            }
            TableState after = state.stored(PartList.EMPTY.plus(parts), state.deltaVersion() + 1);
            DeltaChanges changes = new DeltaChanges(root, after, before, !hasPublished(state));
            List<LogAction> actions = changes.actions();
            actions.addAll(PublishedTable.marks(after.deltaVersion(), record, after.nextId()));
            List<Path> written = new ArrayList<>(changes.vectorFiles);
            files.forEach(file -> written.add(LogPaths.resolve(root, file.file().path())));
            return new Attempt(state, after, record, actions, written);
        } catch (RuntimeException | Error e) {
            NewDataFiles.delete(root, files);
            throw e;
        }
    }

    /** Finds out what became of a commit that failed. */
    private void settle() {
        Attempt attempt = doubtful;
        if (attempt == null) {
            return;
        }
        List<LogAction> found = log.commit(attempt.after.deltaVersion());
        if (found == null || !found.contains(attempt.actions.get(attempt.actions.size() - 1))) {
            doubtful = null;
            attempt.written.forEach(DeadFiles::tidy);
            return;
        }
        try {
            for (Path folder : List.of(
                    log.folder(),
                    root,
                    Objects.requireNonNull(root.toAbsolutePath().getParent()))) {
                LastingFiles.forceFolder(folder);
            }
        } catch (IOException e) {
            throw Disk.failure(root, e);
        }
        finish(attempt);
    }

    /** Puts a commit's files in the place of the parts that they were made from. */
    private void finish(Attempt attempt) {
        TableState after = attempt.after;
        long version = after.deltaVersion();
        store.reform(state -> state.stored(after.parts().plus(state.parts().since(after.nextId())), version));
        published = after;
        position = attempt.position;
        doubtful = null;
        long now = System.currentTimeMillis();
        for (StoredPart part : attempt.before.parts().since(0)) {
            if (part instanceof StoredFile file) {
                dead.add(file.file().path(), null, now, version);
            }
        }
        for (LogAction action : attempt.actions) {
            if (action instanceof RemoveFile removed) {
                dead.add(removed.path(), removed.deletionVector(), now, version);
            }
        }
    }

    /** Deletes dead files, and keeps the log short. The commit stands whatever becomes of this. */
    private void tidy(QueryContext context) {
        try {
            DeltaSnapshot snapshot = log.at(version(), context);
            if (pins == 0) {
                if (CheckpointWriter.isDue(snapshot) && !Disk.exists(log.checkpointFile(snapshot.version()))) {
                    CheckpointWriter.write(snapshot, context);
                    LogCleanup.deleteOlderThan(root, Instant.now().minus(HISTORY));
                }
                dead.delete(due(log.latest(context), DeadFiles.RETENTION));
            }
        } catch (IOException | SinterException leftForLater) {
            // The next checkpoint tries again.
        }
    }

    private List<Path> due(@Nullable DeltaSnapshot latest, Duration retention) {
        Set<Path> needed = dead.neededBy(latest, store.rows.latest());
        if (latest != null && latest.version() > store.rows.latest().deltaVersion()) {
            // Until another program's commit is taken in, the versions before it may be wanted back.
            return List.of();
        }
        return dead.due(needed, System.currentTimeMillis() - retention.toMillis(), store.readers.oldestVersion());
    }

    /** The files that have been dead for some time and that no snapshot reads, which it deletes unless it is only asked. */
    synchronized List<Path> vacuum(Duration retention, boolean dryRun) {
        return store.withContext(context -> {
            List<Path> due = pins > 0 ? List.<Path>of() : due(log.latestOrNull(context), retention);
            try {
                dead.delete(dryRun ? List.of() : due);
            } catch (IOException e) {
                throw Disk.failure(root, e);
            }
            return due;
        });
    }

    /** Leaves nothing on the disk of the rows that were dead, and the columns that were dropped, at the last checkpoint. */
    synchronized void purge() {
        settle();
        store.withContext(context -> {
            commit(published, position, PartRewrite.Goal.PURGED, context);
            DatabaseTable.awaitReaders(() -> store.readers.oldestVersion() < version());
            vacuum(Duration.ZERO, false);
            if (!dead.isEmpty()) {
                throw new SinterException(
                        "55006",
                        "The old files of the table in " + root + " are still being read, so they stay."
                                + " Purge again when the queries and transactions that began earlier have ended");
            }
            CheckpointWriter.write(log.at(version(), context), context);
            LogCleanup.deleteBefore(root, version());
            try {
                for (Path folder : List.of(log.folder(), root.resolve(NewDataFiles.FOLDER), root)) {
                    if (Disk.isFolder(folder)) {
                        LastingFiles.forceFolder(folder);
                    }
                }
            } catch (IOException e) {
                throw Disk.failure(root, e);
            }
            return this;
        });
    }

    /** All files that the last published version needs. None is deleted until {@link #unpin}. */
    synchronized List<Path> pin() {
        List<Path> files = store.withContext(context -> {
            List<Path> all = new ArrayList<>();
            DeltaSnapshot snapshot = log.at(version(), context);
            for (AddFile file : snapshot.files()) {
                DeletionVector vector = file.deletionVector();
                Path vectors = vector == null ? null : vector.file(root);
                all.add(LogPaths.resolve(root, file.path()));
                if (vectors != null && !all.contains(vectors)) {
                    all.add(vectors);
                }
            }
            if (!Disk.exists(log.checkpointFile(snapshot.version()))) {
                CheckpointWriter.write(snapshot, context);
            }
            all.add(log.checkpointFile(snapshot.version()));
            all.add(log.commitFile(snapshot.version()));
            return all;
        });
        pins++;
        return files;
    }

    synchronized void unpin() {
        pins--;
    }
}
