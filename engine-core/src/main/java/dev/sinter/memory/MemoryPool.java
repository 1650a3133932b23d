package dev.sinter.memory;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The memory of all sessions together: rows that are stored, and what running queries work with. Holders give their
 * bytes back when they end. Those of a holder that was abandoned return once it has been collected. Thread-safe.
 */
public final class MemoryPool {
    private static final MemoryPool PROCESS = forHeap(Runtime.getRuntime().maxMemory());

    /** A query that holds less than this may overdraw, so that it need not wait for larger ones. */
    private static final long SMALL_QUERY_BYTES = 1 << 20;

    private static final long PAUSE_MILLIS = 10;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final long limit;
    private final long storageLimit;
    private final long overdraftLimit;
    private final ReferenceQueue<Object> abandoned = new ReferenceQueue<>();
    private final Set<Account> accounts = new HashSet<>();
    /** Weak, so that a result that was dropped without being closed can still be collected. */
    private final Set<RevocableMemory> revocables = Collections.newSetFromMap(new WeakHashMap<>());

    private final Set<Evictable> caches = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile long stored;
    private volatile long working;
    private volatile int queries;

    /** The part of {@link #working} that is {@link RevocableMemory}. */
    private volatile long allRevocable;

    /** Changes whenever some query gets on, which is a reason for the others to keep waiting. */
    private long progress;

    /** The one large query that may pass the limit, so that queries that wait for each other cannot all be stuck. */
    private @Nullable Account overdrawn;

    public MemoryPool(long limit, long storageLimit, long overdraftLimit) {
        this.limit = limit;
        this.storageLimit = storageLimit;
        this.overdraftLimit = overdraftLimit;
    }

    /** The pool that all sessions share. */
    public static MemoryPool process() {
        return PROCESS;
    }

    /** A pool that leaves the rest of a heap to the application, the collector and whatever is counted too low. */
    public static MemoryPool forHeap(long heapBytes) {
        long limit = heapBytes / 100 * Math.max(1, Math.min(85, Integer.getInteger("sinter.heapPercent", 60)));
        return new MemoryPool(limit, limit / 6 * 5, limit + limit / 8);
    }

    public long limit() {
        return limit;
    }

    /** The part of the limit that stored rows may take. */
    public long storageLimit() {
        return storageLimit;
    }

    /** The bytes of tables, caches and results that are being collected. */
    public synchronized long stored() {
        reclaim();
        return stored;
    }

    /** The bytes that the operators of running queries hold. */
    public synchronized long working() {
        reclaim();
        return working;
    }

    /** An empty account, which is released if its owner is collected. */
    public Account account(Object owner, boolean storage) {
        return new Account(owner, storage);
    }

    public synchronized void addCache(Evictable cache) {
        caches.add(cache);
    }

    public synchronized void removeCache(Evictable cache) {
        caches.remove(cache);
    }

    /** The bytes of the caches, but for one, that have not been read for some time. */
    public long idleBytes(long nanos, Evictable except) {
        long bytes = 0;
        for (Evictable cache : idleCaches(nanos, except)) {
            bytes += cache.bytes();
        }
        return bytes;
    }

    /** Evicts the one of those caches that was read longest ago, and says whether there was any. */
    public boolean evictIdle(long nanos, @Nullable Evictable except) {
        Evictable oldest = null;
        for (Evictable cache : idleCaches(nanos, except)) {
            oldest = oldest == null || cache.lastUse() - oldest.lastUse() < 0 ? cache : oldest;
        }
        if (oldest != null) {
            oldest.evict();
        }
        return oldest != null;
    }

    /** A cache's lock comes before the pool's, so it is evicted from outside. */
    private synchronized List<Evictable> idleCaches(long nanos, @Nullable Evictable except) {
        List<Evictable> idle = new ArrayList<>();
        for (Evictable cache : caches) {
            if (!cache.equals(except) && System.nanoTime() - cache.lastUse() >= nanos) {
                idle.add(cache);
            }
        }
        return idle;
    }

    long roomForQueries() {
        return Math.max(limit - stored, limit - storageLimit);
    }

    long fairShare(Account query) {
        return roomForQueries() / Math.max(1, queries + (query.bytes == 0 ? 1 : 0));
    }

    /** Of the half of the queries' room that is handed out without regard to shares, what nobody holds. */
    long unclaimed() {
        return roomForQueries() / 2 - working;
    }

    boolean isCrowded() {
        return allRevocable > roomForQueries() / 4;
    }

    synchronized void register(RevocableMemory holder) {
        revocables.add(holder);
    }

    synchronized void forget(RevocableMemory holder) {
        revocables.remove(holder);
    }

    /** A holder's lock comes before the pool's, so it is asked from outside. */
    private void revokeIdle(Account waiting) {
        List<RevocableMemory> holders;
        synchronized (this) {
            holders = List.copyOf(revocables);
        }
        boolean anyAtWork = false;
        for (RevocableMemory holder : holders) {
            anyAtWork |= holder.revokeIfIdle(waiting);
        }
        synchronized (this) {
            progress += anyAtWork ? 1 : 0;
        }
    }

    private void reclaim() {
        for (Reference<?> gone = abandoned.poll(); gone != null; gone = abandoned.poll()) {
            ((Account) gone).release();
        }
    }

