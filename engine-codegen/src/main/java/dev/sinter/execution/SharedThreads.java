package dev.sinter.execution;

import dev.sinter.context.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The worker threads of all sessions. Work that finds none free is dropped, since the thread of its query does
 * whatever no worker takes. They end when idle, and with the last session.
 */
final class SharedThreads {
    private static final int MAX_THREADS = Math.max(8, 2 * Runtime.getRuntime().availableProcessors());
    private static final int IDLE_SECONDS = 10;
    private static final long JOIN_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static @Nullable SharedThreads open;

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
        executor.execute(() -> {
            Thread.currentThread().setContextClassLoader(loader);
            try {
                work.run();
            } finally {
                Thread.currentThread().setContextClassLoader(null);
            }
        });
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
