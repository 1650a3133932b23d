package dev.sinter.execution;

import dev.sinter.context.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The worker threads of all sessions. Work that finds none free is dropped, since the thread of its query does
 * whatever no worker takes. They end when idle, and with the last session.
 */
final class SharedThreads {
    private static final int MAX_THREADS = Math.max(8, 2 * Runtime.getRuntime().availableProcessors());
    private static final int IDLE_SECONDS = 10;
    private static final long JOIN_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long LINGER_NANOS = 700_000;
    private static final Runnable AWAITED = () -> {};
    private static @Nullable SharedThreads open;

    /** {@link #AWAITED} while a worker lingers, and then the task that it is given. */
    private final AtomicReference<@Nullable Runnable> handover = new AtomicReference<>();

    private final List<Thread> threads = new ArrayList<>();
    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            0,
            MAX_THREADS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            this::newThread,
            new ThreadPoolExecutor.DiscardPolicy());
    private int holders;
    private int started;

    private SharedThreads() {}

    static synchronized SharedThreads acquire() {
        if (open == null) {
            open = new SharedThreads();
        }
        open.holders++;
        return open;
    }

    /** The work sees its caller's context class loader, which an idle worker must not keep alive. */
    void execute(Runnable work) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Runnable task = () -> {
            Thread.currentThread().setContextClassLoader(loader);
            try {
                work.run();
            } finally {
                Thread.currentThread().setContextClassLoader(null);
            }
        };
        if (!handover.compareAndSet(AWAITED, task)) {
            executor.execute(new Shift(task));
        }
    }

    /** A worker's tasks until it goes to sleep. It lets go of each, since a task holds its query's data. */
    private final class Shift implements Runnable {
        private @Nullable Runnable next;

        Shift(Runnable first) {
            next = first;
        }

        @Override
        public void run() {
            while (next != null) {
                next.run();
                next = null;
                next = linger();
            }
        }
    }

    /** A query's next parallel part often follows at once, and waking a thread takes longer, so one worker stays awake for it. */
    @SuppressWarnings("ThreadPriorityCheck") // It gives way to any thread that has work, and nothing depends on that.
    private @Nullable Runnable linger() {
        if (!handover.compareAndSet(null, AWAITED)) {
            return null;
        }
        long start = System.nanoTime();
        while (AWAITED.equals(handover.get()) && System.nanoTime() - start < LINGER_NANOS) {
            Thread.yield();
        }
        Runnable handed = handover.getAndSet(null);
        return AWAITED.equals(handed) ? null : handed;
    }

    /** Takes back what {@link #acquire} gave, once. */
    void release() {
        synchronized (SharedThreads.class) {
            if (--holders > 0) {
                return;
            }
            open = null;
        }
        executor.shutdown();
        long deadline = System.nanoTime() + JOIN_NANOS;
        try {
            for (Thread thread : threads()) {
                if (!thread.equals(Thread.currentThread())) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized List<Thread> threads() {
        return List.copyOf(threads);
    }

    private synchronized Thread newThread(Runnable work) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new DeepStack(work, "sinter-worker-" + ++started);
        threads.add(thread);
        return thread;
    }
}
