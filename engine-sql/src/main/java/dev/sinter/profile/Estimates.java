package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;

/** How an operator's rows compare with what the optimizer expected. */
final class Estimates {
    private static final int FAR_OFF = 10;

    /** Below this many rows an error changes no plan. */
    private static final int FEW_ROWS = 100;

    private Estimates() {}

    static boolean isFarOff(OperatorMetrics operator) {
        return factor(operator) >= FAR_OFF && Math.max(operator.rows(), estimate(operator)) >= FEW_ROWS;
    }

    /** Such as "12× too low", or the empty string for an estimate that is near enough. */
    static String error(OperatorMetrics operator) {
        if (!isFarOff(operator)) {
            return "";
        }
        String direction = estimate(operator) < operator.rows() ? "low" : "high";
        return Units.roughly(Math.round(factor(operator))) + "× too " + direction;
    }

    private static long estimate(OperatorMetrics operator) {
        return operator.estimatedRows().orElse(operator.rows());
    }

    private static double factor(OperatorMetrics operator) {
        double rows = Math.max(1, operator.rows());
        double estimate = Math.max(1, estimate(operator));
        return Math.max(rows / estimate, estimate / rows);
    }
}
