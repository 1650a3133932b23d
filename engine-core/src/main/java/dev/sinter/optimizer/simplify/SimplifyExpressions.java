package dev.sinter.optimizer.simplify;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.CancellationPoller;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.tree.TreeNode;
import java.util.List;

/** Runs all expression rules in one walk of the plan, until none applies. */
public final class SimplifyExpressions extends BottomUpRule<LogicalPlan> {
    private static final boolean CHECKED = SimplifyExpressions.class.desiredAssertionStatus();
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
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (plan.children().isEmpty()) {
            return plan;
        }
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
        if (!isSettled(expression)) {
            return simplifyAfresh(expression, input);
        }
        if (CHECKED
                && expression.isSimplified()
                && !simplifyAfresh(expression, input).equals(expression)) {
            throw SinterException.internal(name() + " is skipped, but would change " + expression);
        }
        return expression;
    }

    private static boolean isSettled(Expression expression) {
        return expression.isSimplified() || (expression.children().isEmpty() && !(expression instanceof Invocation));
    }

    private Expression simplifyAfresh(Expression expression, OperatorInput input) {
        if (!foldConstants && expression.foldable()) {
            return expression;
        }
        Expression node = expression.mapChildren(child -> simplify(child, input));
        if (node instanceof Alias || (!foldConstants && node.foldable())) {
            return settle(node);
        }
        Expression field =
                node instanceof Call call && call.children().size() == 1 ? call.fieldOf(call.child(0)) : null;
        if (field != null) {
            return field;
        }
        poller.tick();
        int questions = input.questions();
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
        return input.questions() == questions ? settle(node) : node;
    }

    /** Spares later passes a node that no rule has changed. Whether a constant is folded depends on the query. */
    private static Expression settle(Expression node) {
        List<Expression> children = node.children();
        for (int i = children.size() - 1; i >= 0; i--) {
            if (!isSettled(children.get(i))) {
                return node;
            }
        }
        if (!node.foldable()) {
            node.noteSimplified();
        }
        return node;
    }
}
