package dev.sinter.table.filter;

/** The share of rows that a test has lately passed, and whether an advisory one is taking a rest. */
final class SelectivityTracker {
    /** What a row that could have been rejected costs further on, in processor cycles. */
    private static final double COST_OF_A_ROW = 16;

    private static final int MIN_EVIDENCE = 256;
    private static final int LONGEST_REST = 32;

    private long seen;
    private long passed;
    private double passRate = 0.5;
    private int reviewsToRest;
    private int nextRest = 1;

    void record(int rowsSeen, int rowsPassed) {
        seen += rowsSeen;
        passed += rowsPassed;
    }

    double passRate() {
        return passRate;
    }

    boolean isResting() {
        return reviewsToRest > 0;
    }

    /** Takes stock. An advisory test that has cost more than it saved rests, twice as long each time in a row. */
    void review(boolean advisory, double cost) {
        if (reviewsToRest > 0) {
            reviewsToRest--;
        } else if (seen >= MIN_EVIDENCE) {
            passRate = (double) passed / seen;
            seen = 0;
            passed = 0;
            if (advisory && (1 - passRate) * COST_OF_A_ROW < cost) {
                reviewsToRest = nextRest;
                nextRest = Math.min(LONGEST_REST, 2 * nextRest);
            } else {
                nextRest = 1;
            }
        }
    }
}
