package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Joins two Datasets, which may have a past in common. */
final class Joins {
    private Joins() {}

    static DataFrame on(DataFrame left, DataFrame right, Column condition, String type) {
        LogicalPlan other = left.apart(right.plan);
        Lineage both = left.lineage.joined(right.lineage, right.plan.output(), other.output());
        List<Attribute> visible = LogicalPlan.concat(left.plan.output(), other.output());
        Expression sided = condition.operand().transformUp(node -> {
            // A column that is compared with itself means the left side's and the right side's, as in Spark.
            if (node instanceof Comparison comparison
                    && (comparison.operator() == Comparison.Operator.EQUAL
                            || comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL)
                    && comparison.left().equals(comparison.right())) {
                BoundColumn column = BoundColumn.rootOf(comparison.left());
                if (column == null) {
                    return node;
                }
                List<Attribute> onLeft = left.lineage.find(column, left.plan.output());
                List<Attribute> onRight = right.lineage.find(column, right.plan.output());
                if (onLeft.size() == 1 && onRight.size() == 1) {
                    int position = right.plan.output().indexOf(onRight.get(0));
                    return node.withChildren(Stream.of(
                                    onLeft.get(0), other.output().get(position))
                            .map(side -> comparison.left().transformUp(part -> part.equals(column) ? side : part))
                            .toList());
                }
            }
            return node;
        });
        UnresolvedJoin.Criteria criteria = new UnresolvedJoin.On(both.bind(sided, visible, left));
        return new DataFrame(
                left.session,
                left.analyze(new UnresolvedJoin(JoinTypes.parse(type), left.plan, other, criteria)),
                both);
    }

    static DataFrame using(DataFrame left, DataFrame right, List<String> columns, String type) {
        if (columns.isEmpty()) {
            return on(left, right, Functions.lit(true), type);
        }
        LogicalPlan other = left.apart(right.plan);
        UnresolvedJoin join = new UnresolvedJoin(
                JoinTypes.parse(type), left.plan, other, new UnresolvedJoin.Using(List.copyOf(columns)));
        return new DataFrame(
                left.session,
                left.analyze(join),
                left.lineage.joined(right.lineage, right.plan.output(), other.output()));
    }

    /**
     * Selects columns that may include a side's own key, which a join on shared names leaves out of its result. The
     * frame is such a join, or else this is a plain select.
     */
    static DataFrame select(DataFrame frame, List<Column> columns) {
        if (!frame.lineage.isJoin() || !(frame.plan instanceof Project merged)) {
            return frame.derive(new Select(frame.items(columns), frame.plan));
        }
        List<Attribute> hidden = new ArrayList<>(merged.child().output());
        hidden.removeIf(merged.outputSet()::contains);
        List<Attribute> reachable = LogicalPlan.concat(merged.output(), hidden);
        List<Expression> items = new ArrayList<>();
        for (Column column : BoundStar.expand(columns)) {
            Expression item = column.item();
            if (item instanceof Star star && star.equals(new Star(List.of(), List.of()))) {
                items.addAll(merged.output());
            } else if (item.exists(Star.class::isInstance)) {
                return frame.derive(new Select(frame.items(columns), merged));
            } else {
                items.add(frame.lineage.bind(item, reachable, frame).transformUp(node -> qualified(node, hidden)));
            }
        }
        Set<Attribute> read = new HashSet<>();
        for (Expression item : items) {
            read.addAll(item.collect(Attribute.class));
        }
        hidden.retainAll(read);
        if (hidden.isEmpty()) {
            return frame.derive(new Select(items, merged));
        }
        // Next to a side's key, the shared one can no longer be found by its name.
        items.replaceAll(item -> shared(item, merged.output()));
        LogicalPlan wider = new Project(LogicalPlan.concat(merged.columns(), hidden), merged.child());
        return frame.derive(new Select(items, wider));
    }

    /** Filters on a condition that may read a side's own key, as {@link #select} does. */
    static DataFrame filter(DataFrame frame, Column condition) {
        DataFrame tested = select(frame, List.of(Functions.col("*"), condition.as("condition")));
        List<Attribute> columns = tested.plan.output();
        int last = columns.size() - 1;
        LogicalPlan kept = tested.analyze(new UnresolvedFilter(columns.get(last), tested.plan));
        return tested.derive(new Select(columns.subList(0, last), kept));
    }

    private static Expression shared(Expression node, List<Attribute> visible) {
        if (node instanceof UnresolvedAttribute name && name.parts().size() == 1) {
            List<Attribute> found = new ArrayList<>(visible);
            found.removeIf(column -> !column.name().equalsIgnoreCase(name.name()));
            return found.size() == 1 ? found.get(0) : node;
        }
        // In a lambda, the name may be a parameter's.
        return node instanceof UnresolvedLambda ? node : node.mapChildren(child -> shared(child, visible));
    }

    private static Expression qualified(Expression node, List<Attribute> hidden) {
        if (node instanceof UnresolvedAttribute name && name.parts().size() > 1) {
            List<String> qualifier = name.parts().subList(0, name.parts().size() - 1);
            for (Attribute key : hidden) {
                if (key.name().equalsIgnoreCase(name.name()) && Names.endsWith(key.qualifier(), qualifier)) {
                    return key;
                }
            }
        }
        return node;
    }
}
