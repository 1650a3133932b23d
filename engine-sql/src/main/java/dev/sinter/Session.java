package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.command.FileReading;
import dev.sinter.command.Outcome;
import dev.sinter.command.Provenance;
import dev.sinter.command.SaveText;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Restrictions;
import dev.sinter.context.Settings;
import dev.sinter.encoding.ObjectPlans;
import dev.sinter.expression.Literal;
import dev.sinter.function.system.SessionFunctions;
import dev.sinter.jdbc.SessionDataSource;
import dev.sinter.load.ArrayTable;
import dev.sinter.metrics.CodegenMetrics;
import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryMonitor;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.profile.ProfilePage;
import dev.sinter.session.OpenDatabases;
import dev.sinter.session.RemoteEngine;
import dev.sinter.session.SessionState;
import dev.sinter.types.StructType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Tables, temporary views and settings, and the threads that run queries on them. A session is safe to share between
 * threads.
 *
 * <pre>{@code
 * try (Session session = Session.create()) {
 *     session.sql("CREATE TABLE t AS SELECT id, id % 3 AS k FROM range(1000)");
 *     session.table("t").groupBy("k").count().orderBy("k").show();
 * }
 * }</pre>
 */
public final class Session implements QueryMonitor, AutoCloseable {
    private static final Object DEFAULT_LOCK = new Object();
    private static @Nullable Session defaultSession;

    private final SessionState state;

    private Session(SessionState state) {
        this(state, true);
    }

    /** A server's calls come on any thread, so there a transaction is the whole session's. */
    Session(SessionState state, boolean transactionsByThread) {
        this.state = state;
        if (transactionsByThread) {
            state.catalog().transactions().bindToThreads();
        }
    }

    /** A session with the default settings. */
    public static Session create() {
        return new Session(new SessionState(Map.of()));
    }

    /**
     * A session on the database in a folder, which is made if the folder is empty or missing. All sessions and connections
     * of this process share it, and no other process can open it until the last of them closes.
     *
     * <pre>{@code
     * try (Session session = Session.open(Path.of("shop"))) {
     *     session.sql("CREATE TABLE IF NOT EXISTS visits (seen TIMESTAMP)");
     *     session.sql("INSERT INTO visits VALUES (now())");
     * }
     * }</pre>
     */
    public static Session open(Path folder) {
        return builder().database(folder).build();
    }

    /** As {@link #open(Path)}, for a plain path or a {@code file:} URI. */
    public static Session open(String folder) {
        return open(FileReading.path(folder));
    }

    /** Starts a session with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** The session that {@code getOrCreate} would give, if that is open. It is the same for all threads. */
    public static Option<Session> getDefaultSession() {
        synchronized (DEFAULT_LOCK) {
            return Option.apply(defaultSession == null || defaultSession.state.isClosed() ? null : defaultSession);
        }
    }

    /** The same as {@link #getDefaultSession}: no session belongs to a thread. */
    public static Option<Session> getActiveSession() {
        return getDefaultSession();
    }

    /** As {@link #getDefaultSession}, but none is an error, SQLSTATE 08003. */
    public static Session active() {
        return getDefaultSession().getOrElse(() -> {
            throw new SinterException("08003", "No session is active: make one with Session.builder().getOrCreate()");
        });
    }

    /** Makes this the session that {@code getOrCreate} gives. */
    public static void setDefaultSession(@Nullable Session session) {
        synchronized (DEFAULT_LOCK) {
            defaultSession = session;
        }
    }

    /** Has the next {@code getOrCreate} start a session. The present one stays open. */
    public static void clearDefaultSession() {
        setDefaultSession(null);
    }

    /** The same as {@link #clearDefaultSession}. */
    public static void clearActiveSession() {
        clearDefaultSession();
    }

    /** The version of Spark whose dialect and API this session has. */
    public String version() {
        return SessionFunctions.SPARK_VERSION;
    }

    /** What programs commonly ask of Spark's context. It makes no RDDs. */
    public SparkContext sparkContext() {
        return new SparkContext(this);
    }

