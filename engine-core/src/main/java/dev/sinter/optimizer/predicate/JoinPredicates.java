package dev.sinter.optimizer.predicate;

import dev.sinter.expression.And;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each conjunct of a join's condition, and of the filter above it, its place, and adds those that follow.
 *
 * <pre>
 * Filter a &lt; 5 AND a = b          Join INNER, a = b
 *   Join INNER, true         =>     Filter a &lt; 5
 *     Scan [a]                        Scan [a]
 *     Scan [b]                      Filter b &lt; 5
 *                                     Scan [b]
 * </pre>
 */
final class JoinPredicates {
    private final Side left;
    private final Side right;
    private final List<Expression> condition = new ArrayList<>();
    private final List<Expression> above = new ArrayList<>();

    /**
     * One input, and the conjuncts that go to it.
     *
     * @param mustMatch whether its rows count only when they match, so that the join's condition may filter it
     * @param padded whether the join makes up rows of NULLs for it, which a filter above must still see
     * @param complete whether every one of its rows is in the output
     */
    private record Side(
            LogicalPlan plan, boolean mustMatch, boolean padded, boolean complete, List<Expression> conjuncts) {
        boolean covers(Expression conjunct) {
            return plan.outputSet().containsAll(conjunct.references());
        }

        /** Takes a conjunct that it covers, unless that could fail on a row which a guard would have removed. */
        boolean take(Expression conjunct, boolean guarded) {
            boolean takes =
                    covers(conjunct) && conjunct.deterministic() && !(guarded && Safety.canFail(conjunct, plan));
            if (takes) {
                add(List.of(conjunct));
            }
            return takes;
        }

        void add(List<Expression> more) {
            for (Expression conjunct : more) {
                if (!conjuncts.contains(conjunct)) {
                    conjuncts.add(conjunct);
                }
            }
        }
    }

    JoinPredicates(Join join, List<Expression> filter, KnownPredicates known) {
        JoinType type = join.type();
        boolean keepsLeft = type.keepsUnmatchedLeft();
        boolean keepsRight = type.keepsUnmatchedRight();
        left = new Side(
                join.left(), !keepsLeft, keepsRight, keepsLeft && type != JoinType.LEFT_ANTI, new ArrayList<>());
        right = new Side(join.right(), !keepsRight, keepsLeft || !type.outputsRight(), keepsRight, new ArrayList<>());
        for (Expression conjunct : And.conjunctsOf(join.condition())) {
            if (!(left.mustMatch && left.take(conjunct, true)) && !(right.mustMatch && right.take(conjunct, true))) {
                condition.add(conjunct);
            }
        }
        for (Expression conjunct : filter) {
            placeFilter(conjunct, join);
        }
        deriveFromConditions(left);
        deriveFromConditions(right);
        deriveFromEqualities(known);
        deriveNotNull(left);
        deriveNotNull(right);
    }

    List<Expression> left() {
        return left.conjuncts;
    }

    List<Expression> right() {
        return right.conjuncts;
    }

    List<Expression> condition() {
        return condition;
    }

    List<Expression> above() {
        return above;
    }

    private void placeFilter(Expression conjunct, Join join) {
        boolean overtakes = !above.isEmpty();
        if ((!left.padded && left.take(conjunct, overtakes || !left.complete))
                || (!right.padded && right.take(conjunct, overtakes || !right.complete))) {
            return;
        }
        if (join.type() != JoinType.INNER
                || !conjunct.deterministic()
                || (overtakes && Safety.canFail(conjunct, join))) {
            above.add(conjunct);
        } else if (!condition.contains(conjunct)) {
            condition.add(conjunct);
        }
    }

    /** The conjuncts that are not for one side, but that each of its rows must pass with some partner. */
    private List<Expression> demandsOn(Side side) {
        return LogicalPlan.concat(side.mustMatch ? condition : List.of(), side.padded ? List.of() : above);
    }

    private void deriveFromConditions(Side side) {
        for (Expression conjunct : demandsOn(side)) {
            if (conjunct instanceof Or) {
                side.add(And.conjunctsOf(ImpliedPredicates.partOn(side.plan, conjunct)));
            }
        }
    }

    private void deriveFromEqualities(KnownPredicates known) {
        List<Expression> holdForMatches = new ArrayList<>(condition);
        holdForMatches.addAll(left.conjuncts);
        holdForMatches.addAll(right.conjuncts);
        holdForMatches.addAll(known.of(left.plan));
        holdForMatches.addAll(known.of(right.plan));
        for (Expression implied : ImpliedPredicates.throughEqualities(holdForMatches)) {
            if (!(left.mustMatch && left.take(implied, true)) && right.mustMatch) {
                right.take(implied, true);
            }
        }
    }

    private void deriveNotNull(Side side) {
        side.add(ImpliedPredicates.notNull(demandsOn(side), side.plan, side.conjuncts));
    }
}
