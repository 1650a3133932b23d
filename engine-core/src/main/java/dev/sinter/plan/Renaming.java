package dev.sinter.plan;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Copies a resolved plan under new attribute ids, so that it can stand twice in one query. */
public final class Renaming {
    private final Predicate<Attribute> selected;
    private final Map<Attribute, Long> ids = new HashMap<>();

    private Renaming(Predicate<Attribute> selected) {
        this.selected = selected;
    }

    /** A copy whose output corresponds by position. Subqueries are copied too, and outer references are kept. */
    public static LogicalPlan withNewIds(LogicalPlan plan) {
        return withNewIds(plan, attribute -> true);
    }

    /** As {@link #withNewIds(LogicalPlan)}, for only some of the attributes that the plan produces. */
    public static LogicalPlan withNewIds(LogicalPlan plan, Predicate<Attribute> selected) {
        return new Renaming(selected).copy(plan);
    }

    /** Every attribute that an operator in the plan or in its subqueries introduces, once for each that does. */
    public static List<Attribute> produced(LogicalPlan plan) {
        List<Attribute> found = new ArrayList<>();
        plan.forEach(node -> {
            found.addAll(introducedBy(node));
            for (SubqueryExpression subquery : node.subqueries()) {
                found.addAll(produced(subquery.plan()));
            }
        });
        return found;
    }

    private static List<Attribute> introducedBy(LogicalPlan node) {
        if (node instanceof LeafNode || node instanceof Union || node instanceof Recursion) {
            return node.output();
        }
        List<Attribute> found = new ArrayList<>();
        for (Expression expression : node.expressions()) {
            if (expression instanceof Alias alias) {
                found.add(alias.toAttribute());
            }
        }
        if (node instanceof Join join && join.exists() != null) {
            found.add(join.exists());
        } else if (node instanceof Aggregate aggregate && aggregate.groupingSets() != null) {
            found.add(aggregate.groupingSets().index());
        } else if (node instanceof Generate generate) {
            found.addAll(generate.generated().all());
        }
        return found;
    }

    private LogicalPlan copy(LogicalPlan plan) {
        LogicalPlan node = plan.mapChildren(this::copy);
        for (Attribute attribute : introducedBy(plan)) {
            if (selected.test(attribute)) {
                ids.putIfAbsent(attribute, Attribute.newId());
            }
        }
        return withOwnAttributes(node.transformExpressionsUp(this::rename)).at(plan.origin());
    }

    /** Renames the attributes that an operator holds outside its expressions. */
    private LogicalPlan withOwnAttributes(LogicalPlan node) {
        if (node instanceof LeafNode leaf) {
            return leaf.withOutput(TreeNode.map(leaf.output(), this::renamed));
        }
        if (node instanceof Generate generate) {
            return generate.mapGenerated(this::renamed);
        }
        if (node instanceof Recursion recursion) {
            return recursion.withOutput(TreeNode.map(node.output(), this::renamed));
        }
        if (node instanceof Union) {
            return new Union(node.children(), TreeNode.map(node.output(), this::renamed));
        }
        if (node instanceof Join join && join.exists() != null) {
            return new Join(join.type(), join.left(), join.right(), join.condition(), renamed(join.exists()));
        }
        if (node instanceof Aggregate aggregate && aggregate.groupingSets() != null) {
            Aggregate.GroupingSets sets = aggregate.groupingSets();
            return new Aggregate(
                    aggregate.keys(),
                    aggregate.aggregates(),
                    new Aggregate.GroupingSets(sets.sets(), renamed(sets.index())),
                    aggregate.child());
        }
        return node;
    }

    private Expression rename(Expression node) {
        if (node instanceof Attribute attribute) {
            return renamed(attribute);
        }
        if (node instanceof Alias alias) {
            Long id = ids.get(alias.toAttribute());
            return id == null ? alias : new Alias(alias.unaliased(), alias.name(), id);
        }
        return node instanceof SubqueryExpression subquery ? subquery.withPlan(copy(subquery.plan())) : node;
    }

    private Attribute renamed(Attribute attribute) {
        Long id = ids.get(attribute);
        return id == null ? attribute : attribute.as(id, attribute.name());
    }
}
