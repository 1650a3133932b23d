package dev.sinter.optimizer.subquery;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pushes a dependent join through a join. */
final class JoinUnnesting {
    private final Correlation correlation;
    private final Unnesting unnesting;

    JoinUnnesting(Correlation correlation, Unnesting unnesting) {
        this.correlation = correlation;
        this.unnesting = unnesting;
    }

    Unnested unnest(Join join) {
        Unnested left = unnesting.unnest(join.left());
        Unnested right = unnesting.unnest(join.right());
        return switch (join.type()) {
            case INNER -> unnesting.filter(product(left, right), join.condition());
            case FULL_OUTER -> full(join, left, right);
            case RIGHT_OUTER -> leftDriven(JoinType.LEFT_OUTER, right, left, join);
            default -> leftDriven(join.type(), left, right, join);
        };
    }

    /** Sides that are tied to the same outer value are tied to each other, which saves pairing all their groups. */
    private Unnested product(Unnested left, Unnested right) {
        List<Expression> ties = new ArrayList<>();
        for (Expression leftPredicate : left.predicates()) {
            Correlation.Key first = correlation.keyOf(leftPredicate);
            for (Expression rightPredicate : right.predicates()) {
                Correlation.Key second = correlation.keyOf(rightPredicate);
                if (first != null
                        && second != null
                        && first.outer().equals(second.outer())
                        && first.inner() instanceof Attribute
                        && second.inner() instanceof Attribute) {
                    Comparison.Operator operator =
                            first.operator() == second.operator() ? first.operator() : Comparison.Operator.EQUAL;
                    ties.add(new Comparison(operator, first.inner(), second.inner()));
                }
            }
        }
        return new Unnested(
                new Join(JoinType.INNER, left.plan(), right.plan(), And.of(ties)),
                LogicalPlan.concat(left.predicates(), right.predicates()),
                definitionsOf(left, right));
    }

    /** A join that looks for matches for each left row, which therefore has to carry the outer values. */
    private Unnested leftDriven(JoinType type, Unnested left, Unnested right, Join join) {
        Expression condition =
                And.of(LogicalPlan.concat(right.predicates(), List.of(left.resolve(right.resolve(join.condition())))));
        Unnested driver = left;
        boolean fails = type == JoinType.LEFT_SINGLE
                || Failures.possible(
                        condition, left.plan().facts().and(right.plan().facts()));
        if (correlation.reaches(condition) || (fails && !left.predicates().isEmpty())) {
            List<Attribute> read = correlation.readBy(List.of(condition));
            Correlation.Keyed keyed = fails ? correlation.confined(left, read) : correlation.keyed(left, read);
            driver = keyed.rows();
            condition = condition.substitute(keyed.values());
        }
        Unnested matches = type.outputsRight() ? right.padded() : Unnested.of(right.plan());
        LogicalPlan plan = new Join(type, driver.plan(), matches.plan(), condition, join.exists()).at(join.origin());
        return new Unnested(plan, driver.predicates(), definitionsOf(driver, matches));
    }

    private Unnested full(Join join, Unnested left, Unnested right) {
        List<Attribute> read = correlation.readBy(join);
        Correlation.Keyed first = correlation.confined(left, read);
        Correlation.Keyed second = correlation.confined(right, read);
        List<Expression> conjuncts = new ArrayList<>();
        List<Alias> merged = new ArrayList<>();
        for (Attribute column : read) {
            List<Expression> values = List.of(first.resolve(column), second.resolve(column));
            conjuncts.add(correlation.same(column, values.get(0), values.get(1)));
            merged.add(new Alias(new Coalesce(values), column.name()));
        }
        conjuncts.add(first.resolve(right.resolve(join.condition())));
        Unnested paddedLeft = first.rows().padded();
        Unnested paddedRight = second.rows().padded();
        return new Unnested(
                Unnested.extend(join.with(paddedLeft.plan(), paddedRight.plan(), And.of(conjuncts)), merged),
                correlation.joinBack(Unnested.pair(read, NamedExpression.attributesOf(merged))),
                definitionsOf(paddedLeft, paddedRight));
    }

    private static Map<Attribute, Expression> definitionsOf(Unnested left, Unnested right) {
        Map<Attribute, Expression> definitions = new HashMap<>(left.definitions());
        definitions.putAll(right.definitions());
        return definitions;
    }
}
