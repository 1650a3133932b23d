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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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
 */
public final class Transaction {
    /** An exclusive attempt loses only to what takes no locks, such as another program. */
    private static final int MAX_ATTEMPTS = 5;

    /** Leaves room for the transactions that take their place before another. */
    private static final long STEP = 1024;

    private static final Object ORDER = new Object();

    /** What the one exclusive attempt holds. Sessions that share no tables may still share files. */
    private static final Resource TURN = new Resource();

    /** A statement's cancellation is what reaches every table that it reads, through views, caches and subqueries. */
    private static final Map<Cancellation, Transaction> RUNNING = new ConcurrentHashMap<>();

    private static volatile long clock;

    private final Cancellation cancellation;
    private final boolean exclusive;
    private final long start = clock;
    private final Map<Version, Resource> reads = new HashMap<>();
    private final List<Version> names = new ArrayList<>();
    private final List<FileInput> files = new ArrayList<>();
    private final Set<Resource> targets = new HashSet<>();
    private final Set<Resource> renamed = new HashSet<>();
    private final Set<Resource> locked = new HashSet<>();
    private final Set<Path> lockedPaths = new HashSet<>();
    private final List<Runnable> changes = new ArrayList<>();
    private final List<Runnable> endings = new ArrayList<>();

    private boolean lost;
    private boolean repeatable = true;
    private boolean wroteFiles;

    private Transaction(Cancellation cancellation, boolean exclusive) {
        this.cancellation = cancellation;
        this.exclusive = exclusive;
    }

    /** Runs a statement, and again if it conflicts with another. Within a statement, it joins that one's transaction. */
    public static <T> T run(Cancellation cancellation, Function<Transaction, T> statement) {
        Transaction outer = of(cancellation);
        if (outer != null) {
            return statement.apply(outer);
        }
        for (int attempt = 1; ; attempt++) {
            Transaction transaction = new Transaction(cancellation, attempt > 1);
            RUNNING.put(cancellation, transaction);
            try {
                transaction.claim(TURN);
                T result = statement.apply(transaction);
                transaction.commit();
                return result;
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

    /** Changes one resource: as part of the statement whose target it is, and otherwise at once. */
    public static void change(Resource target, Cancellation cancellation, Consumer<Transaction> how) {
        Transaction running = of(cancellation);
        if (running != null && running.hasTarget(target)) {
            running.lockTargets();
            how.accept(running);
            return;
        }
        Transaction own = new Transaction(cancellation, false);
        try {
            own.willChange(target);
            own.lockTargets();
            how.accept(own);
            own.commit();
        } finally {
            own.end();
        }
    }

    /** The transaction of the statement that has this cancellation, or null if it only reads. */
    public static @Nullable Transaction of(Cancellation cancellation) {
        return RUNNING.get(cancellation);
    }

    /** Does something brief, between the commits of all transactions. */
    public static void atomically(Runnable step) {
        synchronized (ORDER) {
            step.run();
        }
    }

    /** Ends a resource for good. A transaction that is about to change it conflicts. */
    public static void remove(Resource resource) {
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
        claim(target);
        targets.add(target);
    }

    public synchronized void willRename(Resource target) {
        willChange(target);
        renamed.add(target);
    }

    private synchronized boolean hasTarget(Resource resource) {
        return targets.contains(resource);
    }

    /** Adds a brief step that makes a change visible. The steps run together, if the transaction commits. */
    public synchronized void onCommit(Runnable change) {
        changes.add(change);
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
        takePlace();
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

    /** A file that another write removed in the middle of a scan is a conflict too. */
    private synchronized boolean lostBy(SinterException failure) {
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
        if (targets.isEmpty()) {
            return;
        }
        lockTargets();
        synchronized (ORDER) {
            takePlace();
            changes.forEach(Runnable::run);
        }
    }

    private void takePlace() {
        synchronized (ORDER) {
            long position = wroteFiles ? clock + STEP : position();
            clock = Math.max(clock, position);
            for (Resource read : reads.values()) {
                read.usedAt = Math.max(read.usedAt, position);
            }
            for (Resource target : targets) {
                target.changeAt(position);
            }
            for (Resource target : renamed) {
                target.renamedAt = position;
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
            endings.forEach(Runnable::run);
        } finally {
            locked.forEach(Resource::unlock);
        }
    }
}
