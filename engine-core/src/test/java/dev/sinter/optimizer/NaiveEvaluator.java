package dev.sinter.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SortOrder;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a plan over integer and boolean columns exactly as it is written: the oracle for the optimizer. */
final class NaiveEvaluator {
    private NaiveEvaluator() {}

    static List<List<Literal>> rows(LogicalPlan plan) {
        List<List<Literal>> rows = new ArrayList<>();
        if (plan instanceof Scan scan) {
            List<List<Literal>> columns = ((RandomPlans.TinyTable) scan.source()).columns;
            IntStream.range(0, columns.get(0).size())
                    .forEach(row -> rows.add(scan.ordinals().stream()
                            .map(i -> columns.get(i).get(row))
                            .toList()));
        } else if (plan instanceof LocalRelation) {
            // The optimizer makes only those without rows or without columns.
            rows.addAll(Collections.nCopies((int) plan.maxRows(), List.of()));
        } else if (plan instanceof Project project) {
            rows(project.child())
                    .forEach(row ->
                            rows.add(values(project.columns(), project.child().output(), row)));
        } else if (plan instanceof Filter filter) {
            rows.addAll(rows(filter.child()));
            rows.removeIf(row -> !holds(filter.condition(), filter.output(), row));
        } else if (plan instanceof Join join) {
            join(join, rows);
        } else if (plan instanceof Aggregate aggregate) {
            aggregate(aggregate, rows);
        } else if (plan instanceof Sort sort) {
            rows.addAll(rows(sort.child()));
            rows.sort(ordering(sort.order(), sort.output()));
        } else if (plan instanceof Limit limit) {
            rows(limit.child()).stream()
                    .skip(limit.offset())
                    .limit(limit.count())
                    .forEach(rows::add);
        } else if (plan instanceof Window window) {
            numberRows(window, rows);
        } else {
            assertThat(plan).isInstanceOfAny(Union.class, Shared.class);
            plan.children().forEach(input -> rows.addAll(rows(input)));
        }
        return rows;
    }

    private static Comparator<List<Literal>> ordering(List<SortOrder> order, List<Attribute> columns) {
        Comparator<List<Literal>> result = (first, second) -> 0;
        for (SortOrder each : order) {
            Comparator<List<Literal>> rising = Comparator.comparingLong(row -> {
                Literal key = values(List.of(each.key()), columns, row).get(0);
                return key.isNull() ? Long.MIN_VALUE : key.value().low;
            });
            result = result.thenComparing(each.ascending() ? rising : rising.reversed());
        }
        return result;
    }

    /** Takes a window's one call to be row_number. */
    private static void numberRows(Window window, List<List<Literal>> result) {
        List<Attribute> columns = window.child().output();
        Map<List<Literal>, Integer> counts = new HashMap<>();
        rows(window.child()).stream().sorted(ordering(window.order(), columns)).forEach(row -> {
            int number = counts.merge(values(window.partitionKeys(), columns, row), 1, Integer::sum);
            result.add(LogicalPlan.concat(row, List.of(Literal.of(number))));
        });
    }

    private static void join(Join join, List<List<Literal>> result) {
        List<Attribute> columns =
                LogicalPlan.concat(join.left().output(), join.right().output());
        List<List<Literal>> rightRows = rows(join.right());
        List<List<Literal>> unmatched = new ArrayList<>(rightRows);
        for (List<Literal> left : rows(join.left())) {
            List<List<Literal>> matches = rightRows.stream()
                    .filter(right -> holds(join.condition(), columns, LogicalPlan.concat(left, right)))
                    .toList();
            unmatched.removeAll(matches);
            if (join.type() == JoinType.LEFT_SINGLE && matches.size() > 1) {
                throw ScalarSubquery.tooManyRows();
            }
            if (join.type() == JoinType.EXISTENCE) {
                result.add(LogicalPlan.concat(left, List.of(Literal.of(!matches.isEmpty()))));
            } else if (join.type().outputsRight()) {
                boolean pads = matches.isEmpty() && join.type().keepsUnmatchedLeft();
                (pads ? List.of(nulls(join.right())) : matches)
                        .forEach(right -> result.add(LogicalPlan.concat(left, right)));
            } else if (matches.isEmpty() == (join.type() == JoinType.LEFT_ANTI)) {
                result.add(left);
            }
        }
        if (join.type().keepsUnmatchedRight()) {
            unmatched.forEach(right -> result.add(LogicalPlan.concat(nulls(join.left()), right)));
        }
    }

