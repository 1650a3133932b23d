package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogCopy;
import dev.sinter.catalog.EntryName;
import dev.sinter.command.Command;
import dev.sinter.command.CreateView;
import dev.sinter.command.Database;
import dev.sinter.command.Environment;
import dev.sinter.command.ExplainAnalyze;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.FileReading;
import dev.sinter.command.NewEntry;
import dev.sinter.command.Outcome;
import dev.sinter.command.Provenance;
import dev.sinter.command.RemoteStorage;
import dev.sinter.command.TableName;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Restrictions;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.execution.Engine;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryMonitor;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.optimizer.cost.Estimator;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's settings, catalog and engine. Every failure that leaves it is a {@link SinterException}, and none harms
 * the session. Thread-safe.
 */
public final class SessionState implements Environment, AutoCloseable {
    private final SharedState shared;
    private final Catalog catalog;
    private final Extensions extensions = new Extensions();
    private final Engine engine;
    private final Function<Settings, Optimizer> optimizer;

    private final SessionKeys initialKeys;
    private volatile SessionKeys keys;
    private final CachedPlans caches = new CachedPlans(this);
    private final QueryRunner runner;
    private final @Nullable Rehearsal rehearsal;
    private volatile Settings initial;
    private final Cancellation closing = new Cancellation();
    private volatile Settings settings;
    private volatile boolean closed;

    /** For a guest: the session that it visits, and that one's restrictions when it last took them on. */
    private volatile @Nullable SessionState host;

    private volatile @Nullable Restrictions hostRestrictions;

    /** What stops the statements that each thread starts, while it works {@link #within} something. */
    private final Map<Thread, Cancellation> requests = new ConcurrentHashMap<>();

    /** A session with some settings changed from their defaults. */
    public SessionState(Map<String, String> changed) {
        this(changed, Optimizer::new);
    }

    /** A session that asks for an optimizer for each query. */
    public SessionState(Map<String, String> changed, Function<Settings, Optimizer> optimizer) {
        this(new SharedState(null), Settings.defaults(), SessionKeys.NONE, changed, optimizer);
    }

    /** A session that sends its queries to another engine, if there is one. */
    public static SessionState on(@Nullable RemoteEngine remote, Map<String, String> changed) {
        return new SessionState(
                new SharedState(remote), Settings.defaults(), SessionKeys.NONE, changed, Optimizer::new);
    }

    static SessionState sharing(SharedState shared, Map<String, String> changed) {
        return new SessionState(shared, Settings.defaults(), SessionKeys.NONE, changed, Optimizer::new);
    }

    private SessionState(
            SharedState shared,
            Settings base,
            SessionKeys baseKeys,
            Map<String, String> changed,
            Function<Settings, Optimizer> optimizer) {
        this.shared = shared;
        this.optimizer = optimizer;
        Settings chosen = base;
        SessionKeys given = baseKeys;
        for (Map.Entry<String, String> setting : changed.entrySet()) {
            chosen = chosen.with(setting.getKey(), setting.getValue());
            given = given.with(setting.getKey(), setting.getValue());
        }
        initialKeys = given;
        keys = given;
        initial = chosen;
        settings = chosen;
        engine = shared.engine();
        runner = new QueryRunner(this, engine, caches, optimizer);
        catalog = shared.acquire(this);
        rehearsal = Rehearsal.start(engine, chosen);
    }

    /** A session that shares this one's lasting tables and views, and starts with the settings that this one began with. */
    public SessionState newSession() {
        return newSession(Map.of());
    }

    /** As {@link #newSession()}, with some settings changed. */
    public SessionState newSession(Map<String, String> changed) {
        changed.forEach(initial.restrictions()::checkChange);
        SessionState session = guarded(() -> new SessionState(shared, initial, initialKeys, changed, optimizer));
        session.extensions.inheritRules(extensions);
        return session;
    }

    /**
     * A session for a server's client. It starts with this one's present settings, and goes on seeing this one's temporary
     * views and functions, which it cannot change, and obeying this one's restrictions.
     */
    public SessionState newGuest() {
        SessionState guest = guarded(() -> new SessionState(shared, settings, keys, Map.of(), optimizer));
        guest.extensions.inheritRules(extensions);
        guest.extensions.visit(extensions, name -> guest.catalog.routines().findOwn(EntryName.temporary(name)) != null);
        guest.catalog.visit(catalog);
        guest.hostRestrictions = guest.settings.restrictions();
        guest.host = this;
        return guest;
    }

    /** Gives this new guest the settings, functions and temporary views that another guest has now. */
    public void copyFrom(SessionState original) {
        guarded(() -> {
            CatalogCopy.fill(catalog, original.catalog);
            extensions.copyFrom(original.extensions);
            synchronized (original) {
                initial = original.initial;
                keys = original.keys;
                settings = original.settings;
                hostRestrictions = original.hostRestrictions;
            }
            return this;
        });
    }

