package dev.sinter.memory;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Counts the bytes that one query's operators hold, against its own limit and against the {@link MemoryPool} of the
 * process. Thread-safe.
 */
public final class MemoryBudget implements AutoCloseable {
    private final MemoryPool pool;
    private final long limit;
    private final int threads;
    private final Cancellation cancellation;
    private final MemoryPool.Account working;
    private final MemoryPool.Account kept;

    /** The query's whole budget, of which this may be one operator's {@link #part()}. Its lock guards them all. */
    private final MemoryBudget whole;

    private final Admission admission = new Admission();

    private final List<Runnable> endings = new ArrayList<>();
    private long holding;
    private long peak;
    private long spilled;
    private volatile long spillThreshold = Long.MAX_VALUE;

    /** Each {@link #close()} starts a new one, in which the reservations of earlier ones are empty. */
    private int generation;

    /** A budget for one thread, with a pool of its own. */
    public MemoryBudget(long limit) {
        this(new MemoryPool(limit, limit, limit), limit, 1, new Cancellation());
    }

    public MemoryBudget(MemoryPool pool, long limit, int threads, Cancellation cancellation) {
        this.pool = pool;
        this.limit = limit;
        this.threads = threads;
        this.cancellation = cancellation;
        this.working = pool.account(this, false);
        this.kept = pool.account(this, true);
        this.whole = this;
    }

    private MemoryBudget(MemoryBudget whole) {
        this.pool = whole.pool;
        this.limit = whole.limit;
        this.threads = whole.threads;
        this.cancellation = whole.cancellation;
        this.working = whole.working;
        this.kept = whole.kept;
        this.whole = whole;
    }

    /** The budget of a statement that starts now, within the memory of the process. */
    public static MemoryBudget of(Settings settings, Cancellation cancellation) {
        return new MemoryBudget(MemoryPool.process(), settings.memoryLimit(), settings.threads(), cancellation);
    }

    /** A new, empty share of this budget for one structure, named as the error should name it. */
    public Reservation reservation(String holder) {
        return new Reservation(holder, working, false);
    }

    /**
     * A share for buffers that their holder can fill again.
     *
     * @param drop lets go of them, and gives the bytes to which the holder's last output still refers
     */
    public RevocableMemory revocable(String holder, LongSupplier drop) {
        RevocableMemory memory = new RevocableMemory(this, new Reservation(holder, working, true), working, drop);
        pool.register(memory);
        return memory;
    }

    /** A share for rows that will outlive the query, such as a table's. The limit bounds these apart. */
    public Reservation storage(String holder) {
        return new Reservation(holder, kept, false);
    }

    /** The same budget, but with a {@link #peak()} and a {@link #spilled()} of its own. */
    public MemoryBudget part() {
        return new MemoryBudget(whole);
    }

    /** The most bytes that have been reserved through this at one time. */
    public long peak() {
        synchronized (whole) {
            return peak;
        }
    }

    /** The bytes that have gone to disk because this refused them. */
    public long spilled() {
        synchronized (whole) {
            return spilled;
        }
    }

    public void addSpilled(long bytes) {
        synchronized (whole) {
            spilled += bytes;
        }
    }

    public MemoryPool pool() {
        return pool;
    }

    /** The most that this query's operators could hold, beside the tables that are stored now. */
    public long limit() {
        return Math.min(limit, pool.roomForQueries());
    }

    /** Shared by all workers of the query. */
    public Admission admission() {
        return whole.admission;
    }

    public long used() {
        return working.bytes() + kept.bytes();
    }

    /** What a buffer that may have any size should take its part of, so that other queries get theirs. */
    public long available() {
        return Math.max(pool.fairShare(working), pool.unclaimed());
    }

    /** About how many bytes one worker's operator may count on before it has to spill. */
    public long share() {
        return Math.max(1, Math.min(whole.spillThreshold, room() / 4 / threads));
    }

    /** Makes {@link Reservation#tryGrow} refuse each holder more than this, so that little data takes the spill paths. */
    public void spillAbove(long bytes) {
        whole.spillThreshold = bytes;
    }

    /** Adds something to do when the query ends, such as deleting its files. */
    public void onClose(Runnable ending) {
        synchronized (whole) {
            whole.endings.add(ending);
        }
    }

    /** Empties every reservation, and runs what was given to {@link #onClose}. */
    @Override
    public void close() {
        List<Runnable> due;
        synchronized (whole) {
            whole.generation++;
            whole.holding = 0;
            working.release();
            kept.release();
            due = List.copyOf(whole.endings);
            whole.endings.clear();
        }
        for (Runnable ending : due) {
            ending.run();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void count(long change) {
        holding += change;
        peak = Math.max(peak, holding);
        if (whole != this) {
            whole.count(change);
        }
    }

    private long room() {
        return Math.min(limit, pool.fairShare(working));
    }

    /** The bytes that one structure holds. One thread at a time uses it. */
    public final class Reservation {
        private final String holder;
        private final MemoryPool.Account account;
        private final boolean revocable;
        private long held;
        private int heldIn;

        private Reservation(String holder, MemoryPool.Account account, boolean revocable) {
            this.revocable = revocable;
            this.holder = holder;
            this.account = account;
        }

        public long held() {
            synchronized (whole) {
                if (heldIn != whole.generation) {
                    heldIn = whole.generation;
                    held = 0;
                }
                return held;
            }
        }

        /** Reserves more bytes, or fails with SQLSTATE 53200. It may wait for other queries to give some back. */
        public void grow(long bytes) {
            MemoryPool.Wait wait = null;
            while (!take(bytes)) {
                if (wait == null) {
                    wait = pool.new Wait(account, bytes, holder, cancellation);
                }
                wait.pause();
            }
        }

        /**
         * Reserves more bytes for a holder that can spill instead, and says whether it did. It refuses while there is
         * still room for the holders that cannot, and refuses large holders before small ones.
         */
        public boolean tryGrow(long bytes) {
            if (bytes <= 0) {
                return take(bytes);
            }
            synchronized (whole) {
                long wanted = held() + bytes;
                int tenths = wanted <= share() ? 7 : 5;
                if (wanted > whole.spillThreshold
                        || account.bytes() + bytes > room() / 10 * tenths
                        || !account.takeSpare(bytes)) {
                    return false;
                }
                held = wanted;
                count(bytes);
                return true;
            }
        }

        /** Grows or shrinks to this many bytes. */
        public void resize(long bytes) {
            long change = bytes - held();
            if (change != 0) {
                grow(change);
            }
        }

        /** As {@link #resize}, by the rules of {@link #tryGrow}. If it refuses, nothing changes. */
        public boolean tryResize(long bytes) {
            long change = bytes - held();
            return change == 0 || tryGrow(change);
        }

        public void release() {
            resize(0);
        }

        private boolean take(long bytes) {
            synchronized (whole) {
                if (bytes > 0 && bytes > limit - account.bytes() && bytes > limit - account.irrevocable()) {
                    throw new SinterException(
                            "53200",
                            "Out of memory: " + holder + " does not fit the memory_limit of " + limit + " bytes");
                }
                return growAtOnce(bytes);
            }
        }

        /** Neither waits nor fails. */
        boolean growAtOnce(long bytes) {
            synchronized (whole) {
                long change = Math.max(bytes, -held());
                if ((change > 0 && change > limit - account.bytes())
                        || !(revocable ? account.takeRevocable(change) : account.take(change))) {
                    return false;
                }
                held += change;
                count(change);
                return true;
            }
        }
    }
}
