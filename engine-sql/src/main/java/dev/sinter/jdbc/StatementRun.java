package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a statement: the flag that stops it, and the timer that raises the flag. */
final class StatementRun {
    private final Cancellation cancellation = new Cancellation();
    private final @Nullable CompletableFuture<@Nullable Void> finished;

    /** A timeout of zero means none. */
    @SuppressWarnings("FutureReturnValueIgnored")
    StatementRun(int timeoutSeconds) {
        finished = timeoutSeconds > 0 ? new CompletableFuture<>() : null;
        if (finished != null) {
            finished.orTimeout(timeoutSeconds, TimeUnit.SECONDS).exceptionally(timeout -> {
                String reason = "The statement ran longer than its timeout of " + timeoutSeconds + " s";
                cancellation.fail(new SinterException("57014", reason, timeout));
                return null;
            });
        }
    }

    Cancellation cancellation() {
        return cancellation;
    }

    /** Stops the timer. */
    void finish() {
        if (finished != null) {
            finished.complete(null);
        }
    }
}
