package dev.sinter.files.access;

import dev.sinter.context.Cancellation;
import dev.sinter.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Makes Sinter's writers of one log, in any process, wait for a statement that has already lost once. It is only a matter
 * of fairness, since the log's commits are safe without it. So a writer that has waited long goes ahead.
 */
public final class WritersTurn implements AutoCloseable {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final @Nullable PathLock lock;

    private WritersTurn(@Nullable PathLock lock) {
        this.lock = lock;
    }

    /** Waits for the turn at a log, if its folder exists. An exclusive transaction keeps it until it ends. */
    public static WritersTurn take(Path log, FileAccess access, Cancellation cancellation) {
        access.check(log);
        Transaction transaction = Transaction.of(cancellation);
        try {
            Path file = Files.isDirectory(log) ? log.toRealPath().resolve(".sinter.lock") : null;
            if (file == null
                    || (transaction != null && transaction.lockedPaths().contains(file))) {
                return new WritersTurn(null);
            }
            long start = System.nanoTime();
            PathLock lock = PathLock.tryTake(file);
            while (lock == null && System.nanoTime() - start < PATIENCE_NANOS && Files.isDirectory(log)) {
                cancellation.check();
                WriteArea.pause();
                lock = PathLock.tryTake(file);
            }
            if (transaction == null || !transaction.isExclusive()) {
                return new WritersTurn(lock);
            }
            transaction.lockedPaths().add(file);
            transaction.onEnd(new WritersTurn(lock)::close);
            return new WritersTurn(null);
        } catch (IOException e) {
            throw Disk.failure(log, e);
        }
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.close();
        }
    }
}
