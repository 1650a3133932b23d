package dev.sinter.optimizer;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Or;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import java.util.List;
import java.util.stream.Stream;

/** Short ways to write resolved plans and expressions. An operand is an expression, or a Java int, long or string. */
public final class Plans {
    private Plans() {}

    /** The output column of a name. */
    public static Attribute column(LogicalPlan plan, String name) {
        return plan.output().stream()
                .filter(attribute -> attribute.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public static Expression operand(Object value) {
        if (value instanceof Integer number) {
            return Literal.of(number.intValue());
        }
        if (value instanceof Long number) {
            return Literal.of(number.longValue());
        }
        return value instanceof String text ? Literal.of(text) : (Expression) value;
    }

    public static Expression equal(Object left, Object right) {
        return Comparison.equal(operand(left), operand(right));
    }

    public static Expression less(Object left, Object right) {
        return new Comparison(Comparison.Operator.LESS, operand(left), operand(right));
    }

    public static Expression greater(Object left, Object right) {
        return new Comparison(Comparison.Operator.GREATER, operand(left), operand(right));
    }

    public static Expression in(Expression value, Object... candidates) {
        return new In(value, Stream.of(candidates).map(Plans::operand).toList());
    }

    public static Expression plus(Object left, Object right) {
        return new Arithmetic(Arithmetic.Operator.ADD, operand(left), operand(right));
    }

    /** Fails where the divisor is zero. */
    public static Expression remainder(Object left, Object right) {
        return new Arithmetic(Arithmetic.Operator.REMAINDER, operand(left), operand(right));
    }

    /** A nondeterministic int. */
    public static Expression random() {
        return Call.of(Implementation.of(Plans.class, "draw"), AtomicType.INT);
    }

    @Scalar(deterministic = false)
    public static int draw() {
        return java.util.concurrent.ThreadLocalRandom.current().nextInt(1_000_000);
    }

    public static Expression and(Expression... operands) {
        return And.of(List.of(operands));
    }

    public static Expression or(Expression... operands) {
        return Or.of(List.of(operands));
    }

    public static Alias as(Object value, String name) {
        return new Alias(operand(value), name);
    }

    public static LogicalPlan filter(LogicalPlan input, Expression... conjuncts) {
        return new Filter(and(conjuncts), input);
    }

    public static LogicalPlan project(LogicalPlan input, NamedExpression... columns) {
        return new Project(List.of(columns), input);
    }

    public static LogicalPlan join(JoinType type, LogicalPlan left, LogicalPlan right, Expression... conjuncts) {
        return new Join(type, left, right, and(conjuncts));
    }

    public static LogicalPlan aggregate(LogicalPlan input, List<? extends NamedExpression> keys, Alias... calls) {
        return new Aggregate(keys, List.of(calls), input);
    }

    public static LogicalPlan sort(LogicalPlan input, Expression... keys) {
        return new Sort(Stream.of(keys).map(key -> new SortOrder(key, true)).toList(), input);
    }

    public static LogicalPlan limit(LogicalPlan input, long count) {
        return new Limit(count, 0, input);
    }

    /** The printed plan without its attributes' ids. */
    public static String shape(LogicalPlan plan) {
        return plan.toString().replaceAll("#\\d+", "");
    }
}
