package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps of a {@link Dataset} that change its columns, and so give a {@link DataFrame}. */
public abstract sealed class UntypedOperations<T> extends DatasetActions<T> permits TypedOperations {
    UntypedOperations(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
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

    /** Pairs every row with every row of the other. */
    public DataFrame crossJoin(Dataset<?> right) {
        return join(right, Functions.lit(true));
    }

    /** An inner join. */
    public DataFrame join(Dataset<?> right, Column condition) {
        return join(right, condition, "inner");
    }

    /** The type is inner, cross, left, right, full, semi or anti, or Spark's longer name, such as left_outer. */
    public DataFrame join(Dataset<?> right, Column condition, String type) {
        return joined(right, type, new UnresolvedJoin.On(condition.operand()));
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    public DataFrame join(Dataset<?> right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    public DataFrame join(Dataset<?> right, String usingColumn, String type) {
        return join(right, new String[] {usingColumn}, type);
    }

    public DataFrame join(Dataset<?> right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** SQL's JOIN ... USING. */
    public DataFrame join(Dataset<?> right, String[] usingColumns, String type) {
        return joined(right, type, new UnresolvedJoin.Using(List.of(usingColumns)));
    }

    public GroupedData groupBy(Column... keys) {
        GroupedData groups = new GroupedData(toDF(), List.of(keys));
        // Reports a wrong key here rather than at agg.
        groups.count();
        return groups;
    }

    public GroupedData groupBy(String first, String... rest) {
        return groupBy(named(first, rest));
    }

    /** Aggregates all rows as one group. */
    public DataFrame agg(Column first, Column... rest) {
        return new GroupedData(toDF(), List.of()).agg(first, rest);
    }

    private DataFrame without(Predicate<Attribute> dropped) {
        List<Attribute> kept = new ArrayList<>(plan.output());
        kept.removeIf(dropped);
        return derive(new Select(kept, plan));
    }

    private DataFrame joined(Dataset<?> right, String type, UnresolvedJoin.Criteria criteria) {
        LogicalPlan other = apart(right.plan);
        Lineage both = lineage.joined(right.lineage, right.plan.output(), other.output());
        UnresolvedJoin.Criteria bound = criteria instanceof UnresolvedJoin.On on
                ? new UnresolvedJoin.On(both.bind(on.condition(), LogicalPlan.concat(plan.output(), other.output())))
                : criteria;
        return new DataFrame(session, analyze(new UnresolvedJoin(JoinTypes.parse(type), plan, other, bound)), both);
    }
}
