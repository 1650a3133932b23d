package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Workers;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Daemon threads that help the thread of a query, which always works too and so never waits for a free one. */
final class WorkerPool {
    /** The last task mostly ends sooner than a thread that waited for it could be woken. */
    private static final long SPIN_NANOS = 100_000;

    private final SharedThreads executor = SharedThreads.acquire();

    Workers workers(int threads, Cancellation cancellation) {
        return new Workers() {
            @Override
            public int threads() {
                return threads;
            }

            @Override
            public void forEach(int tasks, IntConsumer task) {
                Job job = new Job(tasks, task);
                for (int i = 1; i < Math.min(threads, tasks); i++) {
                    executor.execute(job);
                }
                job.run();
                job.await(cancellation);
            }

            @Override
            public void offer(Runnable work) {
                if (threads > 1) {
                    executor.execute(work);
                }
            }
        };
    }

    void close() {
        executor.release();
    }

    private static final class Job implements Runnable {
        private final int tasks;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final CountDownLatch unfinished;
        private volatile @Nullable Throwable failure;
        private int failedTask = Integer.MAX_VALUE;

        Job(int tasks, IntConsumer task) {
            this.tasks = tasks;
            this.task = task;
            this.unfinished = new CountDownLatch(tasks);
        }

        @Override
        public void run() {
            while (true) {
                boolean failed = failure != null;
                int index = next.getAndIncrement();
                if (index >= tasks) {
                    return;
                }
                try {
                    if (!failed) {
                        task.accept(index);
                    }
                } catch (Throwable thrown) {
                    fail(index, thrown);
                } finally {
                    unfinished.countDown();
                }
            }
        }

        private synchronized void fail(int index, Throwable thrown) {
            if (index < failedTask) {
                failedTask = index;
                failure = thrown;
            }
        }

        /** An interrupt stops the query, but the tasks still use its memory until they have noticed. */
        void await(Cancellation cancellation) {
            for (long start = System.nanoTime();
                    unfinished.getCount() > 0 && System.nanoTime() - start < SPIN_NANOS; ) {
                Thread.onSpinWait();
            }
            boolean interrupted = false;
            while (unfinished.getCount() > 0) {
                try {
                    unfinished.await();
                } catch (InterruptedException e) {
                    interrupted = true;
                    cancellation.cancel();
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            Throwable thrown = failure;
            if (thrown != null) {
                throw SinterException.from(thrown);
            }
        }
    }
}
