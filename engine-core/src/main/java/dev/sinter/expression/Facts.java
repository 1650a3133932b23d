package dev.sinter.expression;

import dev.sinter.context.DeepStack;
import dev.sinter.tree.TreeNode;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The proven {@link Domain} of each column at one point in a plan, and so of any expression over those columns. */
public final class Facts {
    /** Nothing is known beyond the types. */
    public static final Facts NONE = new Facts(Map.of());

    private static final int UNREMEMBERED_DEPTH = 8;

    private final Map<Attribute, Domain> columns;

    /** Takes over the map. */
    public Facts(Map<Attribute, Domain> columns) {
        this.columns = columns;
    }

    public boolean nullable(Expression expression) {
        return of(expression).nullable();
    }

    public Domain of(Expression expression) {
        if (!DebugFlags.PROOFS && !(expression instanceof Literal)) {
            return Domain.of(expression.type());
        }
        if (expression instanceof Attribute attribute) {
            Domain known = columns.get(attribute);
            return known != null ? known : Domain.of(attribute.type());
        }
        if (expression instanceof Literal literal) {
            return literal.isNull()
                    ? new Domain(0, 0, true)
                    : Domain.between(literal.value(), literal.value(), literal.type(), false);
        }
        if (expression.depth() <= UNREMEMBERED_DEPTH) {
            return derive(expression);
        }
        Proof last = expression.proof;
        if (last == null || !TreeNode.identical(last.facts(), this)) {
            last = new Proof(
                    this, expression.needsDeepStack() ? DeepStack.call(() -> derive(expression)) : derive(expression));
            expression.proof = last;
        }
        return last.domain();
    }

    /** An expression's domain under some facts. */
    record Proof(Facts facts, Domain domain) {}

    private Domain derive(Expression expression) {
        List<Domain> children = new ArrayList<>(expression.children().size());
        for (Expression child : expression.children()) {
            children.add(of(child));
        }
        return Domains.derive(expression, children);
    }

    /** The facts about a projection's output. */
    public Facts project(List<? extends NamedExpression> projection) {
        Map<Attribute, Domain> result = new HashMap<>();
        for (NamedExpression column : projection) {
            result.put(column.toAttribute(), of(column));
        }
        return new Facts(result);
    }

    /** The facts about rows for which a condition is true. */
    public Facts where(Expression condition) {
        Set<Attribute> present = new HashSet<>();
        addNullRejected(condition, present);
        Map<Attribute, Domain> result = null;
        for (Attribute attribute : present) {
            Domain domain = of(attribute);
            if (domain.nullable()) {
                result = result == null ? new HashMap<>(columns) : result;
                result.put(attribute, domain.withNullable(false));
            }
        }
        return result == null ? this : new Facts(result);
    }

    /** The facts about these columns and the other's, side by side. */
    public Facts and(Facts other) {
        Map<Attribute, Domain> result = new HashMap<>(columns);
        result.putAll(other.columns);
        return new Facts(result);
    }

    /** These facts after an outer join has padded the rows with NULLs. */
    public Facts padded() {
        Map<Attribute, Domain> result = new HashMap<>(columns);
        result.replaceAll((attribute, domain) -> domain.withNullable(true));
        return new Facts(result);
    }

    /** Adds the attributes that are not NULL wherever the condition is true. */
    public static void addNullRejected(Expression condition, Set<Attribute> found) {
        if (condition instanceof And) {
            for (Expression conjunct : condition.children()) {
                addNullRejected(conjunct, found);
            }
        } else if (condition instanceof Or) {
            Set<Attribute> common = condition.references();
            for (Expression disjunct : condition.children()) {
                Set<Attribute> own = new HashSet<>();
                addNullRejected(disjunct, own);
                common.retainAll(own);
            }
            found.addAll(common);
        } else {
            addNullPropagating(condition instanceof IsNotNull ? condition.child(0) : condition, found);
        }
    }

    private static void addNullPropagating(Expression expression, Set<Attribute> found) {
        if (expression instanceof Attribute attribute) {
            found.add(attribute);
        }
        for (int i = 0; i < expression.children().size(); i++) {
            if (expression.propagatesNull(i)) {
                addNullPropagating(expression.child(i), found);
            }
        }
    }
}
