package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.command.BatchInsert;
import dev.sinter.command.CacheTable;
import dev.sinter.command.CachedRows;
import dev.sinter.command.ChangeRows;
import dev.sinter.command.Command;
import dev.sinter.command.Copy;
import dev.sinter.command.CreateTable;
import dev.sinter.command.ExplainAnalyze;
import dev.sinter.command.Insert;
import dev.sinter.command.MultiInsert;
import dev.sinter.command.Outcome;
import dev.sinter.command.Provenance;
import dev.sinter.command.Query;
import dev.sinter.command.SaveFiles;
import dev.sinter.command.Write;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.execution.Engine;
import dev.sinter.execution.ResultCursor;
import dev.sinter.execution.meter.CodegenTotals;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.metrics.CodegenMetrics;
import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.metrics.QueryMonitor;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.optimizer.StepRecorder;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.rule.Rule;
import dev.sinter.table.TableWriter;
import dev.sinter.text.Names;
import dev.sinter.transaction.ReadView;
import dev.sinter.transaction.Transaction;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a session's statements and queries. Each that is analyzed, or that has a listener, gets a {@link QueryRun}; the
 * others get none, and are not measured. Thread-safe.
 */
final class QueryRunner implements QueryMonitor {
    private final SessionState session;
    private final Engine engine;
    private final CachedPlans caches;
    private final Function<Settings, Optimizer> optimizers;
    private final Listeners listeners = new Listeners();
    private final CodegenTotals totals = new CodegenTotals();
    private final QueryMeter unwatched = QueryMeter.totalsOnly(totals);

    /** The watched statements by their cancellations, with which they start queries of their own. */
    private final Map<Cancellation, QueryRun> running = new ConcurrentHashMap<>();

    private volatile boolean recordsSteps;

    QueryRunner(SessionState session, Engine engine, CachedPlans caches, Function<Settings, Optimizer> optimizers) {
        this.session = session;
        this.engine = engine;
        this.caches = caches;
        this.optimizers = optimizers;
    }