    /** Checks a query and returns it unexecuted, or runs a command at once and returns its rows, if it has any. */
    public DataFrame sql(String text) {
        return result(state.run(text, new Cancellation()));
    }

    /**
     * As {@link #sql(String)}, with a value for each {@code :name}. In {@code IN (:name)} a collection or an array stands for
     * its elements.
     */
    public DataFrame sql(String text, Map<String, ? extends @Nullable Object> parameters) {
        return result(state.run(state.prepare(text), JavaParameters.named(parameters), new Cancellation()));
    }

    /** As {@link #sql(String, Map)}, with a value for each {@code ?} in turn. */
    public DataFrame sql(String text, @Nullable Object... parameters) {
        return result(state.run(state.prepare(text), JavaParameters.positional(parameters), new Cancellation()));
    }

    /**
     * Runs work as one transaction: others see all of its changes once it returns, and none if it throws. It sees the tables
     * as they were at its first statement, with its own changes. If another transaction has changed the same rows
     * meanwhile, this fails with SQLSTATE 40001, and can be run again.
     *
     * <p>The transaction is this thread's, in this session. What other threads do with the session is no part of it. Inside
     * a transaction, a call of this method undoes only its own work if that throws.
     *
     * <pre>{@code
     * session.transaction(() -> {
     *     session.sql("UPDATE accounts SET balance = balance - 10 WHERE id = 1");
     *     session.sql("UPDATE accounts SET balance = balance + 10 WHERE id = 2");
     * });
     * }</pre>
     */
    public void transaction(Runnable work) {
        transaction(() -> {
            work.run();
            return this;
        });
    }

    /** As {@link #transaction(Runnable)}, for work with a result. A DataFrame reads its rows when it runs, not here. */
    public <T extends @Nullable Object> T transaction(Supplier<T> work) {
        return TransactionBlock.run(state, work);
    }

    /**
     * A session that shares this one's tables and lasting views. It has temporary views, functions and settings of its own,
     * and starts with the builder's settings. The tables are freed when the last session that shares them closes.
     */
    public Session newSession() {
        return new Session(state.newSession());
    }

    /** Reads and changes the settings. */
    public RuntimeConfig conf() {
        return new RuntimeConfig(state);
    }

    /** Lists, caches and drops tables and views. */
    public SessionCatalog catalog() {
        return new SessionCatalog(this);
    }

    /** A table or view by its name as SQL spells it. Each action reads the rows that it has by then. */
    public DataFrame table(String name) {
        return source(new UnresolvedRelation(SqlParser.tableName(name)));
    }

    /** Starts reading rows from outside the session, such as another database's. */
    public DataFrameReader read() {
        return new DataFrameReader(this);
    }

    /** Starts a DataFrame whose columns are arrays. */
    public ArrayColumns arrays() {
        return new ArrayColumns(this, new ArrayTable());
    }

    /** Starts a bulk load into a table, by its name as SQL spells it. */
    public Appender appender(String table) {
        return new Appender(state, table);
    }

    /** A copy of these rows. A value that its column cannot hold exactly is an error that names its row, from 0. */
    public DataFrame createDataFrame(List<Row> rows, StructType schema) {
        return source(LocalSchema.declare(state, RowLoader.plan(state, rows, schema), schema));
    }

    /** No rows and no columns. */
    public DataFrame emptyDataFrame() {
        return createDataFrame(List.of(), new StructType());
    }

    public DataFrame emptyDataFrame(StructType schema) {
        return createDataFrame(List.of(), schema);
    }

    /**
     * Records, beans or scalars as a dataset, read where they lie. Each action sees them as they are then, so an
     * iterable must be one that can be read again. A collection must not change while a query reads it.
     */
    public <T> Dataset<T> createDataset(Iterable<? extends T> data, Class<T> type) {
        return createDataset(data, Encoders.of(type));
    }

    /** As {@link #createDataset(Iterable, Class)}. */
    public <T> Dataset<T> createDataset(Iterable<? extends T> data, Encoder<T> encoder) {
        return new Dataset<>(this, ObjectPlans.scan(data, encoder.encoding()), Lineage.source(), encoder);
    }

