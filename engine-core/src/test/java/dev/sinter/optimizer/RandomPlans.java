package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.remainder;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes plans over tiny tables full of NULLs, zeros and duplicates. Every plan has an int column. */
final class RandomPlans {
    private final Random random;

    RandomPlans(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    LogicalPlan plan(int depth) {
        if (depth == 0) {
            return table();
        }
        LogicalPlan input = plan(depth - 1);
        List<Attribute> columns = input.output();
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> filter(input, condition(columns, 2), condition(columns, 0));
            case 3 -> project(input, as(number(columns), "p"), as(number(columns), "q"), pick(columns));
            case 4 -> aggregate(input);
            case 5 -> Union.of(List.of(pair(input), pair(plan(random.nextInt(depth)))));
            default -> join(input, plan(random.nextInt(depth)));
        };
    }

    /** A table with true statistics and its values, column by column. */
    static final class TinyTable extends FakeTable {
        final List<List<Literal>> columns = new ArrayList<>();

        TinyTable(int rows) {
            super("tiny", rows);
        }

        void add(String name, List<Literal> values) {
            List<Value> present = values.stream()
                    .filter(value -> !value.isNull())
                    .map(Literal::value)
                    .sorted(Comparator.comparingLong(value -> value.low))
                    .toList();
            long distinct =
                    present.stream().mapToLong(value -> value.low).distinct().count();
            Value min = present.isEmpty() ? null : present.get(0);
            Value max = present.isEmpty() ? null : present.get(present.size() - 1);
            int nulls = values.size() - present.size();
            column(
                    name,
                    AtomicType.INT,
                    new ColumnStatistics(nulls, distinct, min, max, distinct == values.size(), false, 4));
            columns.add(values);
        }
    }

    private LogicalPlan table() {
        int rows = random.nextInt(12) == 0 ? 0 : 4;
        TinyTable table = new TinyTable(rows);
        boolean keyed = random.nextBoolean();
        table.add(
                "a",
                IntStream.range(0, rows)
                        .mapToObj(row -> keyed ? Literal.of(row) : literal())
                        .toList());
        table.add("b", IntStream.range(0, rows).mapToObj(row -> literal()).toList());
        return table.scan();
    }

    private LogicalPlan pair(LogicalPlan input) {
        return project(input, integer(input.output()), integer(input.output()));
    }

    private LogicalPlan join(LogicalPlan left, LogicalPlan right) {
        JoinType type = random.nextInt(4) == 0
                ? JoinType.INNER
                : JoinType.values()[random.nextInt(JoinType.LEFT_SINGLE.ordinal())];
        Expression keys =
                random.nextInt(4) == 0 ? Literal.TRUE : equal(integer(left.output()), integer(right.output()));
        Expression rest =
                random.nextBoolean() ? Literal.TRUE : condition(LogicalPlan.concat(left.output(), right.output()), 2);
        Attribute flag = type == JoinType.EXISTENCE ? new Attribute("exists", AtomicType.BOOLEAN) : null;
        return new Join(type, left, right, and(keys, rest), flag);
    }

    private LogicalPlan aggregate(LogicalPlan input) {
        List<Attribute> columns = input.output();
        List<NamedExpression> keys = new ArrayList<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            keys.add(as(number(columns), "k"));
        }
        List<NamedExpression> calls = new ArrayList<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            AggregateCall call =
                    random.nextBoolean() ? Aggregates.count(List.of(number(columns))) : Aggregates.sum(number(columns));
            Expression filter = random.nextInt(3) == 0 ? condition(columns, 0) : Literal.TRUE;
            calls.add(as(call.with(call.arguments(), random.nextBoolean(), filter), "n"));
        }
        if (keys.isEmpty() || (!calls.isEmpty() && random.nextBoolean())) {
            calls.add(as(Aggregates.max(integer(columns)), "top"));
        }
        List<List<Integer>> rollup = List.of(List.of(0, 1), List.of(1), List.of(), List.of(1));
        Aggregate.GroupingSets sets = new Aggregate.GroupingSets(rollup, new Attribute("set", AtomicType.INT));
        return new Aggregate(keys, calls, keys.size() == 2 && random.nextBoolean() ? sets : null, input);
    }

    private Expression condition(List<Attribute> columns, int depth) {
        Attribute column = pick(columns);
        if (column.type() == AtomicType.BOOLEAN) {
            return random.nextBoolean() ? column : new Not(column);
        }
        return switch (random.nextInt(depth == 0 ? 7 : 13)) {
            case 0 -> random.nextBoolean() ? new IsNull(column) : new IsNotNull(column);
            case 1 -> in(integer(columns), literal(), literal());
            case 2, 3 -> new Comparison(pick(List.of(Comparison.Operator.values())), number(columns), number(columns));
            case 4, 5 -> new Comparison(pick(List.of(Comparison.Operator.values())), integer(columns), literal());
            case 6 -> {
                Attribute divisor = integer(columns);
                yield and(greater(divisor, 0), less(remainder(integer(columns), divisor), 1));
            }
            case 7 -> new Not(condition(columns, depth - 1));
            case 8, 9 -> and(condition(columns, depth - 1), condition(columns, depth - 1));
            case 10 -> {
                Expression common = condition(columns, 0);
                yield or(and(condition(columns, 0), common), and(common, condition(columns, 0)));
            }
            default -> or(condition(columns, depth - 1), condition(columns, depth - 1));
        };
    }

    private Expression number(List<Attribute> columns) {
        return switch (random.nextInt(12)) {
            case 0 -> literal();
            case 1 -> plus(integer(columns), literal());
            case 2 -> remainder(integer(columns), integer(columns));
            case 3 -> new Coalesce(List.of(integer(columns), literal()));
            case 4 -> CaseWhen.of(condition(columns, 0), integer(columns), literal());
            default -> integer(columns);
        };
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
