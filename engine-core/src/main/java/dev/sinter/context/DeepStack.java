package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread with room for recursion over any tree within the {@link TreeLimits}. The application's threads may have small
 * stacks, so work on a deep tree moves to one of these while its caller waits. Ordinary queries never do.
 */
public final class DeepStack extends Thread {
    /** Address space only: a page takes memory once it is used. */
    private static final long STACK_BYTES = 64L << 20;

    private Thread caller = this;

    public DeepStack(Runnable work, String name) {
        super(null, work, name, STACK_BYTES);
        setDaemon(true);
    }

    public static boolean isCurrent() {
        return Thread.currentThread() instanceof DeepStack;
    }

    /** The thread that waits for this one's work, or else this thread. */
    public static Thread caller() {
        return Thread.currentThread() instanceof DeepStack deep ? deep.caller : Thread.currentThread();
    }

    /** Does the work on a deep stack if it is {@code needed}, and otherwise on this thread. */
    public static <R> R callIf(boolean needed, Supplier<R> work) {
        return needed ? call(work) : work.get();
    }

    /** Does the work on a deep stack. The work sees the caller's interruption, and the caller gets what it throws. */
    public static <R> R call(Supplier<R> work) {
        if (isCurrent()) {
            return work.get();
        }
        Task<R> task = new Task<>(work, Thread.currentThread().isInterrupted());
        DeepStack thread = new DeepStack(task, "sinter-deep-stack");
        thread.caller = Thread.currentThread();
        thread.start();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                thread.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return task.outcome();
    }

    /** As {@link #call}, for work without a result. */
    public static void perform(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    private static final class Task<R> implements Runnable {
        private final Supplier<R> work;
        private final boolean interrupted;
        private final List<R> result = new ArrayList<>(1);
        private @Nullable Throwable failure;

        Task(Supplier<R> work, boolean interrupted) {
            this.work = work;
            this.interrupted = interrupted;
        }

        @Override
        public void run() {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            try {
                result.add(work.get());
            } catch (Throwable e) {
                failure = e;
            }
        }

        R outcome() {
            if (failure instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw SinterException.from(failure);
            }
            return result.get(0);
        }
    }
}
