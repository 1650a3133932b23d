package dev.sinter.optimizer;

import dev.sinter.expression.Expression;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** What every rule must keep true. */
final class PlanInvariants {
    private PlanInvariants() {}

    /** What went wrong in turning one plan into the other, or null. */
    static @Nullable String violation(LogicalPlan before, LogicalPlan after) {
        if (!before.output().equals(after.output())
                || !Expression.typesOf(before.output()).equals(Expression.typesOf(after.output()))) {
            return "changed the output from " + before.output() + " to " + after.output();
        }
        if (!before.outerReferences().containsAll(after.outerReferences())) {
            return "left " + after.outerReferences() + " dangling";
        }
        for (Join join : after.collect(Join.class)) {
            if (!Collections.disjoint(join.left().outputSet(), join.right().outputSet())) {
                return "put a column on both sides of a join";
            }
        }
        for (Union union : after.collect(Union.class)) {
            for (LogicalPlan input : union.children()) {
                if (!Expression.typesOf(input.output()).equals(Expression.typesOf(union.output()))) {
                    return "gave a union an input of other types";
                }
            }
        }
        return null;
    }
}
