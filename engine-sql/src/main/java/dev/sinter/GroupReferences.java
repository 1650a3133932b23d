package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys and aggregates that a step after {@code groupBy} writes in terms of the rows that were grouped, as SQL's
 * HAVING and ORDER BY may. After {@code groupBy("addr.city").count()} there is no column {@code addr}, yet
 * {@code orderBy("addr.city")} means the key, and {@code orderBy(sum("id"))} one more aggregate.
 */
final class GroupReferences {
    private final DataFrame frame;
    private final LogicalPlan groups;
    private final Aggregate aggregate;
    private final List<NamedExpression> calls;
    private final List<NamedExpression> columns;

    /** The step reads {@code groups}, which has a row for some of the groups of {@code aggregate}. */
    GroupReferences(DataFrame frame, LogicalPlan groups, Aggregate aggregate) {
        this.frame = frame;
        this.groups = groups;
        this.aggregate = aggregate;
        this.calls = new ArrayList<>(aggregate.aggregates());
        this.columns = new ArrayList<>(aggregate.output());
    }

    /** Puts columns of {@link #toPlan} in the place of the parts that only the grouped rows can explain. */
    Expression restate(Expression written) {
        if (written.isDeep() || written instanceof UnresolvedLambda || select(written, groups) != null) {
            return written;
        }
        NamedExpression found = select(written, aggregate.child()) instanceof Project selected ? find(selected) : null;
        if (found == null) {
            return written.mapChildren(this::restate);
        }
        // Under its own name, one of the frame's columns might hide it.
        Alias column = new Alias(found.toAttribute(), "<group value " + columns.size() + ">");
        columns.add(column);
        return column.toAttribute();
    }

    /** The aggregate, with a further column for each part that was restated. */
    LogicalPlan toPlan() {
        return new Project(
                columns, new Aggregate(aggregate.keys(), calls, aggregate.groupingSets(), aggregate.child()));
    }

    /** The key or the one aggregate call that a selected expression is. */
    private @Nullable NamedExpression find(Project selected) {
        Expression value = selected.columns().get(0).unaliased();
        if (selected.child() instanceof Aggregate whole && TreeNode.identical(whole.child(), aggregate.child())) {
            NamedExpression call = whole.aggregates().get(0);
            if (value.equals(call.toAttribute())) {
                calls.add(call);
                return call;
            }
        }
        return aggregate.keys().stream()
                .filter(key -> key.unaliased().equals(value))
                .findFirst()
                .orElse(null);
    }

    /** Null where the expression has no meaning over the input. If it has none anywhere, the step itself says why. */
    private @Nullable LogicalPlan select(Expression written, LogicalPlan input) {
        try {
            Expression bound = frame.lineage.bind(written, input.output(), frame);
            return frame.analyze(new Select(List.of(new Alias(bound, "value")), input));
        } catch (SinterException e) {
            if (!e.sqlState().startsWith("42")) {
                throw e;
            }
            return null;
        }
    }
}