    private static void aggregate(Aggregate aggregate, List<List<Literal>> result) {
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        List<Attribute> columns = aggregate.child().output();
        List<List<Literal>> input = rows(aggregate.child());
        for (int set = 0; set < (sets == null ? 1 : sets.sets().size()); set++) {
            Map<List<Literal>, List<List<Literal>>> groups = new LinkedHashMap<>();
            if (aggregate.keys().isEmpty()) {
                groups.put(List.of(), new ArrayList<>());
            }
            for (List<Literal> row : input) {
                List<Literal> keys = values(aggregate.keys(), columns, row);
                for (int i = 0; i < keys.size(); i++) {
                    if (sets != null && !sets.sets().get(set).contains(i)) {
                        keys.set(i, Literal.nullOf(keys.get(i).type()));
                    }
                }
                groups.computeIfAbsent(keys, unused -> new ArrayList<>()).add(row);
            }
            for (Map.Entry<List<Literal>, List<List<Literal>>> group : groups.entrySet()) {
                List<Literal> row = new ArrayList<>(group.getKey());
                for (int i = 0; i < aggregate.aggregates().size(); i++) {
                    row.add(call(AggregateCall.of(aggregate, i), columns, group.getValue()));
                }
                result.add(sets == null ? row : LogicalPlan.concat(row, List.of(Literal.of(set))));
            }
        }
    }

    private static Literal call(AggregateCall call, List<Attribute> columns, List<List<Literal>> group) {
        Stream<List<Literal>> present = group.stream()
                .filter(row -> holds(call.filter(), columns, row))
                .map(row -> values(call.arguments(), columns, row))
                .filter(arguments -> arguments.stream().noneMatch(Literal::isNull));
        List<List<Literal>> arguments = (call.distinct() ? present.distinct() : present).toList();
        if (call.function().equals(Aggregates.COUNT)) {
            return Literal.of((long) arguments.size());
        }
        if (arguments.isEmpty()) {
            return Literal.nullOf(call.type());
        }
        var numbers =
                arguments.stream().mapToLong(each -> each.get(0).value().low).summaryStatistics();
        long extreme = call.function().equals(Aggregates.MIN) ? numbers.getMin() : numbers.getMax();
        return Literal.of(call.function().equals(Aggregates.SUM) ? numbers.getSum() : extreme, call.type());
    }

    private static boolean holds(Expression condition, List<Attribute> columns, List<Literal> row) {
        return new Interpreter(columns)
                .bindCondition(NaiveSubqueries.answer(condition, columns, row))
                .evaluate(holders(row))
                .isTrue();
    }

    private static List<Literal> values(
            List<? extends Expression> expressions, List<Attribute> columns, List<Literal> row) {
        List<Literal> values = new ArrayList<>();
        for (Expression expression : expressions) {
            Expression answered = NaiveSubqueries.answer(expression, columns, row);
            values.add(literal(new Interpreter(columns).bind(answered).evaluate(holders(row)), expression.type()));
        }
        return values;
    }

    private static Literal literal(Value value, DataType type) {
        return value.isNull ? Literal.nullOf(type) : Literal.of(value.low, type);
    }

    private static Value[] holders(List<Literal> row) {
        return row.stream().map(Literal::value).toArray(Value[]::new);
    }

    private static List<Literal> nulls(LogicalPlan plan) {
        return plan.output().stream()
                .map(column -> Literal.nullOf(column.type()))
                .toList();
    }
}
