package dev.sinter.spark;

import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.RemoteWrite;
import dev.sinter.context.Settings;
import dev.sinter.execution.ResultCursor;
import dev.sinter.session.RemoteEngine;
import dev.sinter.session.RemoteQuery;
import dev.sinter.spark.catalog.SparkCatalog;
import dev.sinter.spark.query.PrivateSessions;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.spark.result.SparkCursor;
import dev.sinter.spark.source.ForeignFiles;
import dev.sinter.spark.write.FileWrites;
import dev.sinter.spark.write.SparkWrites;
import dev.sinter.table.Table;
import dev.sinter.table.WriteTask;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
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
        return !table.roots().isEmpty() || !table.isReadableHere();
    }

    @Override
    public ExternalCatalog catalog(Supplier<Settings> settings) {
        return new SparkCatalog(application, settings);
    }

    @Override
    public ResultCursor open(RemoteQuery request) {
        SparkQuery query = start(request);
        return SparkCursor.open(query, () -> new Translation(query).rows(request.plan()));
    }

    @Override
    public List<WrittenParts> write(RemoteQuery request, WriteTask writer) {
        try (SparkQuery query = start(request)) {
            return FileWrites.run(query, () -> new Translation(query).rows(request.plan()), writer);
        }
    }

    @Override
    public long write(RemoteQuery request, RemoteWrite write) {
        try (SparkQuery query = start(request)) {
            return SparkWrites.run(query, () -> new Translation(query).rows(request.plan()), write);
        }
    }

    @Override
    public Table openFiles(
            RemoteQuery request,
            String format,
            List<String> uris,
            Map<String, String> options,
            @Nullable Schema schema) {
        try (SparkQuery query = start(request)) {
            return query.call(() -> ForeignFiles.open(query, format, uris, options, schema));
        }
    }

    @Override
    public String explain(RemoteQuery request, ExplainMode mode) {
        try (SparkQuery query = start(request)) {
            return query.call(() -> {
                Translation translation = new Translation(query, false);
                String sql = translation.sql(request.plan());
                String style =
                        mode == ExplainMode.EXTENDED ? "simple" : mode.name().toLowerCase(Locale.ROOT);
                String plan = translation
                        .analyze(sql, request.plan())
                        .queryExecution()
                        .explainString(org.apache.spark.sql.execution.ExplainMode.fromString(style));
                return query.readable(
                        "== Runs on Spark " + query.place() + " ==\n" + sql + "\n\n" + plan.strip() + "\n");
            });
        }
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
