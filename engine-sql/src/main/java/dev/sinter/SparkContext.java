package dev.sinter;

import java.util.Objects;

/** The calls on Spark's context that programs make around their queries, such as {@code setLogLevel("WARN")}. */
public final class SparkContext {
    private final Session session;

    SparkContext(Session session) {
        this.session = session;
    }

    /** Changes nothing, since Sinter logs no progress. */
    public void setLogLevel(String level) {
        Objects.requireNonNull(level, "level");
    }

    /** Changes nothing, since a {@link Dataset#checkpoint()} is kept in memory. */
    public void setCheckpointDir(String directory) {
        Objects.requireNonNull(directory, "directory");
    }

    public String appName() {
        return session.conf().getOption("spark.app.name").getOrElse(() -> "sinter");
    }

    public String master() {
        return session.conf().getOption("spark.master").getOrElse(() -> "local[" + defaultParallelism() + "]");
    }

    /** The setting {@code threads}. */
    public int defaultParallelism() {
        return session.state().settings().threads();
    }

    public String version() {
        return session.version();
    }

    public boolean isStopped() {
        return session.state().isClosed();
    }

    /** Closes the session. */
    public void stop() {
        session.close();
    }
}
