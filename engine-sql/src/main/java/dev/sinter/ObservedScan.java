package dev.sinter;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.result.RowCursor;
import dev.sinter.session.InnerQueries;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.BatchSource;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes a query's batches on, and lends each to a second query that aggregates them. Both queries pull their rows, so
 * the second runs on a thread of its own, and the two take turns.
 */
final class ObservedScan implements BatchIterator {
    /** The aggregates, over a relation that stands for the observed rows. */
    private record Metrics(
            SessionState session,
            InnerQueries queries,
            Observation observation,
            TableRelation rows,
            LogicalPlan plan) {}

    private final Metrics metrics;
    private final LogicalPlan input;
    private final List<Integer> ordinals;
    private final QueryContext context;
    private final Semaphore offered = new Semaphore(0);
    private final Semaphore wanted = new Semaphore(0);
    private @Nullable BatchIterator batches;
    private @Nullable CompletableFuture<Observation.Result> result;

    /** Null at the end. The semaphores publish it. */
    private @Nullable ColumnarBatch lent;

    private ObservedScan(Metrics metrics, LogicalPlan input, List<Integer> ordinals, QueryContext context) {
        this.metrics = metrics;
        this.input = input;
        this.ordinals = ordinals;
        this.context = context;
    }

    static DataFrame observe(DataFrame frame, Observation observation, List<Column> aggregates) {
        SessionState session = frame.session.state();
        InnerQueries queries = new InnerQueries(session, "observe");
        Schema schema = DeclaredSchema.of(frame.plan);
        TableRelation standIn = frame.relationOver("observed", new MemoryTable(schema));
        LogicalPlan plan = frame.restated(standIn).groupBy().aggregate(aggregates).plan;
        checkOnePass(plan);
        Metrics metrics = new Metrics(session, queries, observation, standIn, plan);
        Table table = queries.table(
                "observe",
                schema,
                List.of(frame.plan),
                (inputs, request, context) ->
                        single(() -> new ObservedScan(metrics, inputs.get(0), request.ordinals(), context)));
        observation.attach();
        return frame.restated(frame.relationOver("observe", table).declaring(frame.schema()));
    }

    /** The rows come by only once, and the optimizer may read them again for what is refused here, as Spark refuses it. */
    private static void checkOnePass(LogicalPlan plan) {
        boolean aggregates = false;
        for (LogicalPlan node = plan; !node.children().isEmpty(); node = node.child(0)) {
            aggregates |= node instanceof Aggregate;
            boolean plain = (node instanceof Aggregate || node instanceof Project)
                    && node.subqueries().isEmpty();
            for (Expression expression : node.expressions()) {
                plain &= !expression.exists(part -> part instanceof AggregateCall call && call.distinct());
            }
            if (!plain) {
                throw new SinterException(
                        "42K0E", "observe takes no DISTINCT aggregate, window function, generator or subquery");
            }
        }
        if (!aggregates) {
            throw new SinterException("42K0E", "observe needs an aggregate, such as count(\"*\")");
        }
    }

    @Override
    public synchronized void open(int morsel) {
        context.memory().onClose(this::close);
        batches = metrics.queries().open(input, context);
        if (!metrics.observation().isComplete()) {
            CompletableFuture<Observation.Result> started = CompletableFuture.supplyAsync(this::aggregate, task -> {
                Thread thread = new Thread(task, "sinter-observation");
                thread.setDaemon(true);
                thread.start();
            });
            // A query that has ended wants nothing more, and must not be waited for.
            result = started;
            CompletableFuture<?> unused = started.whenComplete((row, failure) -> wanted.release());
            wanted.acquireUninterruptibly();
        }
    }

    @Override
    public synchronized @Nullable ColumnarBatch next() {
        ColumnarBatch batch;
        try {
            batch = batches == null ? null : batches.next();
        } catch (RuntimeException | Error e) {
            lend(null);
            result = null;
            throw e;
        }
        lend(batch);
        if (batch == null) {
            report(true);
            return null;
        }
        return select(batch, ordinals);
    }

    @Override
    public synchronized void close() {
        BatchIterator open = batches;
        batches = null;
        if (open != null) {
            open.close();
        }
        lend(null);
        if (result != null && !result.isCompletedExceptionally()) {
            report(false);
        }
    }

    /** Returns when the other query has finished with the batch. After null, that query runs to its end. */
    private void lend(@Nullable ColumnarBatch batch) {
        if (result != null && !result.isDone()) {
            lent = batch;
            offered.release();
            wanted.acquireUninterruptibly();
        }
    }

    private void report(boolean ofAllRows) {
        CompletableFuture<Observation.Result> ended = result;
        result = null;
        try {
            if (ended != null) {
                metrics.observation().report(ended.join(), ofAllRows);
            }
        } catch (CompletionException e) {
            throw SinterException.from(Objects.requireNonNull(e.getCause()));
        }
    }

    /** It has a cancellation of its own, since it must still give a row when the reader has closed the first query. */
    private Observation.Result aggregate() {
        Table feed = metrics.queries()
                .table(
                        "observed",
                        metrics.rows().table().schema(),
                        List.of(),
                        (inputs, request, unused) -> single(() -> borrower(request.ordinals())));
        LogicalPlan plan = metrics.plan()
                .transformUp(node -> node instanceof TableRelation relation
                                && relation.table().equals(metrics.rows().table())
                        ? new TableRelation("observed", feed, relation.output())
                        : node);
        QueryContext own = metrics.session().newContext(new Cancellation());
        MemoryBudget memory = own.memory();
        try (memory;
                BatchIterator rows = metrics.queries().open(plan, own)) {
            ColumnarBatch batch = Objects.requireNonNull(rows.next()).copy();
            List<Map.Entry<String, Literal>> constants = new ArrayList<>();
            @Nullable Object[] values = new Object[batch.columns.length];
            for (int i = 0; i < values.length; i++) {
                Value value =
                        new Value().copyFrom(batch.columns[i].read(0, new Value()), batch.columns[i].type.layout());
                constants.add(Map.entry(plan.output().get(i).name(), new Literal(value, batch.columns[i].type)));
                values[i] = Actions.object(
                        batch.columns[i].read(0, new Value()),
                        batch.columns[i].type,
                        own.settings().dialect().javaTime());
            }
            return new Observation.Result(
                    new Row(RowCursor.schemaOf(plan), values, own.settings().timeZone()), constants);
        }
    }

    private BatchIterator borrower(List<Integer> columns) {
        return new BatchIterator() {
            private boolean exhausted;

            @Override
            public void open(int morsel) {}

            @Override
            public @Nullable ColumnarBatch next() {
                if (exhausted) {
                    return null;
                }
                wanted.release();
                offered.acquireUninterruptibly();
                ColumnarBatch batch = lent;
                exhausted = batch == null;
                return batch == null ? null : select(batch, columns);
            }
        };
    }

    private static ColumnarBatch select(ColumnarBatch batch, List<Integer> ordinals) {
        return new ColumnarBatch(ordinals.stream().map(i -> batch.columns[i]).toArray(ColumnVector[]::new), batch.size);
    }

    private static BatchSource single(Supplier<BatchIterator> iterators) {
        return new BatchSource() {
            @Override
            public int morsels() {
                return 1;
            }

            @Override
            public BatchIterator newIterator() {
                return iterators.get();
            }
        };
    }
}
