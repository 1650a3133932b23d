package dev.sinter.spark;

import dev.sinter.SinterException;
import dev.sinter.command.ExplainMode;
import dev.sinter.execution.ResultCursor;
import dev.sinter.files.FileTable;
import dev.sinter.session.RemoteEngine;
import dev.sinter.session.RemoteQuery;
import dev.sinter.source.Table;
import dev.sinter.spark.query.PrivateSessions;
import dev.sinter.spark.query.SparkQuery;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** Spark, as the engine of a session and of those that share its tables. */
final class SparkEngine implements RemoteEngine {
    private final SparkSession application;
    private final PrivateSessions sessions;

    SparkEngine(SparkSession application) {
        this.application = application;
        sessions = new PrivateSessions(application);
    }

    @Override
    public boolean reads(Table table) {
        return table instanceof FileTable;
    }

    @Override
    public ResultCursor open(RemoteQuery request) {
        throw SinterException.unsupported("queries on Spark");
    }

    @Override
    public String explain(RemoteQuery request, ExplainMode mode) {
        throw SinterException.unsupported("EXPLAIN on Spark");
    }

    /** Engines on one Spark session stand for each other, which lets {@code getOrCreate} find a session again. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparkEngine engine && engine.application.equals(application);
    }

    @Override
    public int hashCode() {
        return application.hashCode();
    }

    /** The caller closes it. */
    SparkQuery start(RemoteQuery request) {
        return new SparkQuery(sessions, request);
    }
}
