package dev.sinter.optimizer.projection;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.UnaryNode;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges a projection into the projection or aggregate above it, unless that would compute something twice.
 *
 * <pre>
 * Project [x * 2 AS y]
 *   Project [a + 1 AS x]  =>  Project [(a + 1) * 2 AS y]
 * </pre>
 */
public final class CollapseProjects extends BottomUpRule<LogicalPlan> {
    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof UnaryNode upper && upper.child() instanceof Project lower)
                || lower.role() != Project.Role.PLAIN) {
            return plan;
        }
        if (plan instanceof Project project && project.role() == Project.Role.PLAIN) {
            List<NamedExpression> appended = appended(project, lower);
            if (appended != null) {
                return rewrite(new Project(appended, lower.child()));
            }
            Map<Attribute, Expression> definitions = lower.definitions();
            if (canInline(definitions, plan)) {
                return rewrite(new Project(inline(project.columns(), definitions), lower.child()));
            }
        } else if (plan instanceof Aggregate aggregate && aggregate.groupingSets() == null) {
            Map<Attribute, Expression> definitions = lower.definitions();
            if (canInline(definitions, plan)) {
                return rewrite(new Aggregate(
                        inline(aggregate.keys(), definitions),
                        inline(aggregate.aggregates(), definitions),
                        lower.child()));
            }
        }
        return plan;
    }

    /**
     * The merged columns, if the upper projection passes on all of the lower one's and adds some over their common input;
     * else null. Chains of {@code withColumn} are like that, and would spend their time substituting column for column.
     */
    private static @Nullable List<NamedExpression> appended(Project upper, Project lower) {
        List<NamedExpression> columns = upper.columns();
        int kept = lower.columns().size();
        if (columns.size() < kept
                || !TreeNode.same(columns.subList(0, kept), lower.output())
                || !lower.deterministic()) {
            return null;
        }
        List<NamedExpression> added = columns.subList(kept, columns.size());
        for (NamedExpression column : added) {
            if (!lower.child().outputSet().containsAll(column.references())) {
                return null;
            }
        }
        return LogicalPlan.concat(lower.columns(), added);
    }

    private static boolean canInline(Map<Attribute, Expression> definitions, LogicalPlan reader) {
        Set<Attribute> used = new HashSet<>();
        for (Expression expression : reader.expressions()) {
            if (!canInline(definitions, expression, used)) {
                return false;
            }
        }
        return true;
    }

    private static boolean canInline(Map<Attribute, Expression> definitions, Expression node, Set<Attribute> used) {
        if (node instanceof Attribute attribute) {
            Expression definition = definitions.get(attribute);
            return definition == null
                    || Safety.isTrivial(definition)
                    || (used.add(attribute) && definition.deterministic());
        }
        if (node instanceof Call call
                && call.function().field() >= 0
                && call.child(0) instanceof Attribute struct
                && isPlainStruct(definitions.get(struct))) {
            return true;
        }
        for (Expression child : node.children()) {
            if (!canInline(definitions, child, used)) {
                return false;
            }
        }
        // The body of a loop runs many times, so what it reads counts twice.
        return !(node instanceof Binder binder && binder.form() != Binder.Form.LET)
                || canInline(definitions, binder.body(), used);
    }

    /** Reading a field of a struct of columns simplifies to that column, so it costs nothing to repeat. */
    private static boolean isPlainStruct(@Nullable Expression definition) {
        return definition instanceof Call call
                && call.function().buildsStruct()
                && call.children().stream().allMatch(Safety::isTrivial);
    }

    private static List<NamedExpression> inline(List<NamedExpression> columns, Map<Attribute, Expression> definitions) {
        List<NamedExpression> inlined = new ArrayList<>(columns.size());
        for (NamedExpression column : columns) {
            Expression value = column.unaliased().substitute(definitions);
            inlined.add(
                    TreeNode.identical(value, column.unaliased())
                            ? column
                            : column.toAttribute().defineAs(value));
        }
        return inlined;
    }
}
