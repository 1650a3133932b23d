package dev.sinter.analysis.unresolved;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/**
 * An operator as written. Give each node its place with {@code at(origin)}.
 *
 * <pre>{@code
 * WITH c AS (...) SELECT a FROM t x WHERE p GROUP BY a HAVING h ORDER BY 1 LIMIT 5
 *
 * With(c, UnresolvedLimit(UnresolvedSort(Select(UnresolvedFilter(SubqueryAlias(x, UnresolvedRelation(t)))))))
 * }</pre>
 */
public abstract class UnresolvedPlan extends LogicalPlan {
    protected UnresolvedPlan(List<? extends LogicalPlan> children) {
        super(children);
    }

    @Override
    protected final boolean nodeResolved() {
        return false;
    }

    @Override
    protected final List<Attribute> computeOutput() {
        if (exists(UnresolvedPlan::readsOuterColumn)) {
            throw SinterException.unsupported(
                    "this use of a Dataset that reads an outer() column; filter, select, group, sort"
                            + " or limit it, and give it to scalar(), exists(), isin or lateralJoin");
        }
        throw SinterException.internal("the columns of " + describe() + " are unknown before analysis");
    }

    /** Whether an operator itself reads an {@link OuterColumn}. */
    public static boolean readsOuterColumn(LogicalPlan operator) {
        for (Expression expression : operator.expressions()) {
            if (!expression.resolved()
                    && expression.exists(
                            node -> node instanceof UnresolvedExpression written && written.isOuterColumn())) {
                return true;
            }
        }
        return false;
    }
}
