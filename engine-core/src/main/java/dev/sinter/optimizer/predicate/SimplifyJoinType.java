package dev.sinter.optimizer.predicate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.optimizer.projection.Projections;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a join a cheaper type where the filter above it drops the rows that set the types apart.
 *
 * <pre>
 * Filter right.b > 0 over Join LEFT_OUTER    =>  the same over Join INNER
 * Filter NOT flag over Join EXISTENCE flag   =>  the same over Project [false AS flag] over Join LEFT_ANTI
 * </pre>
 */
final class SimplifyJoinType {
    private SimplifyJoinType() {}

    /** The join without the padded rows that the conjuncts reject. */
    static Join dropUnusedPadding(Join join, List<Expression> conjuncts) {
        JoinType type = join.type();
        if (type != JoinType.LEFT_OUTER && !type.keepsUnmatchedRight()) {
            return join;
        }
        Set<Attribute> present = ImpliedPredicates.nullRejected(conjuncts);
        boolean keepsLeft = type.keepsUnmatchedLeft()
                && Collections.disjoint(present, join.right().output());
        boolean keepsRight = type.keepsUnmatchedRight()
                && Collections.disjoint(present, join.left().output());
        JoinType simpler = keepsLeft
                ? keepsRight ? JoinType.FULL_OUTER : JoinType.LEFT_OUTER
                : keepsRight ? JoinType.RIGHT_OUTER : JoinType.INNER;
        return simpler == type ? join : new Join(simpler, join.left(), join.right(), join.condition());
    }

    /** A semi or anti join with a constant flag, if a conjunct demands one value of the flag; otherwise null. */
    static @Nullable LogicalPlan decideExistence(Join join, List<Expression> conjuncts) {
        Attribute flag = join.exists();
        if (flag == null) {
            return null;
        }
        boolean matched = conjuncts.contains(flag);
        if (!matched && !conjuncts.contains(new Not(flag))) {
            return null;
        }
        Join decided = new Join(
                matched ? JoinType.LEFT_SEMI : JoinType.LEFT_ANTI, join.left(), join.right(), join.condition());
        return Projections.append(decided, flag.defineAs(Literal.of(matched)));
    }
}
