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
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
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
        return typed(overAllColumns(input -> new UnresolvedFilter(lineage.bind(condition.operand(), input.output()), input)));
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

    /** SQL's UNION ALL: columns match by position, and duplicates stay. */
    public Dataset<T> union(Dataset<T> other) {
        return typed(deriveByPosition(new SetOperation(SetOperation.Kind.UNION, true, List.of(plan, apart(other.plan)))));
    }
}
