package dev.sinter.optimizer.cost;

import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Join;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.Union;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares plans without regard to their attributes' ids and names. */
public final class PlanEquivalence {
    private final boolean oneDraw;

    private PlanEquivalence(boolean oneDraw) {
        this.oneDraw = oneDraw;
    }

    /** Whether two plans compute the same columns, position by position. */
    static boolean holds(LogicalPlan first, LogicalPlan second) {
        return new PlanEquivalence(false).same(first, second);
    }

    /** As {@link #holds}, where copies of one call of a random function count as the same. */
    public static boolean holdsForOneDraw(LogicalPlan first, LogicalPlan second) {
        return new PlanEquivalence(true).same(first, second);
    }

    /** A number that is equal for equivalent plans. It tells most others apart, but not those that differ only in their tables. */
    public static int hash(LogicalPlan plan) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> hash(plan));
        }
        int hash = Objects.hash(plan.getClass().getName(), plan.output().size());
        for (LogicalPlan child : plan.children()) {
            hash = 31 * hash + hash(child);
        }
        if (plan instanceof LeafNode) {
            return 31 * hash + (plan instanceof TableRelation ? 0 : Long.hashCode(plan.maxRows()));
        }
        for (Expression expression : plan.expressions()) {
            hash = 31 * hash + hash(unaliased(expression));
        }
        return hash;
    }

    private static int hash(Expression expression) {
        int hash = (expression instanceof Literal
                        ? expression.sql()
                        : expression.getClass().getName())
                .hashCode();
        for (Expression operand : expression.children()) {
            hash = 31 * hash + hash(operand);
        }
        return hash;
    }

    private boolean same(LogicalPlan first, LogicalPlan second) {
        if (first.needsDeepStack()) {
            return DeepStack.call(() -> same(first, second));
        }
        if (first.getClass() != second.getClass()
                || first.children().size() != second.children().size()
                || first.output().size() != second.output().size()
                || first.expressions().size() != second.expressions().size()) {
            return false;
        }
        if (second instanceof LeafNode leaf) {
            return leaf.withOutput(first.output()).equals(first);
        }
        Map<Attribute, Attribute> names = new HashMap<>();
        for (int i = 0; i < first.children().size(); i++) {
            if (!same(first.child(i), second.child(i))) {
                return false;
            }
            List<Attribute> columns = second.child(i).output();
            for (int position = 0; position < columns.size(); position++) {
                names.put(columns.get(position), first.child(i).output().get(position));
            }
        }
        if (first instanceof Generate) {
            // Its condition reads the columns that it adds.
            for (int i = 0; i < first.output().size(); i++) {
                names.put(second.output().get(i), first.output().get(i));
            }
        }
        List<Expression> firsts = first.expressions();
        List<Expression> seconds = second.expressions();
        for (int i = 0; i < firsts.size(); i++) {
            if (!same(unaliased(firsts.get(i)), unaliased(seconds.get(i)), names)) {
                return false;
            }
        }
        return first instanceof Union || haveSameSettings(first, second);
    }

    private static Expression unaliased(Expression expression) {
        return expression instanceof Alias alias ? alias.unaliased() : expression;
    }

    private boolean same(Expression first, Expression second, Map<Attribute, Attribute> names) {
        if (second instanceof Attribute) {
            return first.equals(names.get(second));
        }
        if (first.getClass() != second.getClass()
                || first.children().size() != second.children().size()) {
            return false;
        }
        for (int i = 0; i < first.children().size(); i++) {
            if (!same(first.child(i), second.child(i), names)) {
                return false;
            }
        }
        if (first instanceof SubqueryExpression subquery) {
            return same(subquery.plan(), ((SubqueryExpression) second).plan());
        }
        return (oneDraw || first.nodeDeterministic())
                && second.withChildren(first.children()).equals(first);
    }

    /** Compares what two operators hold besides their inputs and expressions. */
    private static boolean haveSameSettings(LogicalPlan first, LogicalPlan second) {
        if (first instanceof Join join) {
            return join.type() == ((Join) second).type();
        }
        if (first instanceof Aggregate aggregate) {
            Aggregate other = (Aggregate) second;
            return aggregate.keys().size() == other.keys().size()
                    && setsOf(aggregate).equals(setsOf(other));
        }
        if (first instanceof Generate generate) {
            Generate other = (Generate) second;
            return generate.outer() == other.outer()
                    && generate.generated().spreadsFields() == other.generated().spreadsFields();
        }
        Iterator<Expression> expressions = first.expressions().iterator();
        return second.withChildren(first.children())
                .mapExpressions(own -> expressions.next())
                .equals(first);
    }

    private static List<List<Integer>> setsOf(Aggregate aggregate) {
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        return sets == null ? List.of() : sets.sets();
    }
}
