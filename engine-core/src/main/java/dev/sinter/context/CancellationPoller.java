package dev.sinter.context;

/**
 * Tells a loop how many turns to take between two polls. Nobody knows beforehand whether a turn takes a nanosecond or a
 * second, so it goes by the time that the last stride took. One thread at a time uses it.
 */
public final class CancellationPoller {
    private static final long STRIDE_NANOS = 4_000_000;
    private static final int LONGEST_STRIDE = 4096;

    private final Cancellation cancellation;
    private long lastPoll = System.nanoTime();
    private int stride;
    private int left;

    public CancellationPoller(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Counts one turn, and polls at the end of a stride. */
    public void tick() {
        if (--left <= 0) {
            left = poll(stride);
        }
    }

    /** Polls after so many turns, and returns the most to take before the next poll. */
    public int poll(int turns) {
        cancellation.check();
        long now = System.nanoTime();
        long elapsed = now - lastPoll;
        lastPoll = now;
        long affordable = turns * STRIDE_NANOS / Math.max(1, elapsed);
        stride = (int) Math.max(1, Math.min(affordable, Math.min(4L * stride, LONGEST_STRIDE)));
        return stride;
    }
}
