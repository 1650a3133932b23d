package dev.sinter.transaction;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A transaction of several statements. It reads all tables and the catalog at one moment, keeps its changes to itself,
 * and holds no lock until it commits. Then it locks what it has changed, replays the changes on what is there by now, and
 * publishes them as one {@link Transaction}. Thread-safe: its writing statements take turns.
 */
public final class OpenTransaction {
    private final Isolation isolation;
    private final boolean readOnly;
    private final Resource turn = new Resource();
    private final Workspace workspace = new Workspace();
    private final Set<Resource> reads = new HashSet<>();
    private final List<Savepoint> savepoints = new ArrayList<>();
    private final Map<Object, Object> pinned = new ConcurrentHashMap<>();
    private Claims claims = new Claims();
    private long moment;
    private Cleaner.@Nullable Cleanable snapshot;

    /** The thread whose statement has the turn. */
    private volatile @Nullable Thread writer;

    private volatile boolean ended;

    /** A state of the transaction to which it can return. */
    public static final class Savepoint {
        private final @Nullable String name;
        private final Workspace workspace;
        private final Claims claims;

        private Savepoint(@Nullable String name, Workspace workspace, Claims claims) {
            this.name = name;
            this.workspace = workspace;
            this.claims = claims;
        }
    }

    /** What the statements so far leave for the commit to do, besides publishing their changes. */
    private record Claims(Set<Resource> targets, Set<Resource> renamed, Set<Resource> redefined, List<Runnable> steps) {
        Claims() {
            this(Set.of(), Set.of(), Set.of(), List.of());
        }
    }

    /** Ends the snapshot of a transaction that is garbage. Its thread starts with the first transaction. */
    private static final class Garbage {
        static final Cleaner CLEANER = Cleaner.create();
    }

    OpenTransaction(Isolation isolation, boolean readOnly) {
        this.isolation = isolation;
        this.readOnly = readOnly;
    }

    /** The transaction in which the statement with this cancellation runs, or null. */
    static @Nullable OpenTransaction of(Cancellation cancellation) {
        return cancellation.view() instanceof OpenTransaction open ? open : null;
    }

    /** As {@link #of}, unless the statement is to read what is committed by now. */
    static @Nullable OpenTransaction withSnapshot(Cancellation cancellation) {
        OpenTransaction open = of(cancellation);
        return open != null && open.hasSnapshot() ? open : null;
    }

    /** Whether a rollback would lose anything. */
    public synchronized boolean hasWork() {
        return writer != null || !workspace.isEmpty() || !savepoints.isEmpty();
    }

    /** Takes the snapshot for the first statement. */
    synchronized void beginStatement() {
        if (hasSnapshot()) {
            moment();
        }
    }

    synchronized boolean hasSnapshot() {
        return !ended && (isolation != Isolation.READ_COMMITTED || snapshot != null);
    }

    private long moment() {
        if (ended) {
            return Long.MAX_VALUE;
        }
        if (snapshot == null) {
            long present = Timeline.enter();
            moment = present;
            snapshot = Garbage.CLEANER.register(this, () -> Timeline.leave(present));
        }
        return moment;
    }

    synchronized boolean isBefore(long other) {
        return moment < other;
    }

    private void endSnapshot() {
        if (snapshot != null) {
            snapshot.clean();
            snapshot = null;
            pinned.clear();
        }
    }

    synchronized <S, C> @Nullable S read(Versioned<S, C> table) {
        if (isolation == Isolation.SERIALIZABLE && table.resource().named) {
            reads.add(table.resource());
        }
        return peek(table);
    }

    synchronized <S, C> @Nullable S peek(Versioned<S, C> table) {
        return workspace.stateOf(table, moment());
    }

    Map<Object, Object> pinned() {
        return pinned;
    }

    // Statements

    /** Runs one attempt at a writing statement. If that fails, the transaction is as it was. */
    <T> T attempt(Cancellation cancellation, Supplier<T> statement) {
        takeTurn(cancellation);
        try {
            Savepoint before = beginWriting();
            boolean done = false;
            try {
                T result = statement.get();
                done = true;
                return result;
            } finally {
                endWriting(before, done);
            }
        } finally {
            turn.unlock();
        }
    }

