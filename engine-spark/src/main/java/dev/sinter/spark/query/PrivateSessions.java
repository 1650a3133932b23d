package dev.sinter.spark.query;

import dev.sinter.session.RemoteQuery;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Lends each query a Spark session of its own, so that its settings, views and functions meet neither the application's
 * nor another query's. They are used again, since a new one takes longer to set up than a small query to run.
 */
public final class PrivateSessions {
    private static final int MOST_IDLE = 8;

    private final SparkSession application;
    private final BlockingDeque<SparkSession> idle = new LinkedBlockingDeque<>(MOST_IDLE);

    public PrivateSessions(SparkSession application) {
        this.application = application;
    }

    SparkSession application() {
        return application;
    }

    SparkSession borrow(RemoteQuery request) {
        SparkSession session = idle.pollFirst();
        if (session == null) {
            session = application.newSession();
        }
        SparkSettings.apply(application, request, session);
        return session;
    }

    /** Takes back a session in which nothing is registered or running. */
    void giveBack(SparkSession session) {
        idle.offerFirst(session);
    }
}
