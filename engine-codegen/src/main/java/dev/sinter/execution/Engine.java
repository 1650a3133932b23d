package dev.sinter.execution;

import dev.sinter.compiler.ClassCache;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.execution.meter.CodegenTotals;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.TableWriteExec;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.planner.Planner;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Plans and runs optimized queries. Thread-safe. */
public final class Engine implements AutoCloseable {
    private final WorkerPool pool = new WorkerPool();

    /** Keeps the shared classes alive for as long as this engine is open. */
    private final AtomicReference<@Nullable ClassCache> held = new AtomicReference<>(ClassCache.shared());

    /** The context of a query that starts now. */
    public QueryContext newContext(Settings settings, Cancellation cancellation) {
        cancellation.expireAfter(settings.queryTimeout());
        return new QueryContext(
                settings,
                MemoryBudget.of(settings, cancellation),
                cancellation,
                pool.workers(settings.threads(), cancellation));
    }

    public ResultCursor open(LogicalPlan optimized, QueryContext context) {
        return open(optimized, context, unobserved());
    }

    /** Runs a query's blocking operators, and streams its rows. */
    public ResultCursor open(LogicalPlan optimized, QueryContext context, QueryMeter meter) {
        if (optimized.isLarge() && !DeepStack.isCurrent()) {
            ResultCursor rows = DeepStack.call(() -> open(optimized, context, meter));
            return optimized.isDeep() ? new DeepCursor(rows) : rows;
        }
        Query query = new Query(optimized, context, new StageCompiler(context, classes(), meter), meter);
        return query.open(optimized);
    }

    /** Runs a {@link TableWrite} whose writer has begun, and gives what its commit counts. */
    public long write(LogicalPlan optimized, QueryContext context, QueryMeter meter) {
        if (optimized.isLarge() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> write(optimized, context, meter));
        }
        Query query = new Query(optimized, context, new StageCompiler(context, classes(), meter), meter);
        TableWriteExec write = (TableWriteExec) query.compile(optimized, false);
        write.prepare(query.execution);
        return query.execution.state(write);
    }

    /** The physical plan, with each fused operator marked by its stage's number. */
    public String explain(LogicalPlan optimized, QueryContext context, QueryMeter meter) {
        return new Explanation(optimized, context, new StageCompiler(context, classes(), meter)).plan();
    }

    /** Each stage's plan, source and largest method. */
    public String explainCodegen(LogicalPlan optimized, QueryContext context, QueryMeter meter) {
        return new Explanation(optimized, context, new StageCompiler(context, classes(), meter)).stages();
    }

    @Override
    public void close() {
        if (held.getAndSet(null) != null) {
            pool.close();
        }
    }

    private static QueryMeter unobserved() {
        return QueryMeter.totalsOnly(new CodegenTotals());
    }

    private ClassCache classes() {
        ClassCache classes = held.get();
        return classes != null ? classes : ClassCache.shared();
    }

    /** A scalar subquery runs while the query around it is planned, so that its value is a literal like any other. */
    private static final class Query {
        private final Execution execution;
        private final StageCompiler compiler;
        private final Planner planner;
        private final LogicalPlan statement;
        private final QueryMeter meter;

        Query(LogicalPlan statement, QueryContext context, StageCompiler compiler, QueryMeter meter) {
            this.statement = statement;
            this.meter = meter;
            meter.started(context);
            this.compiler = compiler;
            this.execution = new Execution(context, compiler, meter);
            this.planner = new Planner(context, this::valueOf);
        }

        PhysicalPlan compile(LogicalPlan optimized, boolean subquery) {
            PhysicalPlan plan;
            meter.enter(Phase.PLANNING);
            try {
                plan = planner.plan(optimized);
                if (!subquery) {
                    meter.planned(plan);
                } else if (meter.isObserving()) {
                    meter.plannedSubquery(plan, planner.inputRows(statement));
                }
            } finally {
                meter.enter(Phase.EXECUTION);
            }
            if (planner.needsOneWorker()) {
                execution.useOneLane();
            }
            compiler.planned(plan, planner.loopsWithinRows());
            return plan;
        }

        ResultCursor open(LogicalPlan optimized) {
            PhysicalPlan plan = compile(optimized, false);
            return new OrderedStream(plan, plan.prepare(execution), execution);
        }

        private Expression valueOf(ScalarSubquery subquery) {
            PhysicalPlan plan = compile(subquery.plan(), true);
            Literal value = Literal.nullOf(subquery.type());
            int rows = 0;
            try (ResultCursor cursor = new OrderedStream(plan, plan.prepare(execution), execution)) {
                for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                    rows += batch.size;
                    if (rows > 1) {
                        throw ScalarSubquery.tooManyRows().at(subquery.origin());
                    }
                    value = new Literal(batch.columns[0].read(0, new Value()), subquery.type());
                }
            }
            execution.release(plan);
            meter.enter(Phase.PLANNING);
            return value;
        }
    }
}
