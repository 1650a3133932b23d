package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** What is proven about the rows that one operator's expressions read. Most rules never ask, so it is derived late. */
final class OperatorInput {
    private final LogicalPlan operator;
    private @Nullable Facts facts;
    private int questions;

    OperatorInput(LogicalPlan operator) {
        this.operator = operator;
    }

    boolean nullable(Expression expression) {
        return facts().nullable(expression);
    }

    boolean canFail(Expression expression) {
        return expression.canFail() && Safety.canFail(expression, facts());
    }

    /** Whether a test of this value for NULL can go, and the value with it, without hiding an error. */
    boolean isAlwaysPresent(Expression expression) {
        return !nullable(expression) && !canFail(expression);
    }

    /** How often rules have asked. What a rule does without asking, it does over any input. */
    int questions() {
        return questions;
    }

    private Facts facts() {
        questions++;
        if (facts == null) {
            facts = operator instanceof Join join
                    ? join.left().facts().and(join.right().facts())
                    : operator.child(0).facts();
        }
        return facts;
    }
}