    @Override
    public void addListener(QueryListener listener) {
        listeners.add(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public void removeListener(QueryListener listener) {
        listeners.remove(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public boolean awaitListeners(Duration timeout) {
        return listeners.await(Objects.requireNonNull(timeout, "timeout"));
    }

    @Override
    public CodegenMetrics codegenMetrics() {
        return totals.snapshot();
    }

    /** The meter of work that only adds to the session's totals. */
    QueryMeter unwatched() {
        return unwatched;
    }

    void recordSteps() {
        recordsSteps = true;
    }

    void close() {
        listeners.close();
    }

    ParsedStatement parse(String sql) {
        long start = System.nanoTime();
        try {
            return new ParsedStatement(sql, session.settings().doubleQuotedIdentifiers(), session.keys());
        } catch (RuntimeException | Error e) {
            throw failed(watch(new Provenance(sql, System.nanoTime() - start, 0, false), false), e);
        }
    }

    Outcome run(ParsedStatement statement, ParameterValues arguments, Cancellation cancellation) {
        return start(statement, arguments, false, cancellation).outcome();
    }

    /** If the caller {@code readsAtOnce}, a query may guess the types of its files, and has begun to run. */
    StartedStatement start(
            ParsedStatement statement, ParameterValues arguments, boolean readsAtOnce, Cancellation cancellation) {
        long start = System.nanoTime();
        Provenance syntax = statement.provenance();
        Command command;
        try {
            command = statement.bind(arguments, session, cancellation);
        } catch (RuntimeException | Error e) {
            throw failed(watch(syntax, false), e);
        }
        long parsing = syntax.parsingNanos() + System.nanoTime() - start;
        Provenance parsed = new Provenance(syntax.text(), parsing, 0, false);
        return readsAtOnce && command instanceof Query
                ? startQuery(command, parsed, cancellation)
                : new StartedStatement(run(command, parsed, cancellation), null);
    }

    private StartedStatement startQuery(Command query, Provenance parsed, Cancellation cancellation) {
        long start = System.nanoTime();
        GuessingSession guessing = new GuessingSession(session, cancellation);
        QueryRun run = null;
        while (true) {
            session.catalog().transactions().beginQuery(cancellation);
            try {
                Outcome outcome = Outcome.of(query, guessing, cancellation);
                guessing.prepare(outcome.plan());
                if (outcome.plan().output().isEmpty()) {
                    guessing.confirm();
                }
                outcome = outcome.with(parsed.analyzedFor(System.nanoTime() - start));
                if (run == null && outcome.plan().output().isEmpty()) {
                    return new StartedStatement(outcome, null);
                }
                run = run != null ? run : watch(outcome.provenance(), false);
                return new StartedStatement(outcome, begin(outcome.plan(), false, run, guessing, cancellation));
            } catch (RuntimeException | Error e) {
                if (!startsAgain(guessing, run, e)) {
                    throw failed(run != null ? run : watch(parsed.analyzedFor(System.nanoTime() - start), false), e);
                }
            } finally {
                session.catalog().transactions().endQuery(cancellation);
            }
        }
    }

    private static boolean startsAgain(GuessingSession guessing, @Nullable QueryRun run, Throwable failure) {
        boolean again = guessing.startsAgainAfter(failure);
        if (again && run != null) {
            run.meters().discard();
            run.enter(Phase.ANALYSIS);
        }
        return again;
    }

    /** A command is reported if it writes, runs a query or fails. */
    Outcome run(Command command, Provenance provenance, Cancellation cancellation) {
        if (command instanceof Query) {
            return analyze(command, provenance, cancellation);
        }
        QueryRun run = watch(provenance, command instanceof ExplainAnalyze);
        if (run == null) {
            return perform(command, null, cancellation).with(Provenance.LISTING);
        }
        running.put(cancellation, run);
        try {
            run.enter(command instanceof BatchInsert ? Phase.EXECUTION : Phase.ANALYSIS);
            if (command instanceof Write) {
                run.start();
            }
            Outcome outcome = perform(command, run, cancellation);
            if (run.hasStarted()) {
                run.addRows(command instanceof CacheTable ? run.meters().lastRows() : outcome.affectedRows());
                run.end(QueryMetrics.Outcome.SUCCEEDED, null);
            }
            return outcome.with(Provenance.LISTING);
        } catch (RuntimeException | Error e) {
            throw failed(run, e);
        } finally {
            running.remove(cancellation);
        }
    }

    private Outcome perform(Command command, @Nullable QueryRun run, Cancellation cancellation) {
        if (run != null && command instanceof MultiInsert several) {
            run.meters().foresee(several.queries());
        }
        // These change nothing before their one query has ended.
        if (!(command instanceof Copy
                || command instanceof CreateTable
                || command instanceof Insert
                || command instanceof ChangeRows
                || command instanceof SaveFiles)) {
            return Outcome.of(command, session, cancellation);
        }
        GuessingSession guessing = new GuessingSession(session, cancellation);
        while (true) {
            try {
                Outcome outcome = Outcome.of(command, guessing, cancellation);
                // A write that is skipped has made no commit, and a fault in its files must still show.
                guessing.confirm();
                return outcome;
            } catch (RuntimeException | Error e) {
                if (!startsAgain(guessing, run, e)) {
                    throw e;
                }
            }
        }
    }

    /** A query is reported when it runs, unless it fails here. */
    private Outcome analyze(Command query, Provenance provenance, Cancellation cancellation) {
        long start = System.nanoTime();
        try {
            return Outcome.of(query, session, cancellation).with(provenance.analyzedFor(System.nanoTime() - start));
        } catch (RuntimeException | Error e) {
            throw failed(watch(provenance.analyzedFor(System.nanoTime() - start), false), e);
        }
    }

    /** Runs the statement of an {@link ExplainAnalyze} that is running. */
    QueryMetrics measure(Command statement, Cancellation cancellation) {
        QueryRun run = Objects.requireNonNull(running.get(cancellation));
        run.start();
        Outcome outcome = perform(statement, run, cancellation);
        run.addRows(statement instanceof Query ? drain(outcome.plan(), cancellation) : outcome.affectedRows());
        return Objects.requireNonNull(run.end(QueryMetrics.Outcome.SUCCEEDED, null));
    }

    QueryMetrics measure(LogicalPlan analyzed, Provenance provenance, Cancellation cancellation) {
        QueryRun run = Objects.requireNonNull(watch(provenance, true));
        running.put(cancellation, run);
        try {
            run.addRows(drain(analyzed, cancellation));
            return Objects.requireNonNull(run.end(QueryMetrics.Outcome.SUCCEEDED, null));
        } catch (RuntimeException | Error e) {
            throw failed(run, e);
        } finally {
            running.remove(cancellation);
        }
    }

    private long drain(LogicalPlan analyzed, Cancellation cancellation) {
        return read(analyzed, batch -> {}, cancellation);
    }

    /** Runs a query to its end, and counts its rows. */
    long read(LogicalPlan analyzed, Consumer<ColumnarBatch> consumer, Cancellation cancellation) {
        QueryContext context = session.newContext(cancellation);
        long rows = 0;
        try (ResultCursor cursor = open(analyzed, context, false)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                cancellation.check();
                rows += batch.size;
                consumer.accept(batch);
            }
        } finally {
            context.memory().close();
        }
        return rows;
    }

    GuardedCursor execute(LogicalPlan analyzed, Provenance provenance, Cancellation cancellation) {
        boolean listing = provenance.commandResult() && readsNoTable(analyzed);
        QueryRun run = listing ? null : watch(provenance, false);
        try {
            return begin(analyzed, listing, run, null, cancellation);
        } catch (RuntimeException | Error e) {
            throw failed(run, e);
        }
    }

    private GuardedCursor begin(
            LogicalPlan analyzed,
            boolean listing,
            @Nullable QueryRun run,
            @Nullable GuessingSession guessing,
            Cancellation cancellation) {
        QueryContext context = session.newContext(cancellation);
        Rehearsal.workBegins();
        context.memory().onClose(Rehearsal::workEnds);
        try {
            long mostRows = Long.MAX_VALUE;
            if (run != null) {
                running.put(cancellation, run);
                mostRows = DeepStack.callIf(analyzed.needsDeepStack(), analyzed::maxRows);
            }
            ResultCursor rows = listing ? openHere(analyzed, context, true) : open(analyzed, context, true);
            if (guessing != null && guessing.isPending()) {
                rows = HeldRows.confirmed(rows, guessing, context.memory());
            }
            if (run != null) {
                run.enter(null);
            }
            return new GuardedCursor(rows, context.memory(), run, mostRows);
        } catch (RuntimeException | Error e) {
            context.memory().close();
            throw e;
        } finally {
            running.remove(cancellation);
        }
    }

    private static boolean readsNoTable(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node.children().size() == 1) {
            node = node.child(0);
        }
        return node instanceof LocalRelation;
    }

    /** A write that is no part of a statement is reported as a query of its own. */
    long write(TableWrite write, Cancellation cancellation) {
        QueryRun run = running.containsKey(cancellation) ? null : watch(Provenance.NONE, false);
        if (run == null) {
            return beginAndWrite(write, cancellation);
        }
        running.put(cancellation, run);
        try {
            long rows = beginAndWrite(write, cancellation);
            run.addRows(rows);
            run.end(QueryMetrics.Outcome.SUCCEEDED, null);
            return rows;
        } catch (RuntimeException | Error e) {
            throw failed(run, e);
        } finally {
            running.remove(cancellation);
        }
    }

    /** The query is optimized, and lists its files, only once the writer has claimed its target and wants the rows. */
    private long beginAndWrite(TableWrite write, Cancellation cancellation) {
        TableWriter writer = write.writer();
        if (!writer.keepsRowsHere()) {
            Transaction.refuseIfOpen(cancellation, "A write to " + write.subject() + " (" + writer.describe() + ")");
        }
        QueryContext context = session.newContext(cancellation);
        MemoryBudget memory = context.memory();
        try (memory) {
            try {
                long rows = writer.begin(context) ? writeRows(write, context) : 0;
                writer.paths().forEach(session.catalog().watches()::written);
                return rows;
            } finally {
                writer.abort();
            }
        }
    }

    private long writeRows(TableWrite write, QueryContext context) {
        TableWriter writer = write.writer();
        RemoteQuery sent = send(write.child(), context, writer.keepsRowsHere());
        if (sent == null) {
            return engine.write(optimize(write, context), context, meter(context));
        }
        RemoteEngine remote = Objects.requireNonNull(session.remote());
        if (endsInLimit(write.child()) || !writer.writeElsewhere(task -> remote.write(sent, task))) {
            receive(sent, writer.newSink());
        }
        return writer.commit();
    }

    /** A limit gathers its rows in one place anyway. */
    private static boolean endsInLimit(LogicalPlan rows) {
        LogicalPlan top = rows;
        while (top instanceof Project) {
            top = top.child(0);
        }
        return top instanceof Limit;
    }

    private ResultCursor open(LogicalPlan analyzed, QueryContext context, boolean outermost) {
        RemoteQuery sent = send(analyzed, context, false);
        return sent == null
                ? openHere(analyzed, context, outermost)
                : ReadView.during(
                        context.cancellation(),
                        () -> Objects.requireNonNull(session.remote()).open(sent));
    }

    private ResultCursor openHere(LogicalPlan analyzed, QueryContext context, boolean outermost) {
        LogicalPlan optimized = optimize(analyzed, context);
        if (outermost) {
            // The old rows of tables that it does not read need not stay while it runs.
            session.catalog().transactions().endQuery(context.cancellation());
        }
        return engine.open(optimized, context, meter(context));
    }

    /** Starts a part of a query that is running, without measuring it. */
    ResultCursor openWithin(LogicalPlan analyzed, QueryContext context) {
        return engine.open(optimize(analyzed, context, null), context, unwatched);
    }

    private void receive(RemoteQuery sent, BatchSink sink) {
        try (ResultCursor cursor = Objects.requireNonNull(session.remote()).open(sent)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                sink.accept(0, batch);
            }
        }
        sink.finish();
    }

    /** As {@link #place}, for a query that is about to run. */
    private @Nullable RemoteQuery send(LogicalPlan analyzed, QueryContext context, boolean intoMemory) {
        RemoteQuery sent = place(analyzed, context, intoMemory);
        return sent == null ? null : started(sent);
    }

    /** As {@link #send}, for rows that only the remote engine can write, wherever they come from. */
    RemoteQuery sendAlways(LogicalPlan analyzed, QueryContext context) {
        return started(request(caches.substitute(analyzed), context));
    }

    private RemoteQuery started(RemoteQuery sent) {
        QueryContext context = sent.context();
        QueryRun run = running.get(context.cancellation());
        if (run == null) {
            return sent;
        }
        run.start();
        run.meters().begin();
        run.enter(Phase.EXECUTION);
        return new RemoteQuery(sent.plan(), context, sent.tuning(), meter(context), sent.local());
    }

    /** The query as the session's remote engine gets it, or null if it runs here. */
    @Nullable
    RemoteQuery place(LogicalPlan analyzed, QueryContext context, boolean intoMemory) {
        RemoteEngine remote = session.remote();
        if (remote == null) {
            return null;
        }
        LogicalPlan plan = caches.substitute(analyzed);
        return QueryRouting.isRemote(plan, intoMemory, remote, this::isCached) ? request(plan, context) : null;
    }

    RemoteQuery request(LogicalPlan plan, QueryContext context) {
        List<Rule<LogicalPlan>> rules = session.extensions().rules();
        if (!rules.isEmpty()) {
            throw SinterException.unsupported(
                    "the optimizer rule " + Names.quote(rules.get(0).name()) + " in a query that runs on Spark");
        }
        return new RemoteQuery(plan, context, session.tuning(), unwatched, part -> openWithin(part, context));
    }

    private boolean isCached(TableRelation relation) {
        for (CatalogEntry entry : session.catalog().entries()) {
            if (relation.table().equals(entry.cache())) {
                return true;
            }
        }
        return caches.holds(relation);
    }

    private QueryMeter meter(QueryContext context) {
        QueryRun run = running.get(context.cancellation());
        return run == null ? unwatched : run.meters().next(totals);
    }

    /** Optimizes a plan that is about to run. */
    private LogicalPlan optimize(LogicalPlan analyzed, QueryContext context) {
        QueryRun run = running.get(context.cancellation());
        if (run == null) {
            return optimize(analyzed, context, null);
        }
        run.start();
        run.meters().begin();
        run.enter(Phase.OPTIMIZATION);
        LogicalPlan optimized = optimize(analyzed, context, run);
        run.enter(Phase.EXECUTION);
        return optimized;
    }

    LogicalPlan optimize(LogicalPlan written, QueryContext context, @Nullable QueryRun run) {
        if (written instanceof TableWrite write) {
            // Rules, the application's among them, see only queries.
            return write.withChild(optimize(write.child(), context, run));
        }
        LogicalPlan analyzed = caches.substitute(written);
        CachedRows.refreshAll(analyzed, context.settings(), context.cancellation());
        Optimizer optimizer = optimizers
                .apply(context.settings())
                .with(session.extensions().rules())
                .within(context);
        if (run == null) {
            return optimizer.execute(analyzed);
        }
        // Filling a cache may have turned the clock to execution.
        run.enter(Phase.OPTIMIZATION);
        StepRecorder steps = run.steps();
        return (steps == null ? optimizer : optimizer.recordedBy(steps)).execute(analyzed);
    }

    private @Nullable QueryRun watch(Provenance provenance, boolean profiled) {
        List<QueryListener> told = listeners.current();
        return told.isEmpty() && !profiled ? null : new QueryRun(provenance, listeners, told, profiled || recordsSteps);
    }

    private static SinterException failed(@Nullable QueryRun run, Throwable thrown) {
        SinterException failure = SinterException.from(thrown);
        if (run != null) {
            run.fail(failure);
        }
        return failure;
    }
}
