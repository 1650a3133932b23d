package dev.sinter.session;

import dev.sinter.analysis.Analyzer;
import dev.sinter.analysis.FileOpener;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.catalog.Catalog;
import dev.sinter.command.Query;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.execution.Engine;
import dev.sinter.execution.ResultCursor;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ColumnarBatch;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a few tiny queries on a spare thread, once in a JVM, so that the application's own find their classes loaded and
 * linked. The first starts with the first session, and is ahead of its statement, which has to wait for the parser. The
 * others run only while no session is at work.
 *
 * <p>They have a catalog and a memory budget of their own, read no file, and tell no listener.
 */
final class Rehearsal implements Runnable {
    private static final List<String> QUERIES = List.of("""
            SELECT a.k, b.name, sum(a.price * (1 - a.price)) AS total, avg(a.price), count(*), min(a.day), max(b.name)
            FROM facts a JOIN names b ON a.k = b.k, names c
            WHERE c.k = a.id AND a.day BETWEEN DATE '2020-01-01' AND DATE '2020-01-01' + INTERVAL 3 MONTH
              AND b.name LIKE 'n%' AND c.name IN ('n1', 'n2') AND (a.price > 0.5 OR a.k <> 2)
            GROUP BY a.k, b.name HAVING sum(a.price) > 0 ORDER BY total DESC, 1 LIMIT 10""", """
            SELECT year(day) AS y, sum(CASE WHEN name IS NULL THEN 0 ELSE price END) / sum(price + 1), count(DISTINCT id)
            FROM facts f LEFT JOIN names n ON f.k = n.k AND substr(name, 1, 1) = 'n'
            WHERE EXISTS (SELECT * FROM names WHERE k = f.id) AND id NOT IN (SELECT k FROM names WHERE name LIKE '%9%')
              AND price <= (SELECT 2 * avg(price) FROM facts WHERE k = f.k) AND id < (SELECT max(id) FROM facts)
            GROUP BY y ORDER BY y""", """
            SELECT k, coalesce(name, 'all'), round(total, 1), rank() OVER (PARTITION BY k ORDER BY total DESC)
            FROM (SELECT k, name, sum(price) AS total FROM facts JOIN names USING (k) GROUP BY ROLLUP (k, name)
                  UNION ALL SELECT DISTINCT k, CAST(day AS STRING), price FROM facts) t""");

    private static final String TABLES = """
            WITH facts AS (SELECT id, id % 3 AS k, CAST(id AS DECIMAL(9, 2)) AS price,
                                  date_add(DATE '2020-01-01', int(id)) AS day FROM range(40)),
                 names AS (SELECT id AS k, concat('n', id) AS name FROM range(9))
            """;

    /** Enough for the JIT to compile the busiest methods of the front end. */
    private static final int ROUNDS = 5;

    static final int STEPS = 1 + ROUNDS * QUERIES.size();
    /** Once the front end has been loaded, one query also loads the code generator and Janino. */
    private static final int COMPILING_STEP = 1 + QUERIES.size();

    private static final int QUIET_MILLIS = 10;
    private static final int MOST_PAUSES = 60_000 / QUIET_MILLIS;
    private static final long MEMORY_BYTES = 64 << 20;

    /** The calls and queries that are under way in all sessions, and how many have ever begun. */
    private static final AtomicInteger ACTIVE = new AtomicInteger();

    private static final AtomicInteger BEGUN = new AtomicInteger();

    /** The steps that have been taken. A later session goes on where one that was closed left off. */
    private static final AtomicInteger TAKEN = new AtomicInteger();

    private static final AtomicBoolean RUNNING = new AtomicBoolean();

    private final Engine engine;
    private final Cancellation cancellation = new Cancellation();
    private final Thread thread = new DeepStack(this, "sinter-rehearsal");

    Rehearsal(Engine engine) {
        this.engine = engine;
    }

    /** Null if there is no thread to spare, or nothing left to do. */
    static @Nullable Rehearsal start(Engine engine, Settings settings) {
        if (settings.threads() == 1 || TAKEN.get() >= STEPS || !RUNNING.compareAndSet(false, true)) {
            return null;
        }
        Rehearsal rehearsal = new Rehearsal(engine);
        rehearsal.thread.setContextClassLoader(null);
        rehearsal.thread.start();
        return rehearsal;
    }

    static void workBegins() {
        ACTIVE.incrementAndGet();
        BEGUN.incrementAndGet();
    }

    static void workEnds() {
        ACTIVE.decrementAndGet();
    }

    /** Returns when the thread has ended, so that it keeps no class loader alive. */
    void stop() {
        cancellation.cancel();
        LockSupport.unpark(thread);
        try {
            thread.join(TimeUnit.SECONDS.toMillis(1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        try {
            int seen = -1;
            for (int pauses = 0; TAKEN.get() < STEPS && pauses < MOST_PAUSES; ) {
                cancellation.check();
                if (TAKEN.get() == 0 || (ACTIVE.get() == 0 && BEGUN.get() == seen)) {
                    take(TAKEN.getAndIncrement());
                } else {
                    // Work that is under way now must have been over for a whole pause.
                    seen = ACTIVE.get() == 0 ? BEGUN.get() : -1;
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS));
                    pauses++;
                }
            }
        } catch (RuntimeException | VirtualMachineError e) {
            // It was stopped, or the JVM is short of memory. No query depends on it.
        } finally {
            RUNNING.set(false);
        }
    }

    /** Takes a step, and counts the rows that it gives. */
    long take(int step) {
        Settings settings = Settings.defaults().with("codegen", step == COMPILING_STEP ? "strict" : "on");
        LogicalPlan written = step == 0
                ? firstQuery()
                : ((Query) SqlParser.statement(TABLES + QUERIES.get((step - 1) % QUERIES.size()), ZoneOffset.UTC))
                        .plan();
        LogicalPlan analyzed = new Analyzer(
                        new Catalog(), FunctionRegistry.builtIn(), FileOpener.NONE, settings, cancellation)
                .analyze(written);
        try (MemoryBudget memory = new MemoryBudget(MEMORY_BYTES)) {
            QueryContext context = new QueryContext(settings, memory, cancellation, Workers.SERIAL);
            LogicalPlan optimized = new Optimizer(settings).within(context).execute(analyzed);
            long rows = 0;
            try (ResultCursor cursor = engine.open(optimized, context)) {
                for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                    rows += batch.size;
                }
            }
            return rows;
        }
    }

    /** {@code SELECT id % 3, count(id), sum(decimal(id)) FROM range(9) GROUP BY 1 ORDER BY 1}, without the parser. */
    private static LogicalPlan firstQuery() {
        Expression id = new UnresolvedAttribute(List.of("id"));
        List<Expression> items = List.of(
                new UnresolvedArithmetic(Arithmetic.Operator.REMAINDER, id, Literal.of(3)),
                new UnresolvedFunction("count", List.of(id)),
                new UnresolvedFunction("sum", List.of(new UnresolvedCast(id, new DecimalType(9, 2)))));
        Select select = new Select(items, new UnresolvedTableFunction("range", List.of(Literal.of(9))))
                .groupBy(GroupBy.of(List.of(Literal.of(1))));
        return new UnresolvedSort(List.of(new SortOrder(Literal.of(1), true)), select);
    }
}
