package dev.sinter.planner.batch;

import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.UnaryNode;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves each call of a batch function into a projection below its operator, where it meets the rows that it would have met.
 *
 * <pre>
 * Filter a &gt; 0 AND f(a) = 1  =&gt;  Filter v = 1
 *   Scan                           Project [a, f(a) AS v]
 *                                    Filter a &gt; 0
 *                                      Scan
 * </pre>
 */
public final class ExtractBatchCalls {
    private ExtractBatchCalls() {}

    public static LogicalPlan apply(LogicalPlan optimized) {
        return optimized.transformUp(NodeKinds.BATCH_CALL, ExtractBatchCalls::rewrite);
    }

    private static LogicalPlan rewrite(LogicalPlan plan) {
        if (plan instanceof Limit limit
                && limit.child() instanceof Project above
                && above.child() instanceof Sort sort
                && above.definitions().isEmpty()
                && above.role() == Project.Role.PLAIN) {
            // A limit must stay on its sort.
            return above.withChild(limit.withChild(sort));
        }
        if (plan.expressions().stream().noneMatch(ExtractBatchCalls::calls)) {
            return plan;
        }
        LogicalPlan rewritten = plan;
        if (plan instanceof Filter filter) {
            rewritten = filter(And.conjunctsOf(filter.condition()), filter.child());
        } else if (plan instanceof Join join) {
            rewritten = join(join);
        } else if (plan instanceof Generate generate) {
            Extraction below = new Extraction(generate.child());
            Expression collection = below.value(generate.collection(), Literal.TRUE);
            rewritten = new Generate(
                    collection, generate.generated(), generate.condition(), generate.outer(), below.build());
        } else if (plan instanceof UnaryNode unary) {
            Extraction below = new Extraction(unary.child());
            rewritten =
                    plan.mapExpressions(each -> below.value(each, Literal.TRUE)).withChildren(List.of(below.build()));
        }
        return rewritten.output().equals(plan.output()) ? rewritten : new Project(plan.output(), rewritten);
    }

    private static boolean calls(Expression expression) {
        return expression.has(NodeKinds.BATCH_CALL);
    }

    private static LogicalPlan filter(List<Expression> conjuncts, LogicalPlan input) {
        LogicalPlan plan = input;
        List<Expression> before = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            if (calls(conjunct)) {
                Extraction below = new Extraction(Filter.of(before, plan));
                before.clear();
                before.add(below.condition(conjunct, Literal.TRUE));
                plan = below.build();
            } else {
                before.add(conjunct);
            }
        }
        return Filter.of(before, plan);
    }

    /**
     * Up to the first conjunct that pairs rows, each row of a side meets the calls, which are then computed there. An inner
     * join leaves the later ones to a filter above it, and any other computes them ahead if they read one side.
     */
    private static LogicalPlan join(Join join) {
        Side left = new Side(join.left());
        Side right = new Side(join.right());
        List<Expression> condition = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        boolean paired = false;
        for (Expression conjunct : And.conjunctsOf(join.condition())) {
            Side only = left.columns.covers(conjunct) ? left : right.columns.covers(conjunct) ? right : null;
            Expression kept = null;
            if (!paired && conjunct.deterministic()) {
                kept = only != null ? only.test(conjunct) : key(conjunct, left, right);
            }
            paired |= only == null || kept == null;
            if (kept != null) {
                condition.add(kept);
            } else if (join.type() != JoinType.INNER) {
                condition.add(ahead(conjunct, left, right));
            } else {
                (calls(conjunct) || (!above.isEmpty() && conjunct.canFail()) ? above : condition).add(conjunct);
            }
        }
        return filter(above, join.with(left.columns.build(), right.columns.build(), And.of(condition)));
    }

    /** A comparison of the two sides without its calls, or null if the conjunct is something else. */
    private static @Nullable Expression key(Expression conjunct, Side left, Side right) {
        if (!(conjunct instanceof Comparison)
                || !conjunct.children().stream()
                        .allMatch(each -> left.columns.covers(each) || right.columns.covers(each))) {
            return null;
        }
        return conjunct.mapChildren(each -> (left.columns.covers(each) ? left : right).value(each));
    }

    private static Expression ahead(Expression node, Side left, Side right) {
        if (!calls(node) || node instanceof Binder) {
            return node;
        }
        BatchFunction function = BatchFunction.calledBy(node);
        for (Side side : List.of(left, right)) {
            if (function != null
                    && node.deterministic()
                    && side.columns.covers(node)
                    && node.children().stream().noneMatch(argument -> Safety.canFail(argument, side.plan))) {
                return side.columns.ahead(function, node);
            }
        }
        return node.mapChildren(child -> ahead(child, left, right));
    }

    /** One input of a join, and the conjuncts on it so far, which guard the next. */
    private static final class Side {
        final LogicalPlan plan;
        final Extraction columns;
        private final List<Expression> tests = new ArrayList<>();

        Side(LogicalPlan plan) {
            this.plan = plan;
            this.columns = new Extraction(plan);
        }

        Expression test(Expression conjunct) {
            tests.add(calls(conjunct) ? columns.condition(conjunct, guard()) : conjunct);
            return tests.get(tests.size() - 1);
        }

        Expression value(Expression operand) {
            return calls(operand) ? columns.value(operand, guard()) : operand;
        }

        private Expression guard() {
            return columns.both(Literal.TRUE, Extraction.truthOf(And.of(tests)));
        }
    }
}
