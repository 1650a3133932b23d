package dev.sinter.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches the calling thread and Sinter's own, for the processor time that one of them spends while none of the others can
 * run. That is the work that more cores would not shorten: planning, a stage of one morsel, a lock that the others wait
 * for, the last task of a stage. A thread that only waits for a core counts as able to run, so few cores are enough.
 */
final class SerialWork {
    private static final long TICK_NANOS = 500_000;

    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final Thread caller = Thread.currentThread();
    private final Thread watcher = new Thread(this::watch, "serial-work");
    private final Map<Thread, Long> used = new HashMap<>();
    private volatile boolean stopped;
    private boolean wasAlone = true;
    private long aloneNanos;
    private long allNanos;

    void start() {
        tick();
        aloneNanos = 0;
        allNanos = 0;
        watcher.setDaemon(true);
        watcher.start();
    }

    void stop() throws InterruptedException {
        stopped = true;
        watcher.join();
        tick();
    }

    /** Of all the threads together. */
    long allNanos() {
        return allNanos;
    }

    double share() {
        return (double) aloneNanos / allNanos;
    }

    private void watch() {
        while (!stopped) {
            LockSupport.parkNanos(TICK_NANOS);
            tick();
        }
    }

    /** The busiest thread's time since the last tick counts half for each end of that span at which one was alone. */
    private void tick() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        int count = Thread.enumerate(threads);
        int runnable = 0;
        long most = 0;
        for (int i = 0; i < count; i++) {
            Thread thread = threads[i];
            long now = works(thread) ? clocks.getThreadCpuTime(thread.getId()) : -1;
            if (now >= 0) {
                long spent = now - used.getOrDefault(thread, 0L);
                used.put(thread, now);
                allNanos += spent;
                most = Math.max(most, spent);
                runnable += thread.getState() == Thread.State.RUNNABLE ? 1 : 0;
            }
        }
        boolean alone = runnable <= 1;
        aloneNanos += (wasAlone ? most / 2 : 0) + (alone ? most / 2 : 0);
        wasAlone = alone;
    }

    /** The threads that wait for the disk look runnable, and would hide a lone worker. */
    private boolean works(Thread thread) {
        String name = thread.getName();
        return thread.equals(caller) || (name.startsWith("sinter-") && !name.equals("sinter-force"));
    }
}
