package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Hint;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.result.RowCursor;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A query, built a step at a time. Each step is checked at once and gives a new DataFrame; nothing runs until an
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
public final class DataFrame {
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    private final Session session;
    private final LogicalPlan plan;
    private final Lineage lineage;

    DataFrame(Session session, LogicalPlan analyzed, Lineage lineage) {
        this.session = session;
        this.plan = analyzed;
        this.lineage = lineage;
    }

    public Schema schema() {
        return RowCursor.schemaOf(plan);
    }

    /** The columns' names. */
    public String[] columns() {
        return plan.output().stream().map(Attribute::name).toArray(String[]::new);
    }

    /** A column of this very DataFrame, or all of them for {@code "*"}, which tells the sides of a join apart. */
    public Column col(String name) {
        Expression parsed = ColumnNames.parse(name);
        List<Attribute> found = analyze(new Select(List.of(parsed), plan)).output();
        if (!plan.outputSet().containsAll(found)) {
            throw new SinterException("42703", "The DataFrame has no column `" + name + "`");
        }
        return Column.of(new BoundColumn(lineage, found, parsed instanceof Star));
    }

    /** Names this DataFrame, so that {@code col("name.column")} finds its columns after a join. */
    public DataFrame as(String name) {
        return deriveByPosition(new SubqueryAlias(name, List.of(), plan));
    }

    /** The same as {@link #as}. */
    public DataFrame alias(String name) {
        return as(name);
    }

    public DataFrame select(Column... columns) {
        return derive(new Select(items(List.of(columns)), plan));
    }

    public DataFrame select(String first, String... rest) {
        return select(named(first, rest));
    }

    /** Selects SQL expressions, each of which may have an alias. */
    public DataFrame selectExpr(String... expressions) {
        return select(Stream.of(expressions).map(Functions::expr).toArray(Column[]::new));
    }

    /** Replaces the column of this name, or else adds one at the end. */
    public DataFrame withColumn(String name, Column value) {
        List<Expression> items = new ArrayList<>();
        boolean replaced = false;
        for (Attribute column : plan.output()) {
            boolean same = column.name().equalsIgnoreCase(name);
            items.add(same ? bind(value.as(name).item()) : column);
            replaced |= same;
        }
        if (!replaced) {
            items.add(bind(value.as(name).item()));
        }
        DataFrame result = derive(new Select(items, plan));
        if (result.plan.output().size() != items.size()) {
            throw new SinterException("42000", "withColumn takes one column, not " + value);
        }
        return result;
    }

    /** Renames a column, if there is one of that name. */
    public DataFrame withColumnRenamed(String name, String newName) {
        List<Expression> items = new ArrayList<>();
        for (Attribute column : plan.output()) {
            items.add(column.name().equalsIgnoreCase(name) ? new Alias(column, newName) : column);
        }
        return derive(new Select(items, plan));
    }

    /** Leaves out the columns with these names, if there are any. */
    public DataFrame drop(String... names) {
        return without(column -> Stream.of(names).anyMatch(column.name()::equalsIgnoreCase));
    }

    /** Leaves out one column, such as one side's key after a join. */
    public DataFrame drop(Column column) {
        Set<Attribute> dropped = select(column).plan.outputSet();
        return without(dropped::contains);
    }

    public DataFrame filter(Column condition) {
        return overAllColumns(input -> new UnresolvedFilter(lineage.bind(condition.operand(), input.output()), input));
    }

    /** Keeps the rows for which a SQL condition is true. */
    public DataFrame filter(String condition) {
        return filter(Functions.expr(condition));
    }

    public DataFrame where(Column condition) {
        return filter(condition);
    }

    public DataFrame where(String condition) {
        return filter(condition);
    }

    /** Pairs every row with every row of the other. */
    public DataFrame crossJoin(DataFrame right) {
        return join(right, Functions.lit(true));
    }