    /** No rows, and the columns of an encoder. */
    public <T> Dataset<T> emptyDataset(Encoder<T> encoder) {
        return createDataset(List.of(), encoder);
    }

    /** As {@link #createDataset(Iterable, Class)}, with rows as the results. */
    public DataFrame createDataFrame(Iterable<?> data, Class<?> type) {
        return new DataFrame(this, ObjectPlans.scan(data, Encoders.of(type).encoding()), Lineage.source());
    }

    /** One bigint column, {@code id}, from 0 up to but without {@code end}. */
    public DataFrame range(long end) {
        return range(0, end);
    }

    /** One bigint column, {@code id}, from {@code start} up to but without {@code end}. */
    public DataFrame range(long start, long end) {
        return range(start, end, 1);
    }

    /** As {@link #range(long, long)}, in steps that may be negative. */
    public DataFrame range(long start, long end, long step) {
        return source(
                new UnresolvedTableFunction("range", List.of(Literal.of(start), Literal.of(end), Literal.of(step))));
    }

    /** As {@link #range(long, long, long)}, read by at most this many workers. */
    public DataFrame range(long start, long end, long step, int partitions) {
        return range(start, end, step).coalesce(partitions);
    }

    /** Writes the page of {@link Dataset#profile} for a query that has run, such as one that a listener was told of. */
    public void writeProfile(QueryMetrics metrics, Path path) {
        Objects.requireNonNull(metrics, "metrics");
        SaveText.to(Objects.requireNonNull(path, "path"), state, () -> ProfilePage.render(metrics));
    }

    /** Spark's name for {@link #close()}. */
    public void stop() {
        close();
    }

    /** JDBC connections that share this session's tables, but not its temporary views or later settings. */
    public DataSource dataSource() {
        return new SessionDataSource(state);
    }

    /** Releases the session's temporary views, and its threads and tables unless another session shares them. */
    @Override
    public void close() {
        state.close();
    }

    /** Registers the application's functions in this session. */
    public UDFRegistration udf() {
        return new UDFRegistration(state.extensions());
    }

    /** The rows of the application's own table, which each action scans afresh. */
    public DataFrame createDataFrame(UserTable table) {
        return source(UserTables.relation(table));
    }

    /**
     * Adds a rewrite that runs once on every later query of this session, and of those that it goes on to make. The rule
     * must keep the plan's columns, and errors call it by {@code name}.
     */
    public void addOptimizerRule(String name, UnaryOperator<LogicalPlan> rule) {
        state.extensions().addRule(name, rule);
    }

    @Override
    public void addListener(QueryListener listener) {
        state.monitor().addListener(listener);
    }

    @Override
    public void removeListener(QueryListener listener) {
        state.monitor().removeListener(listener);
    }

    @Override
    public boolean awaitListeners(Duration timeout) {
        return state.monitor().awaitListeners(timeout);
    }

    @Override
    public CodegenMetrics codegenMetrics() {
        return state.monitor().codegenMetrics();
    }

    DataFrame result(Outcome outcome) {
        return new DataFrame(this, outcome.plan(), Lineage.source(outcome.provenance()));
    }

    /** As {@link Functions#expr}, with this session's keys. */
    Column expression(String sql) {
        return Column.of(SqlParser.expression(sql, state.keys()));
    }

    SessionState state() {
        return state;
    }

    DataFrame source(LogicalPlan plan) {
        long start = System.nanoTime();
        LogicalPlan analyzed = state.analyze(plan);
        return new DataFrame(this, analyzed, Lineage.source(Provenance.NONE.analyzedFor(System.nanoTime() - start)));
    }

    /**
     * Collects settings, and refuses a wrong key or value at the call that gives it.
     *
     * <pre>{@code
     * Session session = Session.builder().config("threads", 4).config("memory_limit", "2GB").build();
     * }</pre>
     */
    public static final class Builder {
        private final Map<String, String> settings = new LinkedHashMap<>();
        private Settings checked = Settings.defaults();
        private final List<Map.Entry<String, UnaryOperator<LogicalPlan>>> rules = new ArrayList<>();
        private @Nullable RemoteEngine remote;
        private @Nullable Path folder;

