package dev.sinter.transaction;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.transaction.Resource.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a statement that writes. It runs without locks, notes the version of all that it reads, and at its end
 * looks for a position in the serial order at which those versions held and nobody later has used its targets.
 *
 * <pre>
 * serial order  ----+-----------------+------------------+----&gt;
 *                   A starts,         B inserts          A ends
 *                   reads events      into events
 * </pre>
 *
 * If A writes to a table of totals, it takes its place just before B. If it writes to {@code events}, it has no place,
 * and runs again <em>exclusively</em>: it then locks all that it touches, so that writers wait and it cannot lose twice.
 * Exclusive attempts take turns, and the others never wait for a resource while they hold one that others can
 * reach, so there is no deadlock.
 *
 * <p>A statement that writes files takes its place when it moves them, in {@link #commitFiles}. Other processes are not
 * in the order, so it also lists again what it has read of its target.
 *
 * <p>Within an {@link OpenTransaction}, a statement reads and changes that one's tables, and takes no place unless it
 * writes files.
 */
public final class Transaction {
    /** An exclusive attempt loses only to what takes no locks, such as another program. */
    private static final int MAX_ATTEMPTS = 5;

    /** Leaves room for the transactions that take their place before another. */
    private static final long STEP = 1024;

    private static final Object ORDER = Timeline.LOCK;

    /** What the one exclusive attempt holds. Sessions that share no tables may still share files. */
    private static final Resource TURN = new Resource();

    /** A statement's cancellation is what reaches every table that it reads, through views, caches and subqueries. */
    private static final Map<Cancellation, Transaction> RUNNING = new ConcurrentHashMap<>();

    /** The transactions whose steps are running, by their threads. A step reaches the catalog by its ordinary methods. */
    private static final Map<Thread, Transaction> STEPPING = new ConcurrentHashMap<>();

    private static volatile long clock;

    private final Cancellation cancellation;
    private final boolean exclusive;
    private final @Nullable OpenTransaction open;
    private final Workspace workspace = new Workspace();
    private final Map<Object, Object> pinned = new ConcurrentHashMap<>();
    private final long start = clock;
    private final Map<Version, Resource> reads = new HashMap<>();
    private final List<Version> names = new ArrayList<>();
    private final List<FileInput> files = new ArrayList<>();
    private final Set<Resource> targets = new HashSet<>();
    private final Set<Resource> renamed = new HashSet<>();
    private final Set<Resource> locked = new HashSet<>();
    private final Set<Path> lockedPaths = new HashSet<>();
    private final List<Runnable> steps = new ArrayList<>();
    private final List<Runnable> repeated = new ArrayList<>();
    private final List<Runnable> endings = new ArrayList<>();

    private boolean lost;
    private boolean repeatable = true;
    private boolean wroteFiles;
    private boolean exports;
    private boolean published;

    private Transaction(Cancellation cancellation, boolean exclusive, @Nullable OpenTransaction open) {
        this.cancellation = cancellation;
        this.exclusive = exclusive;
        this.open = open;
    }

    /** Runs a statement, and again if it conflicts with another. Within a statement, it joins that one's transaction. */
    public static <T> T run(Cancellation cancellation, Function<Transaction, T> statement) {
        Transaction outer = of(cancellation);
        if (outer != null) {
            return statement.apply(outer);
        }
        OpenTransaction open = OpenTransaction.of(cancellation);
        for (int attempt = 1; ; attempt++) {
            Transaction transaction = new Transaction(cancellation, attempt > 1, open);
            RUNNING.put(cancellation, transaction);
            try {
                return open == null
                        ? transaction.attempt(statement)
                        : open.attempt(cancellation, () -> transaction.attempt(statement));
            } catch (SinterException e) {
                if (transaction.wroteFiles || !transaction.lostBy(e)) {
                    throw e;
                }
                if (!transaction.repeatable || attempt == MAX_ATTEMPTS) {
                    throw conflict(e.sqlState().equals("40001") ? null : e);
                }
            } finally {
                RUNNING.remove(cancellation);
                transaction.end();
            }
        }
    }

    private <T> T attempt(Function<Transaction, T> statement) {
        claim(TURN);
        T result = statement.apply(this);
        commit();
        return result;
    }

    /** Runs a step that edits the catalog: as part of the step that this thread is running, or as a session's own write. */
    public static void step(TransactionSlot session, Runnable step) {
        if (stepping() != null) {
            step.run();
            return;
        }
        Transaction own = new Transaction(new Cancellation(), false, session.current());
        try {
            own.steps.add(step);
            own.commit();
        } finally {
            own.end();
        }
    }

    /** Runs a part of a step now, and again when an open transaction commits, on the catalog as it is by then. */
    public static void nowAndAtCommit(Runnable part) {
        part.run();
        Transaction stepping = stepping();
        if (stepping != null && stepping.open != null) {
            stepping.repeated.add(part);
        }
    }

    /** Commits an open transaction, which hands over its changes once the targets are locked. */
    static void commitOpen(
            Cancellation cancellation,
            Set<Resource> targets,
            boolean[] published,
            BiConsumer<Transaction, Cancellation> replay) {
        Transaction own = new Transaction(cancellation, false, null);
        try {
            own.targets.addAll(targets);
            own.lockTargets();
            replay.accept(own, cancellation);
            own.commit();
        } finally {
            published[0] = own.published;
            // If they were not published, the open transaction abandons the changes.
            own.workspace.clear();
            own.end();
        }
    }

    /** Gives the same value for an equal key throughout an open transaction, or one attempt at a statement that writes. */
    @SuppressWarnings("unchecked") // A key goes with one type of value.
    public static <T> T pinned(Cancellation cancellation, Object key, Supplier<T> load) {
        OpenTransaction open = OpenTransaction.withSnapshot(cancellation);
        Transaction statement = of(cancellation);
        Map<Object, Object> known = open != null ? open.pinned() : statement != null ? statement.pinned : null;
        if (known == null) {
            return load.get();
        }
        if (!known.containsKey(key)) {
            known.putIfAbsent(key, load.get());
        }
        return (T) Objects.requireNonNull(known.get(key));
    }

    /** Refuses, in an open transaction, something that could not be rolled back. */
    public static void refuseIfOpen(Cancellation cancellation, String what) {
        Transaction statement = of(cancellation);
        if (OpenTransaction.of(cancellation) != null && (statement == null || !statement.exports)) {
            throw new SinterException(
                    "25001",
                    what + " cannot be rolled back, so it cannot run in a transaction. Commit first, and run it with"
                            + " auto-commit on");
        }
    }

    /** The transaction of the statement that has this cancellation, or null if it only reads. */
    public static @Nullable Transaction of(Cancellation cancellation) {
        return RUNNING.get(cancellation);
    }

    static @Nullable Transaction stepping() {
        return STEPPING.isEmpty() ? null : STEPPING.get(Thread.currentThread());
    }

    /** Ends a resource for good. A transaction that is about to change it conflicts. */
    static void remove(Resource resource) {
        synchronized (ORDER) {
            clock += STEP;
            resource.changeAt(clock);
            resource.removed = true;
        }
    }

    /** Gives the state of a resource, and notes which version that is. */
    public synchronized <T extends @Nullable Object> T read(Resource resource, Supplier<T> state) {
        claim(resource);
        synchronized (ORDER) {
            reads.put(resource.version, resource);
            // The statement may have found it by its old name.
            lost |= resource.renamedAt > start;
            return state.get();
        }
    }

    synchronized <S, C> @Nullable S read(Versioned<S, C> table) {
        return this.<@Nullable S>read(table.resource(), () -> workspace.stateOf(table, Long.MAX_VALUE));
    }

    /** No monitor is held while the state is built, since workers may help with that. */
    <S, C> void change(Versioned<S, C> table, Function<S, Changed<S, C>> how) {
        willChange(table.resource());
        if (open != null) {
            open.change(table, how);
            return;
        }
        S seen = lockedState(table);
        Changed<S, C> next = how.apply(seen);
        synchronized (this) {
            workspace.add(table, seen, next);
        }
    }

    private synchronized <S, C> S lockedState(Versioned<S, C> table) {
        lockTargets();
        S seen = workspace.stateOf(table, Long.MAX_VALUE);
        if (seen == null || hasReadOlder(table.resource())) {
            throw lose();
        }
        return seen;
    }

    private boolean hasReadOlder(Resource resource) {
        synchronized (ORDER) {
            for (Map.Entry<Version, Resource> read : reads.entrySet()) {
                if (read.getValue().equals(resource) && read.getKey().until != Long.MAX_VALUE) {
                    return true;
                }
            }
            return false;
        }
    }

    synchronized <S, C> S peekInStep(Versioned<S, C> catalog) {
        if (open != null) {
            return Objects.requireNonNull(open.peek(catalog));
        }
        lockLast(catalog.resource());
        return Objects.requireNonNull(workspace.stateOf(catalog, Long.MAX_VALUE));
    }

    synchronized <S, C> void editInStep(Versioned<S, C> catalog, Function<S, Changed<S, C>> how) {
        if (open != null) {
            open.edit(catalog, how);
        } else {
            S seen = peekInStep(catalog);
            workspace.add(catalog, seen, how.apply(seen));
        }
    }

    /** Locks a catalog. Whoever holds one waits for no other resource, so there is no deadlock. */
    synchronized void lockLast(Resource catalog) {
        if (!locked.contains(catalog)) {
            catalog.lock();
            locked.add(catalog);
        }
    }

    synchronized void adopt(Draft<?, ?> replayed) {
        workspace.put(replayed);
    }

    synchronized boolean holds(Resource resource) {
        return locked.contains(resource);
    }

    /** Notes that the statement writes files on purpose, which a rollback is known to leave, as COPY does. */
    public synchronized void export() {
        exports = true;
    }

    /** Lists files while no transaction is moving any, and notes which versions those are. */
    public synchronized <T> T list(Set<Resource> resources, Supplier<T> listing) {
        resources.forEach(this::claim);
        Set<Resource> taken = lockAll(latchesOf(resources));
        try {
            T listed = listing.get();
            resources.forEach(resource -> read(resource, () -> listed));
            return listed;
        } finally {
            taken.forEach(Resource::unlock);
        }
    }

    /** Notes the name by which the statement is about to find its target. */
    public synchronized void readName(Resource name) {
        names.add(read(name, () -> name.version));
    }

    public synchronized void readFiles(FileInput input) {
        files.add(input);
    }

    /** Notes that the statement reads rows that may not be there a second time, so that a conflict fails it. */
    public synchronized void readOnce() {
        repeatable = false;
    }

    public synchronized void willChange(Resource target) {
        if (open != null) {
            open.checkMayWrite();
        }
        claim(target);
        targets.add(target);
    }

    public synchronized void willRename(Resource target) {
        willChange(target);
        renamed.add(target);
    }

    synchronized boolean hasTarget(Resource resource) {
        return targets.contains(resource);
    }

    /** Adds a step that edits the catalog and does nothing else. Nobody sees the edits unless the transaction commits. */
    public synchronized void onCommit(Runnable step) {
        steps.add(step);
    }

    /** Adds a step that runs however the transaction ends, while it still holds its locks. */
    public synchronized void onEnd(Runnable ending) {
        endings.add(ending);
    }

    /** Starts again exclusively, unless it is so already: for a statement that could not take back its first changes. */
    public synchronized void requireExclusive() {
        if (!exclusive) {
            throw lose();
        }
    }

    /** Whether it keeps each lock that it takes until it ends. */
    public boolean isExclusive() {
        return exclusive;
    }

    /** The paths whose locks an exclusive attempt holds, to which those who take one add it. */
    public Set<Path> lockedPaths() {
        return lockedPaths;
    }

    /** Fails if the statement's target has lost its name, or if what it read of that target has changed. */
    public synchronized void checkBeforeWriting(Path target) {
        boolean changed = false;
        synchronized (ORDER) {
            for (Version name : names) {
                changed |= name.until != Long.MAX_VALUE;
            }
        }
        for (FileInput input : files) {
            changed |= input.hasChangedIn(target, cancellation);
        }
        if (changed) {
            throw lose();
        }
    }

    /** Takes this statement's place in the order, just before it moves files. Its targets must be locked. */
    public synchronized void commitFiles(Path target) {
        checkBeforeWriting(target);
        locked.addAll(lockAll(latchesOf(targets)));
        synchronized (ORDER) {
            occupy(takePlace());
        }
    }

    private static Set<Resource> latchesOf(Set<Resource> resources) {
        Set<Resource> latches = new HashSet<>();
        resources.forEach(resource -> latches.add(resource.latch()));
        return latches;
    }

    /** Notes a change to files, after which the statement can be neither taken back nor repeated. */
    public synchronized void wroteFiles() {
        wroteFiles = true;
        files.clear();
        names.clear();
        if (!exclusive) {
            // It may yet wait for a name in the catalog.
            locked.forEach(Resource::unlock);
            targets.removeAll(locked);
            locked.clear();
        }
    }

    /** Gives up this attempt for another write's sake, with the failure that the caller is to throw. */
    public synchronized SinterException lose() {
        lost = true;
        return conflict(null);
    }

    private static SinterException conflict(@Nullable Throwable cause) {
        return new SinterException(
                "40001",
                "Another write changed what this one reads or writes, so nothing was written. Run it again",
                cause);
    }

    /** A file that another write removed in the middle of a scan is a conflict too, and so is a fault in half a commit. */
    private synchronized boolean lostBy(SinterException failure) {
        if (!failure.sqlState().equals("57014") && !Version.overlap(reads.keySet())) {
            return true;
        }
        if (!failure.sqlState().equals("58030")) {
            return lost && failure.sqlState().equals("40001");
        }
        for (FileInput input : files) {
            lost = lost || input.hasChanged(cancellation);
        }
        return lost;
    }

    private synchronized void claim(Resource resource) {
        if (exclusive && !locked.contains(resource)) {
            resource.lock(cancellation);
            locked.add(resource);
        }
    }

    /** Waits until no other transaction can change the targets. */
    public synchronized void lockTargets() {
        locked.addAll(lockAll(targets));
    }

    /** Takes and gives the locks that it lacks. It waits for one only while it holds none of them. */
    private Set<Resource> lockAll(Set<Resource> resources) {
        Set<Resource> wanted = new HashSet<>(resources);
        wanted.removeAll(locked);
        Set<Resource> taken = new HashSet<>();
        for (Resource busy = takeAll(wanted, taken); busy != null; busy = takeAll(wanted, taken)) {
            taken.forEach(Resource::unlock);
            taken.clear();
            busy.lock(cancellation);
            taken.add(busy);
        }
        return taken;
    }

    /** Gives the first lock that another holds, or null if all are taken now. */
    private static @Nullable Resource takeAll(Collection<Resource> wanted, Set<Resource> taken) {
        for (Resource resource : wanted) {
            if (!taken.contains(resource)) {
                if (!resource.tryLock()) {
                    return resource;
                }
                taken.add(resource);
            }
        }
        return null;
    }

    private synchronized void commit() {
        if (open != null) {
            runSteps();
            open.claim(wroteFiles ? Set.of() : targets, renamed, repeated);
            return;
        }
        if (targets.isEmpty() && steps.isEmpty() && workspace.isEmpty()) {
            return;
        }
        lockTargets();
        long position = takePlace();
        try {
            runSteps();
            workspace.commit(() -> {
                occupy(position);
                published = true;
            });
        } finally {
            if (!published) {
                synchronized (ORDER) {
                    targets.forEach(target -> target.version.until = Long.MAX_VALUE);
                }
            }
        }
    }

    private void runSteps() {
        if (steps.isEmpty()) {
            return;
        }
        STEPPING.put(Thread.currentThread(), this);
        try {
            steps.forEach(Runnable::run);
        } finally {
            STEPPING.remove(Thread.currentThread());
        }
    }

    /** Ends the targets' versions. Until {@link #occupy}, whoever reads them gets the old state, and comes before this one. */
    private long takePlace() {
        synchronized (ORDER) {
            long position = wroteFiles ? clock + STEP : position();
            clock = Math.max(clock, position);
            for (Resource read : reads.values()) {
                read.usedAt = Math.max(read.usedAt, position);
            }
            for (Resource target : targets) {
                target.version.until = position;
            }
            return position;
        }
    }

    private void occupy(long position) {
        synchronized (ORDER) {
            for (Resource target : targets) {
                target.changeAt(position);
            }
            for (Resource target : renamed) {
                // Also a statement that began while the log was written may have found the old name.
                clock += STEP;
                target.renamedAt = clock;
            }
        }
    }

    /** The latest position at which all that was read still held. */
    private long position() {
        long latest = clock + STEP;
        long earliest = start;
        for (Version read : reads.keySet()) {
            latest = Math.min(latest, read.until - 1);
            earliest = Math.max(earliest, read.since);
        }
        for (Resource target : targets) {
            earliest = Math.max(earliest, target.usedAt);
            lost |= target.removed;
        }
        if (lost || latest <= earliest) {
            throw lose();
        }
        return latest;
    }

    private synchronized void end() {
        try {
            workspace.abandon();
            endings.forEach(Runnable::run);
        } finally {
            locked.forEach(Resource::unlock);
        }
    }
}
