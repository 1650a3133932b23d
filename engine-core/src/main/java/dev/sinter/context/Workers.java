package dev.sinter.context;

import java.util.function.IntConsumer;

/** The threads of one query. */
public interface Workers {
    /** Runs everything on the calling thread. */
    Workers SERIAL = new Workers() {
        @Override
        public int threads() {
            return 1;
        }

        @Override
        public void forEach(int tasks, IntConsumer task) {
            for (int i = 0; i < tasks; i++) {
                task.accept(i);
            }
        }
    };

    /** The most tasks that run at once. */
    int threads();

    /**
     * Runs tasks 0 to {@code tasks - 1}, some on the calling thread, and returns when all have ended. Tasks must not
     * wait for each other. If any fail, the failure of the lowest is thrown.
     */
    void forEach(int tasks, IntConsumer task);

    /** Starts work on a spare thread, or drops it if there is none. The caller must be able to do without it. */
    default void offer(Runnable work) {}
}