    /** The bytes of one query or table. */
    public final class Account extends PhantomReference<Object> {
        private final boolean storage;
        private volatile long bytes;
        private long revocable;

        private Account(Object owner, boolean storage) {
            super(owner, abandoned);
            this.storage = storage;
        }

        public long bytes() {
            return bytes;
        }

        /** Gives all bytes back. The account can be used again. */
        public void release() {
            set(0);
        }

        /** Records memory that is allocated already, whether or not it fits. */
        public void set(long total) {
            synchronized (MemoryPool.this) {
                addRevocable(-revocable);
                add(total - bytes);
            }
        }

        boolean take(long more) {
            synchronized (MemoryPool.this) {
                reclaim();
                boolean granted = more <= 0 || fits(more);
                if (granted) {
                    add(more);
                }
                return granted;
            }
        }

        /**
         * As {@link #take}, for buffers that can be dropped. Beside other queries' they leave room for what cannot, and more
         * if this query has none yet, so that those which have begun can end.
         */
        boolean takeRevocable(long more) {
            synchronized (MemoryPool.this) {
                boolean admitted = more <= 0
                        || allRevocable == revocable
                        || revocable + more <= SMALL_QUERY_BYTES
                        || allRevocable + more <= roomForQueries() / 4 * (revocable == 0 ? 2 : 3);
                if (!admitted || !take(more)) {
                    return false;
                }
                addRevocable(more);
                return true;
            }
        }

        /** The bytes that waiting cannot free. */
        long irrevocable() {
            synchronized (MemoryPool.this) {
                return bytes - revocable;
            }
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Every caller holds the pool's lock.
        private void addRevocable(long more) {
            revocable += more;
            allRevocable += more;
        }

        /** Takes bytes only if a quarter of the queries' room stays free. */
        boolean takeSpare(long more) {
            synchronized (MemoryPool.this) {
                reclaim();
                return more <= roomForQueries() / 4 * 3 - working && take(more);
            }
        }

        private boolean fits(long more) {
            if (isHopeless(more) || (!storage && more > roomForQueries() - bytes)) {
                return false;
            }
            if (more <= limit - stored - working) {
                return true;
            }
            if (more > overdraftLimit - stored - working) {
                return false;
            }
            if (storage || bytes + more <= SMALL_QUERY_BYTES) {
                return true;
            }
            if (overdrawn == null) {
                overdrawn = this;
            }
            return equals(overdrawn);
        }

        /** Whether the bytes would not fit even if no other query were running. */
        private boolean isHopeless(long more) {
            return storage ? more > storageLimit - stored : more > roomForQueries() - irrevocable();
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Every caller holds the pool's lock.
        private void add(long more) {
            if (more == 0) {
                return;
            }
            int opened = bytes == 0 ? 1 : bytes + more == 0 ? -1 : 0;
            bytes += more;
            progress++;
            if (storage) {
                stored += more;
            } else {
                working += more;
                queries += opened;
            }
            if (opened > 0) {
                accounts.add(this);
            } else if (opened < 0) {
                accounts.remove(this);
            }
            if (equals(overdrawn) && (bytes == 0 || stored + working <= limit)) {
                overdrawn = null;
            }
            if (more < 0) {
                MemoryPool.this.notifyAll();
            }
        }
    }

    /** One holder's wait for bytes that were refused. */
    final class Wait {
        private final Account account;
        private final long more;
        private final String holder;
        private final Cancellation cancellation;
        private long seen = -1;
        private long since;
        private int pausesSinceCollection = -1;

        Wait(Account account, long more, String holder, Cancellation cancellation) {
            this.account = account;
            this.more = more;
            this.holder = holder;
            this.cancellation = cancellation;
        }

        /** Returns when it is worth asking again, and fails when it no longer is. */
        void pause() {
            cancellation.check();
            if (evictIdle(0, null)) {
                return;
            }
            revokeIdle(account);
            if (isStuck()) {
                if (pausesSinceCollection < 0 && accountsOfOthers()) {
                    // Sessions and results that were dropped without being closed show only after a collection.
                    System.gc();
                    pausesSinceCollection = 0;
                } else if (pausesSinceCollection < 0 || ++pausesSinceCollection > 3) {
                    throw refusal();
                }
            }
            synchronized (MemoryPool.this) {
                try {
                    TimeUnit.MILLISECONDS.timedWait(MemoryPool.this, PAUSE_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        private boolean accountsOfOthers() {
            synchronized (MemoryPool.this) {
                return more <= limit - account.bytes && accounts.size() > (account.bytes == 0 ? 0 : 1);
            }
        }

        private boolean isStuck() {
            synchronized (MemoryPool.this) {
                if (seen != progress) {
                    seen = progress;
                    since = System.nanoTime();
                }
                return account.isHopeless(more) || System.nanoTime() - since > PATIENCE_NANOS;
            }
        }

        private SinterException refusal() {
            synchronized (MemoryPool.this) {
                // This query's failure frees memory, which the others that wait should get the time to see.
                progress++;
                return new SinterException(
                        "53200",
                        "Out of memory: " + holder + " does not fit the memory limit that all sessions share, of "
                                + limit + " bytes. Stored rows hold " + stored + " of at most " + storageLimit
                                + ", and running queries " + working
                                + ". Drop tables, close results, or give the JVM a larger heap");
            }
        }
    }
}
