package dev.sinter.optimizer.subquery;

import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Renaming;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins the scalar subqueries that read a recursion's last round to the operators that use them. Any other uncorrelated
 * one is computed once, but these have another value in each round.
 */
final class RoundSubqueries {
    private final long id;

    private RoundSubqueries(long id) {
        this.id = id;
    }

    static LogicalPlan rewrite(Recursion recursion) {
        LogicalPlan step = recursion.right().transformUp(new RoundSubqueries(recursion.id())::join);
        return recursion.withChildren(List.of(recursion.left(), step));
    }

    private LogicalPlan join(LogicalPlan operator) {
        List<LogicalPlan> inputs = new ArrayList<>(operator.children());
        LogicalPlan rewritten = operator.transformExpressionsUp(node -> {
            if (!(node instanceof ScalarSubquery subquery) || !PreviousRound.isReadBy(subquery.plan(), id)) {
                return node;
            }
            LogicalPlan rows = Renaming.withNewIds(subquery.plan().transformUp(this::join));
            inputs.set(0, new Join(JoinType.LEFT_SINGLE, inputs.get(0), rows, Literal.TRUE).at(node.origin()));
            return rows.output().get(0);
        });
        rewritten = rewritten.withChildren(inputs);
        return rewritten.output().equals(operator.output()) ? rewritten : new Project(operator.output(), rewritten);
    }
}
