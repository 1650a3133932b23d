package dev.sinter.optimizer.simplify;

import dev.sinter.context.Cancellation;
import dev.sinter.context.CancellationPoller;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import dev.sinter.tree.TreeNode;

/** Runs all expression rules in one walk of the plan, until none applies. */
public final class SimplifyExpressions implements Rule<LogicalPlan> {
    private static final ExpressionRule[] RULES = {
        new PropagateNulls(),
        new FoldNullChecks(),
        new RemoveCasts(),
        new UnwrapCasts(),
        new SimplifyComparisons(),
        new CompareDatesNotYears(),
        new PushDownNot(),
        new SimplifyConnectives(),
        new FactorCommonConjuncts(),
        new MergeEqualitiesIntoIn(),
        new SimplifyCase()
    };

    private final boolean foldConstants;
    private final FoldConstants folding;
    private final CancellationPoller poller;

    /** Without {@code foldConstants}, an expression on literals alone is left exactly as it is. */
    public SimplifyExpressions(boolean foldConstants) {
        this(foldConstants, new Cancellation());
    }

    public SimplifyExpressions(boolean foldConstants, Cancellation cancellation) {
        this.folding = new FoldConstants(cancellation);
        this.poller = new CancellationPoller(cancellation);
        this.foldConstants = foldConstants;
    }

    @Override
    public LogicalPlan apply(LogicalPlan original) {
        if (original.children().isEmpty()) {
            return original;
        }
        LogicalPlan plan = original.mapChildren(this::apply);
        OperatorInput input = new OperatorInput(plan);
        boolean isCondition = plan instanceof Filter || plan instanceof Join;
        return plan.mapExpressions(
                expression -> isCondition ? simplifyCondition(expression, input) : simplify(expression, input));
    }

    private Expression simplifyCondition(Expression condition, OperatorInput input) {
        Expression simplified = simplify(condition, input);
        Expression twoValued = nullAsFalse(simplified);
        return TreeNode.identical(twoValued, simplified) ? simplified : simplifyCondition(twoValued, input);
    }

    /** A condition drops a row for NULL as it does for false, and so it does for either under AND and OR. */
    private static Expression nullAsFalse(Expression condition) {
        if (condition instanceof And || condition instanceof Or) {
            return condition.mapChildren(SimplifyExpressions::nullAsFalse);
        }
        return PropagateNulls.isNull(condition) ? Literal.FALSE : condition;
    }

    private Expression simplify(Expression expression, OperatorInput input) {
        if (expression.children().isEmpty() && !(expression instanceof Invocation)) {
            return expression;
        }
        if (!foldConstants && expression.foldable()) {
            return expression;
        }
        Expression node = expression.mapChildren(child -> simplify(child, input));
        if (node instanceof Alias || (!foldConstants && node.foldable())) {
            return node;
        }
        poller.tick();
        Expression folded = folding.apply(node, input);
        if (!TreeNode.identical(folded, node)) {
            return simplify(folded, input);
        }
        for (ExpressionRule rule : RULES) {
            Expression rewritten = rule.apply(node, input);
            if (!TreeNode.identical(rewritten, node)) {
                return simplify(rewritten, input);
            }
        }
        return node;
    }
}
