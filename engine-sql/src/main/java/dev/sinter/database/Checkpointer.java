package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.database.log.WriteAheadLog;
import dev.sinter.database.table.DatabaseTable;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves commits from the log into the tables' folders, one checkpoint at a time. A crash may come between any two steps:
 *
 * <ol>
 *   <li>The log begins a new file, and the state at that position is captured.
 *   <li>Each table publishes a Delta commit that notes the position, so that recovery skips what it already has.
 *   <li>The catalog's file is replaced, and from then on recovery starts at the new file.
 *   <li>The older files of the log, and the folders of dropped tables, are deleted.
 * </ol>
 */
final class Checkpointer {
    /** What the log holds is on the heap too, until a checkpoint. */
    private static final long LOG_LIMIT =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    /** How long a commit waits for a checkpoint that has fallen behind. It holds locks, so it must not wait for good. */
    private static final long BRAKE_MILLIS = 1000;

    private final FolderLayout layout;
    private final WriteAheadLog log;
    private final Committer committer;
    private final TableFolders folders;
    private final ReentrantLock turn = new ReentrantLock();
    private long published;
    private @Nullable Thread background;
    private boolean stopping;

    /** Once it is set, another process may have the folder. */
    private boolean stopped;

    /** After a failure, the log must grow by its limit again before the next try. */
    private volatile long dueAt = LOG_LIMIT;

    Checkpointer(FolderLayout layout, WriteAheadLog log, Committer committer, TableFolders folders, long published) {
        this.layout = layout;
        this.log = log;
        this.committer = committer;
        this.folders = folders;
        this.published = published;
    }

    /** Makes a checkpoint, and then does some work before the next can begin. Its tables' folders stay until then. */
    void run(Cancellation cancellation, Consumer<Committer.Cut> then) {
        cancellation.acquire(turn);
        try {
            then.accept(checkpoint());
            deleteDropped();
        } catch (IOException e) {
            throw Disk.failure(layout.root(), e);
        } finally {
            turn.unlock();
        }
    }

    private Committer.Cut checkpoint() throws IOException {
        if (stopped) {
            throw new SinterException("08003", "The database is closed");
        }
        // This comes first, since it may be what makes room on a full disk.
        deleteDropped();
        List<SinterException> failures = new ArrayList<>();
        committer.tables().values().forEach(table -> attempt(table::takeIn, failures));
        Committer.Cut cut = committer.cut();
        cut.tables().values().forEach(table -> attempt(() -> table.publish(cut.position()), failures));
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        if (cut.position() > published) {
            layout.writeCatalog(cut.catalog());
            published = cut.position();
        }
        log.deleteThrough(published);
        return cut;
    }

    /** After a checkpoint, removes from the disk all that had been deleted or dropped by then. */
    void purge(Committer.Cut cut, Cancellation cancellation) {
        Set<Path> doomed = new HashSet<>(committer.dropped().keySet());
        for (DatabaseTable table : cut.tables().keySet()) {
            cancellation.check();
            try {
                table.purge();
            } catch (SinterException e) {
                Path folder = table.host().folder();
                if (!committer.dropped().containsKey(folder)) {
                    throw e;
                }
                doomed.add(folder);
            }
        }
        for (Path folder : doomed) {
            BooleanSupplier isRead = Objects.requireNonNull(committer.dropped().get(folder));
            if (!DatabaseTable.awaitReaders(isRead)) {
                throw new SinterException(
                        "55006",
                        "The dropped table in " + folder + " is still being read, so its files stay."
                                + " Purge again when that query or transaction has ended");
            }
        }
    }

    /** One table's trouble keeps the log, but does not hold back the other tables. */
    private static void attempt(Runnable step, List<SinterException> failures) {
        try {
            step.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            failures.add(SinterException.from(e));
        }
    }

    private void deleteDropped() throws IOException {
        for (Map.Entry<Path, BooleanSupplier> inUse : new HashMap<>(committer.dropped()).entrySet()) {
            if (!inUse.getValue().getAsBoolean()) {
                folders.delete(inUse.getKey());
                committer.dropped().remove(inUse.getKey());
            }
        }
    }

    /** Frees the disk at once if nothing reads the dropped tables. Otherwise a later checkpoint does. */
    void afterDrop() {
        if (turn.tryLock()) {
            try {
                deleteDropped();
            } catch (IOException | RuntimeException e) {
                warn("A dropped table's folder could not be deleted yet", e);
            } finally {
                turn.unlock();
            }
        }
    }

    /** Starts a checkpoint on a thread of its own if the log is long, and slows writers that outrun one. */
    void afterCommit() {
        if (committer.backlog() < dueAt) {
            return;
        }
        Thread running = startUnlessRunning();
        if (running != null && !running.equals(Thread.currentThread()) && log.bytes() > 2 * dueAt) {
            try {
                running.join(BRAKE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized @Nullable Thread startUnlessRunning() {
        if (!stopping && (background == null || !background.isAlive())) {
            background = new Thread(this::runUnasked, "sinter-checkpoint");
            background.setDaemon(true);
            background.start();
        }
        return background;
    }

    private void runUnasked() {
        turn.lock();
        try {
            if (!stopped && log.position() > published) {
                checkpoint();
                deleteDropped();
            }
            dueAt = LOG_LIMIT;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            dueAt = committer.backlog() + LOG_LIMIT;
            warn("A checkpoint failed, so the commits stay in the log", e);
        } finally {
            turn.unlock();
        }
    }

    /** Makes the last checkpoint. If that fails nothing is lost, so closing goes on. */
    void stop() {
        synchronized (this) {
            stopping = true;
        }
        turn.lock();
        try {
            runUnasked();
        } finally {
            stopped = true;
            turn.unlock();
        }
    }

    void warn(String what, Throwable cause) {
        System.getLogger("dev.sinter.database")
                .log(System.Logger.Level.WARNING, what + " in " + layout.root() + ": " + cause.getMessage());
    }
}
