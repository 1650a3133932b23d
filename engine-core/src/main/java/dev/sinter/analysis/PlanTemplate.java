package dev.sinter.analysis;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.Placeholder;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.AtomicType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that was analyzed with {@link Placeholder}s, and gives the plan for any values of their types.
 *
 * <p>The analyzer reads the value of a literal in many places: the scale in {@code round(x, ?)}, the digits of a number
 * beside a decimal, the length of a string beside a {@code char(n)}. So a plan makes a template only if each placeholder
 * is simply compared, in a filter or a join, with a value of its own type or with another integer. It may first go through
 * arithmetic on integers and doubles. In a write, where no column's name shows it, it may also be stored.
 */
public final class PlanTemplate {
    private final LogicalPlan plan;

    private PlanTemplate(LogicalPlan plan) {
        this.plan = plan;
    }

    /** Whether a value is one for which a placeholder can stand. */
    public static boolean takes(Expression value) {
        return value instanceof Literal literal && !literal.isNull() && literal.type() instanceof AtomicType;
    }

    /** Null if another run may need another plan. A random function, for one, gets its seed in analysis. */
    public static @Nullable PlanTemplate of(LogicalPlan analyzed, int parameters, boolean isWritten) {
        BitSet found = new BitSet();
        boolean fits = !analyzed.isLarge() && analyzed.deterministic() && onlyCompares(analyzed, isWritten, found);
        return fits && found.cardinality() == parameters ? new PlanTemplate(analyzed) : null;
    }

    /** The analyzed plan for some literals, which have the types of the placeholders. */
    public LogicalPlan with(List<? extends Expression> values) {
        return fill(plan, values);
    }

    private static LogicalPlan fill(LogicalPlan operator, List<? extends Expression> values) {
        if (!operator.has(NodeKinds.PLACEHOLDER)) {
            return operator;
        }
        return operator.mapChildren(child -> fill(child, values))
                .transformExpressionsUp(NodeKinds.PLACEHOLDER, node -> fill(node, values));
    }

    private static Expression fill(Expression node, List<? extends Expression> values) {
        if (node instanceof Placeholder placeholder) {
            return values.get(placeholder.position());
        } else if (node instanceof SubqueryExpression subquery) {
            return subquery.withPlan(fill(subquery.plan(), values));
        }
        return widensInteger(node) && node.child(0) instanceof Literal number
                ? Literal.of(number.value().low, node.type())
                : node;
    }

    private static boolean onlyCompares(LogicalPlan operator, boolean isWritten, BitSet found) {
        boolean fits = true;
        for (LogicalPlan child : operator.children()) {
            fits &= onlyCompares(child, isWritten, found);
        }
        boolean filters = operator instanceof Filter || operator instanceof Join;
        for (Expression expression : operator.expressions()) {
            fits &= !expression.has(NodeKinds.PLACEHOLDER)
                    || (filters
                            ? onlyCompares(expression, found)
                            : isWritten && operator instanceof Project && isStored(expression, found));
        }
        return fits;
    }

    private static boolean onlyCompares(Expression condition, BitSet found) {
        if (!condition.has(NodeKinds.PLACEHOLDER)) {
            return true;
        }
        boolean compares = condition instanceof Comparison || condition instanceof In;
        boolean fits = compares || condition instanceof And || condition instanceof Or || condition instanceof Not;
        if (condition instanceof SubqueryExpression subquery) {
            fits = onlyCompares(subquery.plan(), false, found);
        }
        for (Expression operand : condition.children()) {
            Expression value = compares && widensInteger(operand) ? operand.child(0) : operand;
            if (compares && (value instanceof Placeholder || value instanceof Arithmetic)) {
                fits &= isComputed(value, found);
            } else {
                boolean converted = value instanceof Cast
                        || (value instanceof Attribute column
                                && column.limit() != null
                                && column.limit().padded());
                fits &= !(compares && converted) && onlyCompares(value, found);
            }
        }
        return fits;
    }

    /** Text is not cast to a time here, since the analyzer knows words such as 'today'. */
    private static boolean isStored(Expression value, BitSet found) {
        if (!value.has(NodeKinds.PLACEHOLDER)) {
            return true;
        }
        boolean passesOn = value instanceof Alias
                || value instanceof CaseWhen
                || value instanceof Coalesce
                || LimitedText.isFitting(value)
                || (value instanceof Cast
                        && (value.child(0).type().isNumeric() || value.type().isNumeric()));
        if (!passesOn) {
            boolean isTest = value.type() == AtomicType.BOOLEAN && !(value instanceof Placeholder);
            return isTest ? onlyCompares(value, found) : isComputed(value, found);
        }
        boolean fits = true;
        for (Expression operand : value.children()) {
            fits &= isStored(operand, found);
        }
        return fits;
    }

    private static boolean isComputed(Expression value, BitSet found) {
        if (value instanceof Placeholder placeholder) {
            found.set(placeholder.position());
            return true;
        } else if (!value.has(NodeKinds.PLACEHOLDER)) {
            return true;
        }
        boolean fits = value instanceof Arithmetic || value instanceof Cast;
        for (Expression operand : value.children()) {
            fits &= isPlainNumber(value) && isPlainNumber(operand) && isComputed(operand, found);
        }
        return fits;
    }

    private static boolean isPlainNumber(Expression value) {
        return value.type().isIntegral() || value.type() == AtomicType.DOUBLE;
    }

    private static boolean widensInteger(Expression operand) {
        return operand instanceof Cast cast
                && cast.isImplicit()
                && cast.type().isIntegral()
                && cast.child(0).type().isIntegral()
                && Domain.of(cast.child(0).type()).within(Domain.of(cast.type()));
    }
}