    /**
     * Does work for a server's client. The request's cancellation stops every statement that this thread starts
     * meanwhile. Restrictions that the host has gained since the last request apply from this one on.
     */
    public <T> T within(Cancellation request, Supplier<T> work) {
        followHost();
        request.belongTo(closing);
        requests.put(Thread.currentThread(), request);
        try {
            return work.get();
        } finally {
            requests.remove(Thread.currentThread());
        }
    }

    private synchronized void followHost() {
        SessionState visited = host;
        Settings hosts = visited == null ? null : visited.settings;
        if (hosts != null && !hosts.restrictions().equals(hostRestrictions)) {
            settings = settings.restrictedAs(hosts);
            initial = initial.restrictedAs(hosts);
            hostRestrictions = hosts.restrictions();
        }
    }

    /** The engine to which queries are sent, or null if they all run here. */
    public @Nullable RemoteEngine remote() {
        return shared.remote();
    }

    Map<String, String> tuning() {
        Map<String, String> tuning = keys.toMap();
        tuning.keySet().removeIf(key -> !SessionKeys.tunesSpark(key));
        return tuning;
    }

    @Override
    public SessionKeys keys() {
        return keys;
    }

    @Override
    public Expression parseExpression(String sql) {
        return SqlParser.expression(sql);
    }

    @Override
    public @Nullable RemoteStorage remoteStorage() {
        RemoteEngine remote = remote();
        return remote == null ? null : new EngineStorage(this, runner, remote);
    }

    QueryRunner runner() {
        return runner;
    }

    public QueryMonitor monitor() {
        return runner;
    }

    /** From now on, listeners get the optimizer's steps with every query, which slows planning. */
    public void recordOptimizerSteps() {
        runner.recordSteps();
    }

    public Extensions extensions() {
        return extensions;
    }

    /** The catalog, unless the session is closed. */
    public Catalog openCatalog() {
        return guarded(() -> catalog);
    }

    /** Commits the open transaction, if there is one. It has ended even if that fails. */
    public void commit() {
        guarded(() -> {
            catalog.transactions().commit(adopt(new Cancellation()));
            return this;
        });
    }

    public CachedPlans caches() {
        return guarded(() -> caches);
    }

    @Override
    public void uncacheDatasets() {
        caches.clear();
    }

