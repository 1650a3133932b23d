package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Forces a write's files and folders to the device beside its workers, so that little is left to wait for at the end. Its
 * threads only wait for the disk, which serves many forces at once far sooner than one after another. A small write
 * starts none of them. Thread-safe.
 */
public final class DiskForces implements AutoCloseable {
    private static final int MOST_THREADS = 8;

    /** Another thread is started when so many steps wait for each that there is. */
    private static final int STEPS_PER_THREAD = 4;

    /** A file that still grows is forced whenever it has got so many more bytes. */
    private static final long EARLY_BYTES = 2 << 20;

    private final Deque<Step> steps = new ArrayDeque<>();
    private final List<Thread> threads = new ArrayList<>();
    private @Nullable Throwable failure;
    private int running;
    private boolean closed;

    /** Something that waits for the disk. */
    public interface Step {
        void run() throws IOException;
    }

    /** Notes that a file has got so many more bytes. */
    public void written(DiskFile file, long count) {
        if (file.isLocal() && file.becomesDue(count, EARLY_BYTES)) {
            add(new Early(file), true);
        }
    }

    /** Has a step taken before {@link #await} returns. */
    public void add(Step step) {
        add(step, false);
    }

    private synchronized void add(Step step, boolean atOnce) {
        steps.addLast(step);
        boolean wanted = (atOnce && threads.isEmpty()) || steps.size() > STEPS_PER_THREAD * (threads.size() + 1);
        if (wanted && !closed && threads.size() < MOST_THREADS) {
            Thread thread = new Forcer();
            thread.start();
            threads.add(thread);
        }
        notifyAll();
    }

    /** Helps with the steps until all have been taken, and throws the failure of any. */
    public void await(Cancellation cancellation) throws IOException {
        for (Step step = take(false); step != null; step = take(false)) {
            run(step);
            cancellation.check();
        }
        cancellation.check();
        synchronized (this) {
            if (failure instanceof IOException io) {
                throw io;
            } else if (failure != null) {
                throw SinterException.from(failure);
            }
        }
    }

    /** The next step. Without one, a thread of this class waits for more, and any other for those that are running. */
    private synchronized @Nullable Step take(boolean own) {
        try {
            while (steps.isEmpty() && !closed && failure == null && (own || running > 0)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
        Step step = closed || failure != null ? null : steps.pollFirst();
        running += step == null ? 0 : 1;
        return step;
    }

    private void run(Step step) {
        Throwable thrown = null;
        try {
            step.run();
        } catch (IOException | RuntimeException | Error e) {
            thrown = e;
        }
        synchronized (this) {
            failure = failure == null ? thrown : failure;
            if (--running == 0 || thrown != null) {
                notifyAll();
            }
        }
    }

    /** Waits for the steps that are under way, and drops the others. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private record Early(DiskFile file) implements Step {
        @Override
        public void run() throws IOException {
            file.forceAhead();
        }
    }

    private final class Forcer extends Thread {
        Forcer() {
            super("sinter-force");
            setDaemon(true);
        }

        @Override
        public void run() {
            for (Step step = take(true); step != null; step = take(true)) {
                DiskForces.this.run(step);
            }
        }
    }
}