    /** A function of the application's that writes would otherwise wait for the statement that called it. */
    private void takeTurn(Cancellation cancellation) {
        if (DeepStack.caller().equals(writer)) {
            checkIdle();
        }
        turn.lock(cancellation);
    }

    private synchronized Savepoint beginWriting() {
        checkOpen();
        moment();
        writer = DeepStack.caller();
        return new Savepoint(null, workspace.copy(), claims);
    }

    private synchronized void endWriting(Savepoint before, boolean done) {
        writer = null;
        if (!done && !ended) {
            restore(before);
        }
        before.workspace.clear();
        if (isolation == Isolation.READ_COMMITTED && workspace.isEmpty()) {
            endSnapshot();
        }
    }

    void checkMayWrite() {
        if (readOnly) {
            throw new SinterException("25006", "The transaction is read-only");
        }
    }

    /** For the statement whose turn it is. Readers go on while the state is built. */
    <S, C> void change(Versioned<S, C> table, Function<S, Changed<S, C>> how) {
        S seen = peek(table);
        checkOpen();
        if (seen == null) {
            throw new SinterException("40001", "The table was dropped or replaced, so nothing was written");
        }
        Changed<S, C> next = how.apply(seen);
        synchronized (this) {
            if (ended) {
                next.changes().forEach(table.participant()::abandon);
            }
            checkOpen();
            workspace.add(table, seen, next);
        }
    }

    /** As {@link #change}, for a brief edit of the catalog, which needs no turn. */
    synchronized <S, C> void edit(Versioned<S, C> catalog, Function<S, Changed<S, C>> how) {
        change(catalog, how);
    }

    /** Notes what a statement has changed. One that changes a name, as ALTER does, relies on all rows of its tables. */
    synchronized void claim(Set<Resource> targets, Set<Resource> renamed, List<Runnable> steps) {
        checkOpen();
        Set<Resource> tables = new HashSet<>(targets);
        boolean changesName = tables.removeIf(target -> target.key != null);
        List<Runnable> allSteps = claims.steps;
        if (!steps.isEmpty()) {
            allSteps = new ArrayList<>(allSteps);
            allSteps.addAll(steps);
        }
        claims = new Claims(
                union(claims.targets, targets),
                union(claims.renamed, renamed),
                changesName ? union(claims.redefined, tables) : claims.redefined,
                allSteps);
    }

    /** A savepoint may refer to the first set, so that stays as it is. */
    private static Set<Resource> union(Set<Resource> known, Set<Resource> more) {
        if (known.containsAll(more)) {
            return known;
        }
        Set<Resource> all = new HashSet<>(known);
        all.addAll(more);
        return all;
    }

    // Savepoints

    /** A name that is taken hides the earlier savepoint, until this one is released. */
    public synchronized Savepoint savepoint(@Nullable String name) {
        checkIdle();
        Savepoint savepoint = new Savepoint(name, workspace.copy(), claims);
        savepoints.add(savepoint);
        return savepoint;
    }

    /** The last savepoint of this name, in any case. */
    public synchronized Savepoint find(String name) {
        for (int i = savepoints.size() - 1; i >= 0; i--) {
            if (name.equalsIgnoreCase(savepoints.get(i).name)) {
                return savepoints.get(i);
            }
        }
        throw new SinterException("3B001", "The transaction has no savepoint `" + name + "`");
    }

    /** False once the savepoint is released or rolled back, or the transaction has ended. */
    public synchronized boolean has(Savepoint savepoint) {
        return savepoints.contains(savepoint);
    }

    /** Undoes all since a savepoint, which stays. Later ones go. */
    public synchronized void rollBackTo(Savepoint savepoint) {
        dropSavepointsFrom(indexOf(savepoint) + 1);
        restore(savepoint);
    }

    /** Forgets a savepoint and all later ones, and keeps the changes. */
    public synchronized void release(Savepoint savepoint) {
        dropSavepointsFrom(indexOf(savepoint));
    }