    /** An inner join. */
    public DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** The type is inner, cross, left, right, full, semi or anti, or Spark's longer name, such as left_outer. */
    public DataFrame join(DataFrame right, Column condition, String type) {
        return joined(right, type, new UnresolvedJoin.On(condition.operand()));
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    public DataFrame join(DataFrame right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    public DataFrame join(DataFrame right, String usingColumn, String type) {
        return join(right, new String[] {usingColumn}, type);
    }

    public DataFrame join(DataFrame right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** SQL's JOIN ... USING. */
    public DataFrame join(DataFrame right, String[] usingColumns, String type) {
        return joined(right, type, new UnresolvedJoin.Using(List.of(usingColumns)));
    }

    public GroupedData groupBy(Column... keys) {
        GroupedData groups = new GroupedData(this, List.of(keys));
        // Reports a wrong key here rather than at agg.
        groups.count();
        return groups;
    }

    public GroupedData groupBy(String first, String... rest) {
        return groupBy(named(first, rest));
    }

    /** Aggregates all rows as one group. */
    public DataFrame agg(Column first, Column... rest) {
        return new GroupedData(this, List.of()).agg(first, rest);
    }

    public DataFrame orderBy(Column... keys) {
        if (keys.length == 0) {
            throw new SinterException("42000", "orderBy needs at least one key");
        }
        List<SortOrder> order = Stream.of(keys).map(Column::sortOrder).toList();
        return overAllColumns(input ->
                new UnresolvedSort(SortOrder.mapKeys(order, key -> lineage.bind(key, input.output())), input));
    }

    public DataFrame orderBy(String first, String... rest) {
        return orderBy(named(first, rest));
    }

    public DataFrame sort(Column... keys) {
        return orderBy(keys);
    }

    public DataFrame sort(String first, String... rest) {
        return orderBy(first, rest);
    }

    public DataFrame limit(int rows) {
        return deriveByPosition(new UnresolvedLimit(Literal.of(rows), null, plan));
    }

    /**
     * Asks for a way to join or partition these rows, as in {@code hint("broadcast")} or
     * {@code hint("repartition", 8, "city")}. A parameter is a number, a column or a column's name. As in Spark, a hint
     * that is not known is ignored.
     */
    public DataFrame hint(String name, Object... parameters) {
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
        return deriveByPosition(new UnresolvedHints(List.of(new UnresolvedHints.Written(hint, values)), plan));
    }

    public DataFrame distinct() {
        return deriveByPosition(new Select(plan.output(), plan).distinct(true));
    }

    /** SQL's UNION ALL: columns match by position, and duplicates stay. */
    public DataFrame union(DataFrame other) {
        return deriveByPosition(new SetOperation(SetOperation.Kind.UNION, true, List.of(plan, apart(other.plan))));
    }

    /** Lets SQL in this session read this DataFrame by a name. */
    public void createOrReplaceTempView(String name) {
        session.state().createTempView(name, plan, true);
    }

    /** Runs the query and counts its rows. */
    public long count() {
        return new GroupedData(this, List.of()).count().first().getLong(0);
    }

    /** Runs the query and returns its rows. Rows that outgrow {@code memory_limit} are an error, SQLSTATE 53200. */
    public List<Row> collectAsList() {
        return Actions.collect(session.state(), plan);
    }

    /** As {@link #collectAsList}. */
    public Row[] collect() {
        return collectAsList().toArray(new Row[0]);
    }

    /** The first row. If there is none, that is an error, SQLSTATE 02000. */
    public Row first() {
        List<Row> rows = limit(1).collectAsList();
        if (rows.isEmpty()) {
            throw new SinterException("02000", "The DataFrame has no rows");
        }
        return rows.get(0);
    }

    /** Prints the first 20 rows, with cells cut to 20 characters. */
    public void show() {
        show(SHOWN_ROWS);
    }

    public void show(int rows) {
        show(rows, true);
    }

    public void show(boolean truncate) {
        show(SHOWN_ROWS, truncate);
    }

    public void show(int rows, boolean truncate) {
        int shown = Math.max(0, Math.min(rows, Integer.MAX_VALUE - 1));
        System.out.println(
                Actions.draw(session.state(), limit(shown + 1).plan, shown, truncate ? SHOWN_CHARACTERS : 0));
    }

    /** Prints the physical plan, in which fused operators are marked {@code *(n)}. */
    public void explain() {
        explain("simple");
    }

    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /** The mode is simple, extended (the plan at each phase) or codegen (each stage's Java source). */
    public void explain(String mode) {
        System.out.println(session.state().explain(plan, mode));
    }

    /** The columns' names and types, as in {@code [id: bigint]}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Attribute column : plan.output()) {
            text.add(column.name() + ": " + column.type());
        }
        return text.toString();
    }

    LogicalPlan plan() {
        return plan;
    }

    DataFrame derive(LogicalPlan step) {
        return new DataFrame(session, analyze(step), lineage.derived());
    }

    /** Columns as a select list over this DataFrame. */
    List<Expression> items(List<Column> columns) {
        List<Expression> items = new ArrayList<>();
        for (Column column : columns) {
            Expression item = column.item();
            if (item instanceof BoundColumn bound && bound.isStar()) {
                for (Attribute each : bound.attributes()) {
                    items.add(bind(new BoundColumn(bound.owner(), List.of(each), false)));
                }
            } else {
                items.add(bind(item));
            }
        }
        return items;
    }

    private Expression bind(Expression expression) {
        return lineage.bind(expression, plan.output());
    }

    private LogicalPlan analyze(LogicalPlan step) {
        return session.state().analyze(step);
    }

    private DataFrame deriveByPosition(LogicalPlan step) {
        LogicalPlan analyzed = analyze(step);
        return new DataFrame(session, analyzed, lineage.derived(plan.output(), analyzed.output()));
    }

    /** Applies a step that keeps its input's columns, and that may read dropped ones too. */
    private DataFrame overAllColumns(UnaryOperator<LogicalPlan> step) {
        try {
            return derive(step.apply(plan));
        } catch (SinterException e) {
            if (!e.sqlState().equals("42703")) {
                throw e;
            }
            return derive(new Select(plan.output(), analyze(step.apply(DroppedColumns.restore(plan)))));
        }
    }

    private DataFrame without(Predicate<Attribute> dropped) {
        List<Attribute> kept = new ArrayList<>(plan.output());
        kept.removeIf(dropped);
        return derive(new Select(kept, plan));
    }

    private DataFrame joined(DataFrame right, String type, UnresolvedJoin.Criteria criteria) {
        LogicalPlan other = apart(right.plan);
        Lineage both = lineage.joined(right.lineage, right.plan.output(), other.output());
        UnresolvedJoin.Criteria bound = criteria instanceof UnresolvedJoin.On on
                ? new UnresolvedJoin.On(both.bind(on.condition(), LogicalPlan.concat(plan.output(), other.output())))
                : criteria;
        return new DataFrame(session, analyze(new UnresolvedJoin(JoinTypes.parse(type), plan, other, bound)), both);
    }

    /** Another plan, with new ids for the attributes that this one produces too. */
    private LogicalPlan apart(LogicalPlan other) {
        return Renaming.withNewIds(other, Set.copyOf(Renaming.produced(plan))::contains);
    }

    private static Column[] named(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest))
                .map(Functions::col)
                .toArray(Column[]::new);
    }
}
