package dev.sinter.memory;

import dev.sinter.context.Cancellation;
import java.util.concurrent.TimeUnit;

/**
 * Lets the workers of one query take turns at work that needs much memory for a while. Without it they would all begin,
 * and fail together.
 */
public final class Admission {
    private static final long PAUSE_MILLIS = 10;

    /** A worker whose output nobody reads keeps what it has, so the others go on after this many pauses without news. */
    private static final int PATIENCE = 300;

    private long admitted;

    /** Waits until the bytes fit in the room beside those of other workers, and counts them. */
    public synchronized void enter(long bytes, long room, Cancellation cancellation) {
        int idle = 0;
        while (admitted > 0 && admitted + bytes > room && idle < PATIENCE) {
            cancellation.check();
            long before = admitted;
            try {
                TimeUnit.MILLISECONDS.timedWait(this, PAUSE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
            idle = admitted == before ? idle + 1 : 0;
        }
        admitted += bytes;
    }

    /** Gives back some or all of the bytes with which a worker entered. */
    public synchronized void leave(long bytes) {
        admitted -= bytes;
        notifyAll();
    }
}
