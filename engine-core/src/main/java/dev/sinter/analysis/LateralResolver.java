package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.ObjectType;
import org.jspecify.annotations.Nullable;

/** Joins with a LATERAL subquery. */
final class LateralResolver {
    private LateralResolver() {}

    static Relation resolve(UnresolvedJoin join, AnalysisContext environment) {
        if (join.criteria() instanceof UnresolvedJoin.Using) {
            throw SinterException.unsupported("JOIN LATERAL with USING");
        }
        if (!(join.criteria() instanceof UnresolvedJoin.On on)
                || (join.type() != JoinType.INNER && join.type() != JoinType.LEFT_OUTER)) {
            throw new SinterException("42613", "LATERAL takes an inner or left join, without NATURAL");
        }
        Relation left = PlanResolver.resolve(join.child(0), environment);
        Relation right = PlanResolver.resolve(join.child(1), environment.inside(Scope.of(environment, left.columns())));
        Columns both = new Columns(
                LogicalPlan.concat(left.visible(), right.visible()),
                LogicalPlan.concat(left.columns().hidden(), right.columns().hidden()));
        Expression condition = ExpressionResolver.resolve(on.condition(), Scope.of(environment, both));
        Placement.requireScalar(condition, "a join condition");
        condition = Conditions.of(condition, "A join condition", "42K0E");
        LogicalPlan calls = right.plan().has(NodeKinds.BATCH_CALL) && !condition.has(NodeKinds.SUBQUERY)
                ? callForEachRow(left.plan(), right.plan(), condition, join.type() == JoinType.LEFT_OUTER)
                : null;
        if (calls != null) {
            return new Relation(calls, both);
        }
        LogicalPlan rows = Filter.of(And.conjunctsOf(condition), right.plan());
        // The right side is computed once for all left rows that agree, so it would not draw anew for each.
        if (left.plan().maxRows() > 1 && drawsRandomValues(rows)) {
            throw SinterException.unsupported("a random value in a LATERAL subquery or in its condition");
        }
        return new Relation(new LateralJoin(join.type(), left.plan(), rows).at(join.origin()), both);
    }

    /** The join as a generator over the left side, if the right side only names the columns of a table function. */
    private static @Nullable LogicalPlan callForEachRow(
            LogicalPlan left, LogicalPlan right, Expression condition, boolean outer) {
        if (right instanceof Project project
                && project.columns().stream().allMatch(column -> column.unaliased() instanceof Attribute)
                && project.child().outputSet().containsAll(project.references())) {
            LogicalPlan below =
                    callForEachRow(left, project.child(), condition.substitute(project.definitions()), outer);
            return below == null ? null : new Project(LogicalPlan.concat(left.output(), project.columns()), below);
        }
        if (!(right instanceof Generate call)
                || !call.child().equals(LocalRelation.oneRow())
                || call.outer()
                || !call.condition().equals(Literal.TRUE)
                || call.hasSubquery()) {
            return null;
        }
        BatchFunction function = BatchFunction.calledBy(call.collection());
        if (function == null || function.replacesRows()) {
            return null;
        }
        return outer
                ? new Generate(call.collection(), call.generated(), condition, true, left)
                : Filter.of(And.conjunctsOf(condition), call.withChild(left));
    }

    private static boolean drawsRandomValues(LogicalPlan plan) {
        for (Expression expression : plan.expressions()) {
            if (expression.exists(part -> part instanceof SubqueryExpression subquery
                    ? drawsRandomValues(subquery.plan())
                    : !part.nodeDeterministic() && !handlesObjects(part))) {
                return true;
            }
        }
        for (LogicalPlan child : plan.children()) {
            if (drawsRandomValues(child)) {
                return true;
            }
        }
        return false;
    }

    /** A Dataset's lambda is marked as not deterministic only to keep it in place, and cannot see the left row. */
    private static boolean handlesObjects(Expression node) {
        return node.type() instanceof ObjectType
                || (!node.children().isEmpty() && node.child(0).type() instanceof ObjectType);
    }
}
