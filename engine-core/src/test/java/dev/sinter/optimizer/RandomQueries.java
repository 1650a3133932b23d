package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.remainder;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes plans with nested correlated subqueries, and groups of many joins, over tiny tables. */
final class RandomQueries {
    private final Random random;

    RandomQueries(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** An operator with a subquery, which nests others to the given depth. */
    LogicalPlan withSubquery(int nesting) {
        return withSubquery(table(4), List.of(), nesting);
    }

    /** Joins of so many tables of different sizes, perhaps with an aggregate on top. */
    LogicalPlan joins(int tables) {
        LogicalPlan joined = tree(tables);
        if (random.nextBoolean()) {
            return joined;
        }
        Attribute value = integer(joined.output());
        return aggregate(
                joined,
                random.nextBoolean() ? List.of() : List.of(integer(joined.output())),
                as(Aggregates.count(List.of()), "rows"),
                as(Aggregates.count(List.of(random.nextBoolean() ? value : filled(value))), "n"),
                as(Aggregates.sum(value), "total"),
                as(Aggregates.min(value), "least"));
    }

    private LogicalPlan tree(int tables) {
        if (tables == 1) {
            return table(pick(List.of(1, 2, 3, 5, 5, 30)));
        }
        int split = random.nextBoolean() ? tables - 1 : 1 + random.nextInt(tables - 1);
        LogicalPlan left = tree(split);
        LogicalPlan right = tree(tables - split);
        List<Attribute> both = LogicalPlan.concat(left.output(), right.output());
        Expression keys = equal(number(left.output()), number(right.output()));
        LogicalPlan join = join(
                random.nextInt(3) > 0 ? JoinType.INNER : joinType(),
                left,
                right,
                and(
                        random.nextInt(6) == 0 ? test(both, both) : keys,
                        random.nextInt(3) == 0 ? test(both, both) : Literal.TRUE));
        return random.nextInt(5) == 0 ? filter(join, test(join.output(), join.output())) : join;
    }

    private LogicalPlan withSubquery(LogicalPlan input, List<Attribute> outer, int nesting) {
        List<Attribute> own = input.output();
        List<Attribute> scope = LogicalPlan.concat(own, outer);
        return switch (random.nextInt(8)) {
            case 0 -> project(input, integer(own), as(scalar(scope, nesting), "s"));
            case 1 -> project(input, integer(own), as(predicate(scope, nesting), "t"));
            case 2 -> filter(input, or(test(own, scope), predicate(scope, nesting)));
            case 3 -> aggregate(input, List.of(integer(own)), as(Aggregates.max(scalar(scope, nesting)), "m"));
            case 4 -> {
                LogicalPlan right = table(3);
                JoinType type = joinType();
                List<Attribute> read = type == JoinType.INNER ? LogicalPlan.concat(scope, right.output()) : scope;
                yield join(type, input, right, and(predicate(read, nesting), test(right.output(), own)));
            }
            case 5 -> project(input, as(CaseWhen.of(test(own, own), scalar(scope, nesting), literal()), "c"));
            case 6 -> filter(input, predicate(scope, nesting), test(own, scope), predicate(scope, 0));
            default -> filter(input, predicate(scope, nesting));
        };
    }

    private Expression predicate(List<Attribute> scope, int nesting) {
        Expression test = switch (random.nextInt(5)) {
            case 0, 1 -> new Exists(body(scope, nesting));
            case 2 -> new InSubquery(List.of(number(scope)), columns(body(scope, nesting), scope, 1));
            case 3 -> {
                List<Attribute> seen = random.nextBoolean() ? scope : List.of();
                List<Expression> values =
                        List.<Expression>of(number(scope), integer(scope)).subList(0, 1 + random.nextInt(2));
                yield new InSubquery(values, columns(body(seen, nesting), seen, values.size()));
            }
            default -> less(scalar(scope, nesting), number(scope));
        };
        return random.nextBoolean() ? test : new Not(test);
    }

    private Expression scalar(List<Attribute> scope, int nesting) {
        LogicalPlan rows = body(scope, nesting);
        rows = switch (random.nextInt(4)) {
            case 0 -> rows;
            case 1 -> top(rows, 1);
            default -> summary(rows, scope, List.of());
        };
        if (random.nextInt(4) == 0) {
            rows = filter(rows, test(rows.output(), LogicalPlan.concat(rows.output(), scope)));
        }
        return new ScalarSubquery(columns(rows, scope, 1));
    }

    private LogicalPlan body(List<Attribute> outer, int nesting) {
        LogicalPlan rows = correlated(outer, random.nextInt(4));
        return nesting > 0 ? withSubquery(rows, outer, nesting - 1) : rows;
    }

    private LogicalPlan correlated(List<Attribute> outer, int depth) {
        LogicalPlan input = depth == 0 ? table(random.nextInt(10) == 0 ? 0 : 4) : correlated(outer, depth - 1);
        List<Attribute> own = input.output();
        List<Attribute> scope = LogicalPlan.concat(own, outer);
        return switch (depth == 0 ? 0 : random.nextInt(10)) {
            case 0, 1 -> filter(input, test(own, outer.isEmpty() || random.nextInt(5) == 0 ? own : outer));
            case 2 -> columns(input, outer, 2);
            case 3 -> summary(input, outer, List.of());
            case 4 -> summary(input, outer, List.of(random.nextBoolean() ? integer(own) : as(number(scope), "k")));
            case 5 -> Union.of(List.of(columns(input, outer, 2), columns(correlated(outer, 0), outer, 2)));
            case 6 -> top(input, 2);
            case 7 -> {
                Expression number = new WindowFunction(WindowFunction.Kind.ROW_NUMBER, List.of());
                Alias call = as(new WindowCall(number, Frame.WHOLE_PARTITION), "number");
                yield new Window(List.of(call), List.of(integer(scope)), totalOrder(input), input);
            }
            default -> {
                LogicalPlan right = random.nextBoolean() ? table(3) : correlated(outer, random.nextInt(depth));
                yield join(joinType(), input, right, test(right.output(), scope));
            }
        };
    }

    private LogicalPlan summary(LogicalPlan input, List<Attribute> outer, List<NamedExpression> keys) {
        List<Attribute> read = random.nextInt(4) == 0 ? LogicalPlan.concat(input.output(), outer) : input.output();
        Alias count = as(Aggregates.count(List.of()), "n");
        LogicalPlan grouped = aggregate(input, keys, count, as(Aggregates.max(number(read)), "m"));
        List<NamedExpression> columns = new ArrayList<>(grouped.output());
        columns.add(as(Casts.to(count.toAttribute(), AtomicType.INT), "count"));
        return new Project(columns, grouped);
    }

    private LogicalPlan top(LogicalPlan input, int count) {
        return new Limit(count, random.nextInt(4) / 3, new Sort(totalOrder(input), input));
    }

    private List<SortOrder> totalOrder(LogicalPlan input) {
        return input.output().stream()
                .map(column -> new SortOrder(column, random.nextBoolean()))
                .toList();
    }

    private LogicalPlan columns(LogicalPlan input, List<Attribute> outer, int count) {
        List<Attribute> read = random.nextInt(3) == 0 ? LogicalPlan.concat(input.output(), outer) : input.output();
        return new Project(
                Stream.generate(() -> as(number(read), "p")).limit(count).toList(), input);
    }

    private JoinType joinType() {
        return JoinType.values()[random.nextInt(JoinType.LEFT_SINGLE.ordinal())];
    }

    private static LogicalPlan join(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition) {
        Attribute flag = type == JoinType.EXISTENCE ? new Attribute("exists", AtomicType.BOOLEAN) : null;
        return new Join(type, left, right, condition, flag);
    }

    private Expression test(List<Attribute> first, List<Attribute> second) {
        Attribute left = integer(first);
        Attribute right = integer(second);
        return switch (random.nextInt(8)) {
            case 0 -> new Comparison(pick(List.of(Comparison.Operator.values())), number(first), number(second));
            case 1 -> or(less(left, right), new IsNull(right));
            case 2 -> and(greater(right, 0), equal(remainder(left, right), integer(first)));
            case 3 -> and(less(right, left), less(remainder(3, left), 2));
            case 4 -> Comparison.nullSafeEqual(left, right);
            default -> equal(left, right);
        };
    }

    private Expression number(List<Attribute> columns) {
        return switch (random.nextInt(12)) {
            case 0 -> plus(integer(columns), integer(columns));
            case 1 -> filled(integer(columns));
            default -> integer(columns);
        };
    }

    private Expression filled(Attribute column) {
        return new Coalesce(List.of(column, literal()));
    }

    private LogicalPlan table(int rows) {
        RandomPlans.TinyTable table = new RandomPlans.TinyTable(rows);
        boolean keyed = rows < 10 && random.nextBoolean();
        table.add(
                "a",
                IntStream.range(0, rows)
                        .mapToObj(row -> keyed ? Literal.of(row) : literal())
                        .toList());
        table.add("b", IntStream.range(0, rows).mapToObj(row -> literal()).toList());
        return table.scan();
    }

    private Literal literal() {
        return random.nextInt(6) == 0 ? Literal.nullOf(AtomicType.INT) : Literal.of(random.nextInt(4));
    }

    private Attribute integer(List<Attribute> columns) {
        return pick(columns.stream()
                .filter(column -> column.type() == AtomicType.INT)
                .toList());
    }

    private <E> E pick(List<E> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
