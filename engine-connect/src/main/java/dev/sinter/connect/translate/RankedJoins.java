package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.Window;
import dev.sinter.connect.proto.AsOfJoin;
import dev.sinter.connect.proto.NearestByJoin;
import dev.sinter.expression.Literal;
import java.util.List;
import java.util.Locale;

/** The joins that keep only the best partners of each left row: as-of and nearest-by. */
final class RankedJoins {
    private static final int MOST_PARTNERS = 100_000;
    private static final String ROW = "<left row>";
    private static final String RANK = "<rank of partner>";

    private final Translation translation;

    RankedJoins(Translation translation) {
        this.translation = translation;
    }

    DataFrame asOf(AsOfJoin join) {
        List<DataFrame> sides =
                translation.sides(translation.relation(join.getLeft()), translation.relation(join.getRight()));
        Column left = translation.column(join.getLeftAsOf(), sides);
        Column right = translation.column(join.getRightAsOf(), sides);
        boolean exact = join.getAllowExactMatches();
        Column condition = join.hasJoinExpr() ? translation.column(join.getJoinExpr(), sides) : Functions.lit(true);
        for (String name : join.getUsingColumnsList()) {
            condition =
                    condition.and(sides.get(0).col(name).equalTo(sides.get(1).col(name)));
        }
        if (join.hasTolerance()) {
            Column tolerance = checkedTolerance(translation.column(join.getTolerance(), List.of()));
            condition = condition
                    .and(atMost(left.minus(tolerance), right, exact))
                    .and(atMost(right, left.plus(tolerance), exact));
        }
        String type = join.getJoinType();
        return switch (join.getDirection().toLowerCase(Locale.ROOT)) {
            case "backward" -> best(sides, condition.and(atMost(right, left, exact)), type, right.desc(), 1);
            case "forward" -> best(sides, condition.and(atMost(left, right, exact)), type, right.asc(), 1);
            case "nearest" -> {
                Column distance = Functions.greatest(left, right).minus(Functions.least(left, right));
                Column both = exact ? left.isNotNull().and(right.isNotNull()) : left.notEqual(right);
                yield best(sides, condition.and(both), type, distance.asc(), 1);
            }
            default ->
                throw new SinterException(
                                "42604",
                                "An as-of join looks backward, forward or nearest, not '" + join.getDirection() + "'")
                        .named("AS_OF_JOIN.UNSUPPORTED_DIRECTION");
        };
    }

    /** The answer is exact in either mode. */
    DataFrame nearestBy(NearestByJoin join) {
        String direction = join.getDirection().toLowerCase(Locale.ROOT);
        if (join.getNumResults() < 1
                || join.getNumResults() > MOST_PARTNERS
                || !List.of("distance", "similarity").contains(direction)
                || !List.of("approx", "exact").contains(join.getMode().toLowerCase(Locale.ROOT))) {
            throw new SinterException(
                    "42604",
                    "nearestByJoin takes from 1 to " + MOST_PARTNERS
                            + " results, the mode approx or exact, and the direction distance or similarity");
        }
        List<DataFrame> sides =
                translation.sides(translation.relation(join.getLeft()), translation.relation(join.getRight()));
        Column score = translation.column(join.getRankingExpression(), sides);
        Column order = direction.equals("distance") ? score.asc() : score.desc();
        return best(sides, score.isNotNull(), join.getJoinType(), order, join.getNumResults());
    }

    private static DataFrame best(List<DataFrame> sides, Column condition, String type, Column order, int partners) {
        if (!type.toLowerCase(Locale.ROOT).replace("_", "").matches("inner|left|leftouter")) {
            throw new SinterException("22023", "This join is inner or left, not '" + type + "'");
        }
        return sides.get(0)
                .withColumn(ROW, Functions.monotonically_increasing_id())
                .join(sides.get(1), condition, type)
                .withColumn(
                        RANK,
                        Functions.row_number().over(Window.partitionBy(ROW).orderBy(order)))
                .filter(Functions.col(RANK).leq(partners))
                .orderBy(ROW, RANK)
                .drop(ROW, RANK);
    }

    private static Column atMost(Column low, Column high, boolean orEqual) {
        return orEqual ? low.leq(high) : low.lt(high);
    }

    private Column checkedTolerance(Column tolerance) {
        Column fits = tolerance.geq(tolerance.minus(tolerance));
        if (!translation
                .client()
                .state()
                .analyzer(translation.cancellation())
                .constant(Internals.operand(fits), "The tolerance")
                .equals(Literal.TRUE)) {
            throw new SinterException("42604", "The tolerance of an as-of join must not be negative")
                    .named("AS_OF_JOIN.TOLERANCE_IS_NON_NEGATIVE");
        }
        return tolerance;
    }
}