    public boolean isClosed() {
        return closed;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public @Nullable Database database() {
        return shared.database();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public synchronized void set(String key, String value) {
        Restrictions before = settings.restrictions();
        before.checkChange(key, value);
        Settings changed = settings.with(key, value);
        keys = keys.with(key, value);
        settings = changed;
        if (!settings.restrictions().equals(before)) {
            // Neither RESET nor a new session may return to a freer state.
            initial = settings;
        }
    }

    /** Makes the changes that the application's settings amount to. The restrictions among them come last. */
    public synchronized void adopt(Map<String, String> wanted) {
        Settings goal = settings;
        for (Map.Entry<String, String> entry : wanted.entrySet()) {
            String key = entry.getKey();
            Settings before = goal;
            goal = goal.with(key, entry.getValue());
            boolean restricts =
                    key.equalsIgnoreCase(Restrictions.FILE_ACCESS) || key.equalsIgnoreCase(Restrictions.LOCK_SETTINGS);
            boolean differs = goal.get(key) == null ? !entry.getValue().equals(setting(key)) : !goal.equals(before);
            if (differs && !restricts) {
                set(key, entry.getValue());
            }
        }
        for (String key : List.of(Restrictions.FILE_ACCESS, Restrictions.LOCK_SETTINGS)) {
            String value = Objects.requireNonNull(goal.get(key));
            if (!value.equals(settings.get(key))) {
                set(key, value);
            }
        }
    }

    @Override
    public synchronized @Nullable String setting(String key) {
        String stored = keys.get(key);
        if (stored != null && SessionKeys.isApplications(key)) {
            return stored;
        }
        String value = settings.get(key);
        return value != null ? value : stored != null ? stored : Settings.defaultOf(key);
    }

    @Override
    public synchronized void reset(@Nullable String key) {
        settings.restrictions().checkChange(key, null);
        if (key == null || keys.get(key) == null || !SessionKeys.isApplications(key)) {
            settings = key == null ? initial : settings.reset(key, initial);
        }
        keys = key == null ? initialKeys : keys.with(key, initialKeys.get(key));
    }

    @Override
    public Analyzer analyzer(Cancellation cancellation) {
        return new Analyzer(
                catalog, extensions.functions(), new FileReading(this, cancellation), settings, cancellation);
    }

    @Override
    public boolean unregisterFunction(String name) {
        return extensions.unregister(name);
    }

    @Override
    public QueryContext newContext(Cancellation cancellation) {
        return engine.newContext(settings, cancellation);
    }

    @Override
    public Supplier<QueryContext> laterContexts() {
        Engine lasting = engine;
        Settings present = settings;
        return () -> lasting.newContext(present, new Cancellation());
    }

    /** Opens files as a table. */
    public Table read(Function<FileReading, Table> how) {
        return guarded(() -> how.apply(new FileReading(this, adopt(new Cancellation()))));
    }

    public LogicalPlan analyze(LogicalPlan plan) {
        return guarded(() -> analyzer(adopt(new Cancellation())).analyze(plan));
    }

    /** As {@link Analyzer#analyzeInside}. */
    public LogicalPlan analyzeInside(List<List<Attribute>> outerColumns, LogicalPlan plan) {
        return guarded(() -> analyzer(adopt(new Cancellation())).analyzeInside(outerColumns, plan));
    }

    /**
     * A query gives its analyzed plan, unexecuted. A command runs at once and gives its rows as a {@link LocalRelation},
     * which has no columns if it has no result.
     */
    public LogicalPlan parseAndRun(String sql, Cancellation cancellation) {
        return run(sql, cancellation).plan();
    }

    /** As {@link #parseAndRun}, with what the plan's metrics need. */
    public Outcome run(String sql, Cancellation cancellation) {
        return run(prepare(sql), ParameterValues.NONE, cancellation);
    }

    /** Replaces a statement's references to keys, and checks its syntax. It can then run any number of times, in any thread. */
    public ParsedStatement prepare(String sql) {
        return guarded(() -> runner.parse(sql));
    }

    /** See {@link ParsedStatement#resolved}. */
    public ParsedStatement resolve(ParsedStatement statement, ParameterValues arguments, Cancellation cancellation) {
        return statement.dependsOnValues()
                ? guarded(() -> statement.resolved(arguments, this, adopt(cancellation)))
                : statement;
    }

    /** As {@link #parseAndRun}, with values for the parameters. Names are looked up afresh. */
    public Outcome run(ParsedStatement statement, ParameterValues arguments, Cancellation cancellation) {
        return guarded(() -> runner.run(statement, arguments, adopt(cancellation)));
    }

    /**
     * As {@link #run(ParsedStatement, ParameterValues, Cancellation)}, for a caller who at once opens the rows, if there
     * are columns. A query then passes over its text files once, where it would otherwise survey them first.
     */
    public StartedStatement start(ParsedStatement statement, ParameterValues arguments, Cancellation cancellation) {
        return guarded(() -> runner.start(statement, arguments, true, adopt(cancellation)));
    }

    public StartedStatement start(String sql, Cancellation cancellation) {
        return start(prepare(sql), ParameterValues.NONE, cancellation);
    }

    /** A plan with the columns of a query or an inspection. No query runs, and no listener is told. */
    public LogicalPlan columnsOf(ParsedStatement statement, ParameterValues arguments) {
        return guarded(() -> {
            Command command = statement.bind(arguments, this);
            return command instanceof ExplainAnalyze
                    ? ExplainAnalyze.columns()
                    : command.run(this, adopt(new Cancellation()));
        });
    }

    /** Runs a command that is built already. */
    public Outcome run(Command command, Cancellation cancellation) {
        return run(command, Provenance.NONE, cancellation);
    }

    Outcome run(Command command, Provenance provenance, Cancellation cancellation) {
        return guarded(() -> runner.run(command, provenance, adopt(cancellation)));
    }

    /** Starts a query on the tables as they are now. */
    public GuardedCursor execute(LogicalPlan analyzed, Cancellation cancellation) {
        return execute(analyzed, Provenance.NONE, cancellation);
    }

    public GuardedCursor execute(LogicalPlan analyzed, Provenance provenance, Cancellation cancellation) {
        return guarded(() -> runner.execute(analyzed, provenance, adopt(cancellation)));
    }

    /** Runs a query to its end without keeping its rows, and says what it did. */
    public QueryMetrics measure(LogicalPlan analyzed, Provenance provenance, Cancellation cancellation) {
        return guarded(() -> runner.measure(analyzed, provenance, adopt(cancellation)));
    }

    @Override
    public QueryMetrics measure(Command statement, Cancellation cancellation) {
        return runner.measure(statement, cancellation);
    }

    @Override
    public long write(TableWrite write, Cancellation cancellation) {
        return runner.write(write, cancellation);
    }

    @Override
    public void read(LogicalPlan analyzed, Consumer<ColumnarBatch> rows, Cancellation cancellation) {
        runner.read(analyzed, rows, cancellation);
    }

    /** Describes a parsed or analyzed query. The mode is simple, extended, cost or codegen. */
    public String explain(LogicalPlan plan, String mode) {
        return explain(plan, ExplainMode.of(mode), new Cancellation());
    }

    @Override
    public String explain(LogicalPlan plan, ExplainMode mode, Cancellation cancellation) {
        if (!DeepStack.isCurrent()) {
            return DeepStack.call(() -> explain(plan, mode, cancellation));
        }
        return guarded(() -> {
            Analyzer analyzer = analyzer(adopt(cancellation));
            TableWrite write = plan instanceof TableWrite planned ? planned : null;
            LogicalPlan analyzed = write != null ? write : analyzer.analyze(plan);
            QueryContext context = engine.newContext(settings, cancellation);
            try {
                RemoteQuery sent = write == null
                        ? runner.place(analyzed, context, false)
                        : runner.place(write.child(), context, write.writer().keepsRowsHere());
                if (sent != null) {
                    String plans = mode == ExplainMode.EXTENDED ? logicalPlans(plan, analyzed) + "\n" : "";
                    return plans
                            + (write == null ? "" : write.describe() + "\n\n")
                            + Objects.requireNonNull(remote()).explain(sent, mode);
                }
                String place = remote() == null ? "" : "== Runs locally ==\n\n";
                return place + explainLocal(plan, analyzed, mode, context);
            } finally {
                context.memory().close();
            }
        });
    }

    private String explainLocal(LogicalPlan plan, LogicalPlan analyzed, ExplainMode mode, QueryContext context) {
        LogicalPlan optimized = runner.optimize(analyzed, context, null);
        if (mode == ExplainMode.CODEGEN) {
            return engine.explainCodegen(optimized, context, runner.unwatched());
        }
        String physical = "== Physical Plan ==\n" + engine.explain(optimized, context, runner.unwatched());
        if (mode == ExplainMode.COST) {
            return "== Optimized Logical Plan ==\n" + new Estimator().explain(optimized) + "\n" + physical;
        }
        return mode == ExplainMode.SIMPLE
                ? physical
                : logicalPlans(plan, analyzed) + "\n== Optimized Logical Plan ==\n" + optimized + "\n" + physical;
    }

    private static String logicalPlans(LogicalPlan plan, LogicalPlan analyzed) {
        return "== Parsed Logical Plan ==\n" + plan + "\n== Analyzed Logical Plan ==\n" + columnsOf(analyzed) + "\n"
                + analyzed;
    }

    /** Names a query for the rest of the session, or of all that share its tables. */
    public void createTempView(String name, EntryName.Lifetime lifetime, LogicalPlan analyzed, boolean replace) {
        guarded(() -> {
            List<String> parts = SqlParser.tableName(name);
            // Unlike SQL, Spark's API passes over a schema's name.
            NewEntry target = new NewEntry(
                    new TableName(parts.size() == 2 ? parts.subList(1, 2) : parts, null),
                    lifetime,
                    replace ? NewEntry.IfTaken.REPLACE : NewEntry.IfTaken.FAIL);
            return new CreateView(target, List.of(), analyzed).run(this, adopt(new Cancellation()));
        });
    }

    /** Frees the temporary views. The last of the sessions that share tables also frees those, and stops the workers. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            closing.fail(closedSession());
            caches.clear();
            shared.release(catalog);
        }
        if (rehearsal != null) {
            rehearsal.stop();
        }
        // Outside the lock, since it waits for listeners, which may read settings.
        runner.close();
    }

    /** Starts a statement's clock, puts it in the open transaction, and makes it stop when this session is closed. */
    Cancellation adopt(Cancellation statement) {
        statement.belongTo(requests.isEmpty() ? closing : requests.getOrDefault(DeepStack.caller(), closing));
        catalog.transactions().enlist(statement);
        statement.expireAfter(settings.queryTimeout());
        return statement;
    }

    static SinterException closedSession() {
        return new SinterException("57014", "The query was cancelled, since its session was closed");
    }

    private static String columnsOf(LogicalPlan analyzed) {
        StringJoiner columns = new StringJoiner(", ");
        for (Attribute column : analyzed.output()) {
            columns.add(column.name().replaceAll("\\p{Cc}", " ") + ": "
                    + column.type().sql());
        }
        return columns.toString();
    }

    private <T> T guarded(Supplier<T> work) {
        if (closed) {
            throw new SinterException("08003", "The session is closed");
        }
        Rehearsal.workBegins();
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            throw SinterException.from(e);
        } finally {
            Rehearsal.workEnds();
        }
    }
}
