package dev.sinter.session;

import dev.sinter.metrics.QueryListener;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls a session's listeners in order, away from its queries. The thread lives only while there is work for it. */
final class ListenerThread {
    /** How many calls may wait for a slow listener before new queries go unreported, which bounds the memory held. */
    static final int MAX_WAITING_CALLS = 10_000;

    private static final int TICK_MILLIS = 100;
    private static final int IDLE_MILLIS = 1_000;

    private final ScheduledThreadPoolExecutor executor =
            new ScheduledThreadPoolExecutor(1, this::newThread, new ThreadPoolExecutor.DiscardPolicy());
    private volatile @Nullable Thread worker;
    private boolean warned;
    private boolean closed;
    private int admitted;

    ListenerThread() {
        executor.setKeepAliveTime(IDLE_MILLIS, TimeUnit.MILLISECONDS);
        executor.allowCoreThreadTimeOut(true);
        executor.setRemoveOnCancelPolicy(true);
    }

    boolean isCurrent() {
        return Thread.currentThread().equals(worker);
    }

    /** Whether the calls for one more query may be queued. If so, {@link #dismiss} must follow the last. */
    synchronized boolean admit() {
        if (closed) {
            return false;
        }
        if (executor.getQueue().size() < MAX_WAITING_CALLS) {
            admitted++;
            return true;
        }
        if (!warned) {
            warned = true;
            log().log(System.Logger.Level.WARNING, "A query listener is too far behind, so it misses some queries");
        }
        return false;
    }

    synchronized void dismiss() {
        if (--admitted == 0 && closed) {
            executor.shutdown();
        }
    }

    /** Queues a call of each listener. */
    void post(List<QueryListener> listeners, Consumer<QueryListener> call) {
        executor.execute(() -> deliver(listeners, call));
    }

    /** Runs a task now and then until it is cancelled. Turns that a slow listener delays do not pile up. */
    Future<?> repeat(Runnable tick) {
        return executor.scheduleWithFixedDelay(tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Calls each listener on this thread. */
    static void deliver(List<QueryListener> listeners, Consumer<QueryListener> call) {
        for (QueryListener listener : listeners) {
            try {
                call.accept(listener);
            } catch (Throwable e) {
                log().log(System.Logger.Level.WARNING, "A query listener failed", e);
            }
        }
    }

    /** Waits for the calls that are queued. A listener cannot wait for itself. */
    boolean await(Duration timeout) {
        if (isCurrent()) {
            return false;
        }
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        CountDownLatch reached = new CountDownLatch(1);
        Runnable marker = reached::countDown;
        Future<?> queued = executor.submit(marker);
        try {
            return isClosed()
                    ? executor.awaitTermination(nanos, TimeUnit.NANOSECONDS)
                    : reached.await(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            queued.cancel(false);
        }
    }

    /** Waits for the last calls of the queries that have started. They are made even if the wait ends first. */
    void close(Duration wait) {
        synchronized (this) {
            closed = true;
            if (admitted == 0) {
                executor.shutdown();
            }
        }
        await(wait);
    }

    synchronized boolean isClosed() {
        return closed;
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(
                null,
                () -> {
                    worker = Thread.currentThread();
                    work.run();
                },
                "sinter-listeners",
                0,
                false);
        thread.setDaemon(true);
        return thread;
    }

    private static System.Logger log() {
        return System.getLogger("dev.sinter.listener");
    }
}