    private int indexOf(Savepoint savepoint) {
        checkIdle();
        int index = savepoints.lastIndexOf(savepoint);
        if (index < 0) {
            throw new SinterException(
                    "3B001", "The savepoint was released or rolled back, or is another transaction's");
        }
        return index;
    }

    private void dropSavepointsFrom(int index) {
        while (savepoints.size() > index) {
            savepoints.remove(savepoints.size() - 1).workspace.clear();
        }
    }

    private void restore(Savepoint savepoint) {
        workspace.restore(savepoint.workspace);
        claims = savepoint.claims;
    }

    private void checkIdle() {
        checkOpen();
        if (writer != null) {
            throw new SinterException("25000", "A statement of the transaction is still running");
        }
    }

    private void checkOpen() {
        if (ended) {
            throw new SinterException("25000", "The transaction ended while the statement ran");
        }
    }

    // The end

    /** Publishes all changes or none, after the statement that is running. Either way the transaction ends. */
    void commit(Cancellation cancellation) {
        try {
            takeTurn(cancellation);
        } catch (SinterException e) {
            rollBack();
            throw e;
        }
        try {
            if (stop()) {
                publish(cancellation);
            } else {
                checkOpen();
            }
        } finally {
            turn.unlock();
        }
    }

    /** Ends the transaction, and says whether the caller was the first to, and so has its state to itself. */
    private synchronized boolean stop() {
        boolean first = !ended;
        ended = true;
        dropSavepointsFrom(0);
        return first;
    }

    private void publish(Cancellation cancellation) {
        boolean[] published = {false};
        cancellation.setView(this);
        try {
            if (!workspace.isEmpty()) {
                Transaction.commitOpen(cancellation, changed(), published, this::replayIn);
            }
        } catch (SinterException e) {
            if (!e.sqlState().equals("40001")) {
                throw e;
            }
            throw new SinterException(
                    "40001",
                    "The transaction conflicts with one that committed first, and is rolled back. Run it again. "
                            + e.reason(),
                    e);
        } finally {
            cancellation.setView(null);
            finish(published[0]);
        }
    }

    /** The targets without the tables in which its statements found nothing to change. */
    private Set<Resource> changed() {
        Set<Resource> changed = new HashSet<>(claims.redefined);
        workspace.drafts().forEach(draft -> changed.add(draft.table().resource()));
        changed.retainAll(claims.targets);
        for (Resource target : claims.targets) {
            if (target.key != null) {
                changed.add(target);
            }
        }
        return changed;
    }

    /** The targets are locked. */
    private void replayIn(Transaction commit, Cancellation cancellation) {
        for (Resource table : reads) {
            if (commit.read(table, () -> table.changedAt) > moment) {
                throw new SinterException("40001", "A table that it has read has changed");
            }
        }
        for (Resource table : claims.redefined) {
            if (table.changedAt > moment) {
                throw new SinterException("40001", "A table that it alters, replaces or drops has changed");
            }
        }
        List<Draft<?, ?>> catalogs = new ArrayList<>();
        for (Draft<?, ?> draft : workspace.drafts()) {
            Resource table = draft.table().resource();
            if (!claims.targets.contains(table)) {
                catalogs.add(draft);
            } else if (table.removed || table.redefinedAt > moment) {
                throw new SinterException("40001", "A table that it writes was altered, replaced or dropped");
            } else if (table.changedAt > moment && draft.needsSameRows()) {
                throw new SinterException("40001", "A table whose rows it replaces has changed");
            } else {
                commit.adopt(draft.replayed(cancellation));
            }
        }
        for (Draft<?, ?> draft : catalogs) {
            commit.lockLast(draft.table().resource());
            commit.adopt(draft.replayed(cancellation));
        }
        claims.renamed.forEach(commit::willRename);
        claims.steps.forEach(commit::onCommit);
    }

    /** Gives up all changes. It waits for nothing, and a statement that is running fails. */
    void rollBack() {
        if (stop()) {
            finish(false);
        }
    }

    private synchronized void finish(boolean published) {
        try {
            if (published) {
                workspace.clear();
            } else {
                workspace.abandon();
            }
        } finally {
            claims = new Claims();
            reads.clear();
            endSnapshot();
        }
    }
}
