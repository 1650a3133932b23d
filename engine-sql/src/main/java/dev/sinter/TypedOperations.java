package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.ObjectPlans;
import dev.sinter.expression.UserCode;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The steps of a {@link Dataset} that hand its objects to the application's code. A function given to {@code filter},
 * {@code map} or {@code flatMap} is called on several threads at once, and once for each row that reaches it. What any
 * function throws is the cause of a {@link SinterException} with SQLSTATE 38000.
 */
public abstract sealed class TypedOperations<T> extends UntypedOperations<T> permits Dataset {
    TypedOperations(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }

    /**
     * The same rows as objects of a class. Fields find their columns by name, and a scalar takes the only column. A
     * column that is missing, or whose type does not widen to its field's, is an error here.
     */
    public <U> Dataset<U> as(Class<U> type) {
        return as(Encoders.of(type));
    }

    /** As {@link #as(Class)}. */
    public <U> Dataset<U> as(Encoder<U> target) {
        Encoding encoding = target.encoding();
        encoding.checkConstructible();
        encoding.reader(RowCursor.schemaOf(plan).fields(), zone());
        return new Dataset<>(session, plan, lineage, target);
    }

    /** Keeps the objects for which a function is true. */
    public Dataset<T> filter(FilterFunction<T> function) {
        LogicalPlan filtered = ObjectPlans.filter(plan, encoder().encoding(), zone(), function);
        return new Dataset<>(session, filtered, lineage.derived(), encoder);
    }

    /** Replaces each object by a function's result, whose class gives the columns. */
    public <U> Dataset<U> map(MapFunction<T, U> function, Class<U> result) {
        return map(function, Encoders.of(result));
    }

    public <U> Dataset<U> map(MapFunction<T, U> function, Encoder<U> result) {
        LogicalPlan mapped = ObjectPlans.map(plan, encoder().encoding(), zone(), function, result.encoding());
        return new Dataset<>(session, mapped, Lineage.source(), result);
    }

    /** Replaces each object by those of an iterator, which is read to its end before any of them is passed on. */
    public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, Class<U> result) {
        return flatMap(function, Encoders.of(result));
    }

    public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, Encoder<U> result) {
        LogicalPlan mapped = ObjectPlans.flatMap(plan, encoder().encoding(), zone(), function, result.encoding());
        return new Dataset<>(session, mapped, Lineage.source(), result);
    }

    /** An inner join that keeps each side's objects whole. */
    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> other, Column condition) {
        return joinWith(other, condition, "inner");
    }

    /** Pairs the objects that match. In an outer join the missing side is null. A semi or anti join is an error. */
    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> other, Column condition, String type) {
        return Pairs.join(this, other, condition, type);
    }

    /** Each row as a JSON object, without its NULL fields. */
    public Dataset<String> toJSON() {
        return select(Functions.to_json(Functions.struct(Functions.col("*"))).as("value"))
                .as(Encoders.STRING());
    }

    /** Runs the query, and hands each object to a function, in order and on this thread. */
    public void foreach(ForeachFunction<T> function) {
        visit("foreach", function);
    }

    /** Runs the query, and combines its objects in order and on this thread. None is an error, SQLSTATE 02000. */
    public T reduce(ReduceFunction<T> function) {
        List<T> result = new ArrayList<>(1);
        visit("reduce", next -> {
            if (result.isEmpty()) {
                result.add(next);
            } else {
                result.set(0, function.call(result.get(0), next));
            }
        });
        if (result.isEmpty()) {
            throw new SinterException("02000", "The dataset has no rows to reduce");
        }
        return result.get(0);
    }

    private void visit(String method, ForeachFunction<T> function) {
        try (RowCursor cursor = open(encoder.readable(session, plan), new Cancellation())) {
            Supplier<T> reader = encoder.reader(cursor);
            while (cursor.next()) {
                T next = reader.get();
                try {
                    function.call(next);
                } catch (Throwable thrown) {
                    throw cursor.fail(
                            new UserCode("the function given to " + method, function.getClass()).failure(thrown));
                }
            }
        }
    }

    private ZoneId zone() {
        return session.state().settings().timeZone();
    }
}
