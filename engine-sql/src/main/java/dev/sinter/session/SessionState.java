package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.command.CachedRows;
import dev.sinter.command.CreateView;
import dev.sinter.command.Environment;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.NewEntry;
import dev.sinter.command.TableName;
import dev.sinter.context.Cancellation;
import dev.sinter.context.QueryContext;
import dev.sinter.context.Settings;
import dev.sinter.execution.Engine;
import dev.sinter.execution.ResultCursor;
import dev.sinter.expression.Attribute;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.optimizer.cost.Estimator;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import dev.sinter.storage.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's settings, catalog and engine. Every failure that leaves it is a {@link SinterException}, and none harms
 * the session. Thread-safe.
 */
public final class SessionState implements Environment, AutoCloseable {
    private final Catalog catalog = new Catalog();
    private final Settings initial;
    private final Engine engine;
    private final Function<Settings, Optimizer> optimizer;
    private volatile Settings settings;
    private volatile boolean closed;

    /** A session with some settings changed from their defaults. */
    public SessionState(Map<String, String> changed) {
        this(changed, Optimizer::new);
    }

    /** A session that asks for an optimizer for each query. */
    public SessionState(Map<String, String> changed, Function<Settings, Optimizer> optimizer) {
        this.optimizer = optimizer;
        Settings chosen = Settings.defaults();
        for (Map.Entry<String, String> setting : changed.entrySet()) {
            chosen = chosen.with(setting.getKey(), setting.getValue());
        }
        initial = chosen;
        settings = chosen;
        engine = new Engine();
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public synchronized void set(String key, String value) {
        settings = settings.with(key, value);
    }

    @Override
    public synchronized void reset(@Nullable String key) {
        settings = key == null ? initial : settings.reset(key, initial);
    }

    @Override
    public Analyzer analyzer() {
        return new Analyzer(catalog, FunctionRegistry.builtIn(), settings);
    }

    public LogicalPlan analyze(LogicalPlan plan) {
        return guarded(() -> analyzer().analyze(plan));
    }

    /**
     * A query gives its analyzed plan, unexecuted. A command runs at once and gives its rows as a {@link LocalRelation},
     * which has no columns if it has no result.
     */
    public LogicalPlan parseAndRun(String sql, Cancellation cancellation) {
        return guarded(() -> SqlParser.statement(sql, settings.timeZone()).run(this, cancellation));
    }

    /** Starts a query on the tables as they are now. */
    public ResultCursor execute(LogicalPlan analyzed, Cancellation cancellation) {
        return guarded(() -> {
            QueryContext context = engine.newContext(settings, cancellation);
            return new GuardedCursor(engine.open(optimize(analyzed, context), context));
        });
    }

    @Override
    public void load(LogicalPlan analyzed, MemoryTable target, Cancellation cancellation) {
        QueryContext context = engine.newContext(settings, cancellation);
        LogicalPlan optimized = optimize(analyzed, context);
        TableWriter writer = target.append(context);
        engine.run(optimized, context, writer::newSink);
        writer.commit();
    }

    /** Describes a parsed or analyzed query. The mode is simple, extended, cost or codegen. */
    public String explain(LogicalPlan plan, String mode) {
        return explain(plan, ExplainMode.of(mode), new Cancellation());
    }

    @Override
    public String explain(LogicalPlan plan, ExplainMode mode, Cancellation cancellation) {
        return guarded(() -> {
            LogicalPlan analyzed = analyzer().analyze(plan);
            QueryContext context = engine.newContext(settings, cancellation);
            LogicalPlan optimized = optimize(analyzed, context);
            if (mode == ExplainMode.CODEGEN) {
                return engine.explainCodegen(optimized, context);
            }
            String physical = "== Physical Plan ==\n" + engine.explain(optimized, context);
            if (mode == ExplainMode.COST) {
                return "== Optimized Logical Plan ==\n" + new Estimator().explain(optimized) + "\n" + physical;
            }
            return mode == ExplainMode.SIMPLE
                    ? physical
                    : "== Parsed Logical Plan ==\n" + plan
                            + "\n== Analyzed Logical Plan ==\n" + columnsOf(analyzed) + "\n" + analyzed
                            + "\n== Optimized Logical Plan ==\n" + optimized
                            + "\n" + physical;
        });
    }

    /** Names a query for the rest of the session. */
    public void createTempView(String name, LogicalPlan analyzed, boolean replace) {
        guarded(() -> {
            NewEntry target = new NewEntry(
                    new TableName(SqlParser.tableName(name), null),
                    true,
                    replace ? NewEntry.IfTaken.REPLACE : NewEntry.IfTaken.FAIL);
            return new CreateView(target, List.of(), analyzed).run(this, new Cancellation());
        });
    }

    /** Stops the workers and frees the tables. */
    @Override
    public void close() {
        closed = true;
        engine.close();
        for (CatalogEntry entry : catalog.entries()) {
            catalog.drop(entry);
        }
    }

    private LogicalPlan optimize(LogicalPlan analyzed, QueryContext context) {
        CachedRows.refreshAll(analyzed, context.cancellation());
        return optimizer.apply(context.settings()).execute(analyzed);
    }

    private static String columnsOf(LogicalPlan analyzed) {
        StringJoiner columns = new StringJoiner(", ");
        for (Attribute column : analyzed.output()) {
            columns.add(column.name().replaceAll("\\p{Cc}", " ") + ": " + column.type());
        }
        return columns.toString();
    }

    private <T> T guarded(Supplier<T> work) {
        if (closed) {
            throw new SinterException("08003", "The session is closed");
        }
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            throw SinterException.from(e);
        }
    }
}
