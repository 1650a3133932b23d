package dev.sinter.load;

import dev.sinter.SinterException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Cancels a statement when its load times out, its session is closed, or the loading thread is interrupted. That thread cannot
 * do so itself, since it waits on a socket.
 */
final class StatementWatch {
    private static final long POLL_MILLIS = 25;
    private static final int POLLS_BEFORE_ABORT = 20;

    private final Thread loader = Thread.currentThread();
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Connection connection;
    private final Statement statement;
    private final Runnable check;

    private StatementWatch(Connection connection, Statement statement, Runnable check) {
        this.connection = connection;
        this.statement = statement;
        this.check = check;
    }

    /** {@code check} throws once the load is to stop. */
    static StatementWatch start(Connection connection, Statement statement, Runnable check) {
        StatementWatch watch = new StatementWatch(connection, statement, check);
        Thread thread = new Thread(watch::run, "sinter-jdbc-watch");
        thread.setDaemon(true);
        thread.start();
        return watch;
    }

    /** Once this returns the connection is left alone, so it can go back to its pool. */
    synchronized void stop() {
        finished.countDown();
    }

    private void run() {
        try {
            int attempts = 0;
            while (!finished.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (loader.isInterrupted() || isCancelled()) {
                    halt(attempts++ >= POLLS_BEFORE_ABORT);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isCancelled() {
        try {
            check.run();
            return false;
        } catch (SinterException e) {
            return true;
        }
    }

    /** Drivers ignore a cancel before the statement starts, and PostgreSQL's also while it fetches from a cursor. */
    private synchronized void halt(boolean abort) {
        if (finished.getCount() == 0) {
            return;
        }
        try {
            if (abort) {
                connection.abort(Runnable::run);
            } else {
                statement.cancel();
            }
        } catch (SQLException | RuntimeException e) {
            // The load still stops at its next row.
            System.getLogger("dev.sinter.load").log(System.Logger.Level.DEBUG, "A JDBC driver refused to cancel");
        }
    }
}
