package dev.sinter.spark.cluster;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits for what another process brings about. The limit only turns a hang into a failure. */
final class Await {
    private static final Duration LIMIT = Duration.ofMinutes(3);
    private static final long POLL_MILLISECONDS = 50;

    private Await() {}

    static void until(String event, BooleanSupplier happened) {
        long start = System.nanoTime();
        while (!happened.getAsBoolean()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new IllegalStateException("Waited " + LIMIT.toMinutes() + " minutes for " + event);
            }
            try {
                TimeUnit.MILLISECONDS.sleep(POLL_MILLISECONDS);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for " + event, interruption);
            }
        }
    }
}
