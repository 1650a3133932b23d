package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query, built a step at a time. Each step is checked at once and gives a new Dataset; nothing runs until an
 * action such as {@link #collect}, {@link #count} or {@link #show}, and every action runs the query afresh.
 *
 * <pre>{@code
 * session.table("orders")
 *         .filter(col("amount").gt(100))
 *         .groupBy("city").agg(sum("amount").as("total"))
 *         .orderBy(col("total").desc())
 *         .show();
 * }</pre>
 */
public sealed class Dataset<T> extends TypedOperations<T> permits DataFrame {
    Dataset(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }

    /** Names this DataFrame, so that {@code col("name.column")} finds its columns after a join. */
    public Dataset<T> as(String name) {
        return typed(deriveByPosition(new SubqueryAlias(name, List.of(), plan)));
    }

    /** The same as {@link #as}. */
    public Dataset<T> alias(String name) {
        return as(name);
    }

    public Dataset<T> filter(Column condition) {
        try {
            return typed(overAllColumns(
                    input -> new UnresolvedFilter(lineage.bind(condition.operand(), input.output()), input)));
        } catch (SinterException e) {
            if (!lineage.isJoin() || !e.sqlState().equals("42703")) {
                throw e;
            }
            return typed(Joins.filter(toDF(), condition));
        }
    }

    /** Keeps the rows for which a SQL condition is true. */
    public Dataset<T> filter(String condition) {
        return filter(Functions.expr(condition));
    }

    public Dataset<T> where(Column condition) {
        return filter(condition);
    }

    public Dataset<T> where(String condition) {
        return filter(condition);
    }

    public Dataset<T> orderBy(Column... keys) {
        if (keys.length == 0) {
            throw new SinterException("42000", "orderBy needs at least one key");
        }
        List<SortOrder> order = Stream.of(keys).map(Column::sortOrder).toList();
        return typed(overAllColumns(input ->
                new UnresolvedSort(SortOrder.mapKeys(order, key -> lineage.bind(key, input.output())), input)));
    }

    public Dataset<T> orderBy(String first, String... rest) {
        return orderBy(named(first, rest));
    }

    public Dataset<T> sort(Column... keys) {
        return orderBy(keys);
    }

    public Dataset<T> sort(String first, String... rest) {
        return orderBy(first, rest);
    }

    public Dataset<T> limit(int rows) {
        return typed(deriveByPosition(new UnresolvedLimit(Literal.of(rows), null, plan)));
    }

    /**
     * Asks for a way to join or partition these rows, as in {@code hint("broadcast")} or
     * {@code hint("repartition", 8, "city")}. A parameter is a number, a column or a column's name. As in Spark, a hint
     * that is not known is ignored.
     */
    public Dataset<T> hint(String name, Object... parameters) {
        Hint hint = Hint.named(name);
        if (hint == null) {
            return this;
        }
        List<Expression> values = new ArrayList<>();
        for (Object parameter : parameters) {
            Column column = parameter instanceof Column given
                    ? given
                    : parameter instanceof String text ? Functions.col(text) : Functions.lit(parameter);
            values.add(bind(column.operand()));
        }
        return typed(deriveByPosition(new UnresolvedHints(List.of(new UnresolvedHints.Written(hint, values)), plan)));
    }

    public Dataset<T> distinct() {
        return typed(deriveByPosition(new Select(plan.output(), plan).distinct(true)));
    }

    /** Skips the first rows. */
    public Dataset<T> offset(int rows) {
        return typed(deriveByPosition(new UnresolvedLimit(null, Literal.of(rows), plan)));
    }

    public Dataset<T> dropDuplicates() {
        return distinct();
    }

    /** Keeps one row, any one, of those that agree in these columns. */
    public Dataset<T> dropDuplicates(String[] columns) {
        return typed(SetOperations.dropDuplicates(toDF(), List.of(columns)));
    }

    public Dataset<T> dropDuplicates(String first, String... rest) {
        return typed(SetOperations.dropDuplicates(toDF(), LogicalPlan.concat(List.of(first), List.of(rest))));
    }

    /** SQL's UNION ALL: columns match by position, and duplicates stay. */
    public Dataset<T> union(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.UNION, true, toDF(), other.toDF()));
    }

    public Dataset<T> unionAll(Dataset<T> other) {
        return union(other);
    }

    /** As {@link #union}, but columns and the fields of structs match by name. */
    public Dataset<T> unionByName(Dataset<T> other) {
        return unionByName(other, false);
    }

    /** With {@code allowMissingColumns}, a column that one side lacks is NULL in its rows. */
    public Dataset<T> unionByName(Dataset<T> other, boolean allowMissingColumns) {
        return typed(SetOperations.unionByName(toDF(), other.toDF(), allowMissingColumns));
    }

    /** The different rows that both have. */
    public Dataset<T> intersect(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.INTERSECT, false, toDF(), other.toDF()));
    }

    public Dataset<T> intersectAll(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.INTERSECT, true, toDF(), other.toDF()));
    }

    /** The different rows that the other lacks. */
    public Dataset<T> except(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.EXCEPT, false, toDF(), other.toDF()));
    }

    public Dataset<T> exceptAll(Dataset<T> other) {
        return typed(SetOperations.byPosition(SetOperation.Kind.EXCEPT, true, toDF(), other.toDF()));
    }

    /** Keeps each row with a probability. The seed is chosen now, so each action sees the same sample. */
    public Dataset<T> sample(double fraction) {
        return sample(false, fraction);
    }

    public Dataset<T> sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    public Dataset<T> sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
    }

    /** With replacement, the fraction is the number of copies that a row has on average. */
    public Dataset<T> sample(boolean withReplacement, double fraction, long seed) {
        return typed(
                withReplacement
                        ? Samples.withReplacement(toDF(), fraction, seed)
                        : Samples.withoutReplacement(toDF(), fraction, seed));
    }

    /** Puts each row into exactly one part, with a probability in proportion to its weight. */
    public List<Dataset<T>> randomSplitAsList(double[] weights, long seed) {
        return Samples.split(toDF(), weights, seed).stream().map(this::typed).toList();
    }

    public Dataset<T>[] randomSplit(double[] weights) {
        return randomSplit(weights, ThreadLocalRandom.current().nextLong());
    }

    @SuppressWarnings("unchecked")
    public Dataset<T>[] randomSplit(double[] weights, long seed) {
        return (Dataset<T>[]) randomSplitAsList(weights, seed).toArray(new Dataset<?>[0]);
    }

    /** Deals the rows out evenly. Queries run in parallel without it, so it is seldom a gain. */
    public Dataset<T> repartition(int partitions) {
        return hint("repartition", partitions);
    }

    /** Brings rows with equal keys together. */
    public Dataset<T> repartition(Column... keys) {
        return partitioned(0, keys);
    }

    public Dataset<T> repartition(int partitions, Column... keys) {
        if (partitions <= 0) {
            throw new SinterException("22023", "The number of partitions must be positive, not " + partitions);
        }
        return partitioned(partitions, keys);
    }

    /** Has at most this many workers read the rows. */
    public Dataset<T> coalesce(int partitions) {
        return hint("coalesce", partitions);
    }

    /** Sorts all rows, which leaves each partition sorted too. */
    public Dataset<T> sortWithinPartitions(Column... keys) {
        return orderBy(keys);
    }

    public Dataset<T> sortWithinPartitions(String first, String... rest) {
        return orderBy(first, rest);
    }

    /**
     * Has the next action store these rows as columns, which every query that contains this one then reads. They are
     * computed again after a table in memory that they came from has changed; files and objects are not watched.
     */
    public Dataset<T> cache() {
        session.state().caches().add(plan);
        return this;
    }

    public Dataset<T> persist() {
        return cache();
    }

    public Dataset<T> persist(StorageLevel level) {
        return level == StorageLevel.NONE ? this : cache();
    }

    /** Frees the stored rows, so that actions compute them again. */
    public Dataset<T> unpersist() {
        session.state().caches().remove(plan);
        return this;
    }

    public Dataset<T> unpersist(boolean blocking) {
        return unpersist();
    }

    /** MEMORY_ONLY from {@link #cache} until {@link #unpersist}, and otherwise NONE. */
    public StorageLevel storageLevel() {
        return session.state().caches().holds(plan) ? StorageLevel.MEMORY_ONLY : StorageLevel.NONE;
    }

    /** Applies the application's own steps in the middle of a chain. */
    public <U> Dataset<U> transform(Function<Dataset<T>, Dataset<U>> steps) {
        return steps.apply(this);
    }

    private Dataset<T> partitioned(int partitions, Column[] keys) {
        int width = plan.output().size();
        LogicalPlan keyed = analyze(new Select(LogicalPlan.concat(plan.output(), items(List.of(keys))), plan));
        List<Expression> values =
                List.copyOf(keyed.output().subList(width, keyed.output().size()));
        Hinted moved = new Hinted(Hint.REPARTITION, partitions, values, keyed);
        return typed(deriveByPosition(new Project(keyed.output().subList(0, width), moved)));
    }
}