        private Builder() {}

        /** Keeps the tables, views and functions in a folder, as {@link Session#open(Path)} does. */
        public Builder database(Path folder) {
            this.folder = Objects.requireNonNull(folder, "folder");
            return this;
        }

        /** For the {@code engine-spark} module, whose {@code SparkSessions.builder} is what applications call. */
        public Builder runOn(RemoteEngine engine) {
            remote = Objects.requireNonNull(engine, "engine");
            return this;
        }

        /** Takes the keys and values of {@code SET key = value}. */
        public Builder config(String key, String value) {
            checked = checked.with(key, value);
            // Moved to the end, since a setting has several spellings and the last one counts.
            settings.remove(key);
            settings.put(key, value);
            return this;
        }

        public Builder config(String key, long value) {
            return config(key, String.valueOf(value));
        }

        public Builder config(String key, boolean value) {
            return config(key, String.valueOf(value));
        }

        public Builder config(String key, double value) {
            return config(key, String.valueOf(value));
        }

        public Builder config(Map<String, ?> all) {
            all.forEach((key, value) -> config(key, String.valueOf(value)));
            return this;
        }

        public Builder config(SparkConf all) {
            all.entries().forEach((key, value) -> {
                if (key.equals("spark.master")) {
                    master(value);
                } else {
                    config(key, value);
                }
            });
            return this;
        }

        /** Changes nothing: Hive's forms of DDL need no switch, and there is no metastore. */
        public Builder enableHiveSupport() {
            return this;
        }

        /** Confines reading and writing to these folders and what lies below them. With none, no file can be used. */
        public Builder restrictFilesTo(Path... folders) {
            return config(Restrictions.FILE_ACCESS, Restrictions.text(List.of(folders)));
        }

        /** Refuses every later change of a setting, in the session and in those that it makes. */
        public Builder lockSettings() {
            return config(Restrictions.LOCK_SETTINGS, true);
        }

        /** See {@link Session#addOptimizerRule}. */
        public Builder optimizerRule(String name, UnaryOperator<LogicalPlan> rule) {
            rules.add(Map.entry(name, rule));
            return this;
        }

        /** Sets {@code spark.app.name}, which can be read back and changes nothing else. */
        public Builder appName(String name) {
            return config("spark.app.name", name);
        }

        /** Sets the threads of a query, from {@code local}, {@code local[n]} or {@code local[*]}. There is no cluster. */
        public Builder master(String master) {
            Matcher local = Pattern.compile("local(?:\\[(\\d+|\\*)])?").matcher(master);
            if (!local.matches()) {
                throw SinterException.unsupported("the master " + master + "; use local, local[n] or local[*]");
            }
            String threads = Objects.requireNonNullElse(local.group(1), "1");
            config("spark.master", master);
            return threads.equals("*") ? config("threads", Settings.defaults().threads()) : config("threads", threads);
        }

        /** The open session that an earlier call of this method made, with these settings applied, or else a new one. */
        public Session getOrCreate() {
            synchronized (DEFAULT_LOCK) {
                if (defaultSession == null
                        || defaultSession.state.isClosed()
                        || (folder != null && !OpenDatabases.isOf(folder, defaultSession.state))
                        || (remote != null && !remote.equals(defaultSession.state.remote()))) {
                    defaultSession = build();
                } else {
                    defaultSession.state.adopt(settings);
                }
                return defaultSession;
            }
        }

        /** Spark's name for {@link #build}. */
        public Session create() {
            return build();
        }

        /** A new session, which shares nothing with others but its {@link #database}. */
        public Session build() {
            Session session = new Session(
                    folder == null ? SessionState.on(remote, settings) : OpenDatabases.open(folder, remote, settings));
            for (Map.Entry<String, UnaryOperator<LogicalPlan>> rule : rules) {
                session.addOptimizerRule(rule.getKey(), rule.getValue());
            }
            return session;
        }
    }
}
