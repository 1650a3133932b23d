package dev.sinter.context;

import dev.sinter.SinterException;

/**
 * How large a tree may be. Each node is checked as it is built, so no larger tree exists, whoever builds it. A subtree
 * counts each time that it occurs, which stops a tree that doubles at every step.
 */
public final class TreeLimits {
    /** Levels of operators, expressions and subqueries together. */
    public static final int MAX_DEPTH = 12_000;

    public static final int MAX_OPERATORS = 20_000;
    public static final int MAX_EXPRESSION_NODES = 500_000;
    public static final int MAX_PLAN_NODES = 4_000_000;
    public static final int MAX_COLUMNS = 32_768;

    /** Any thread has the stack for this many levels. */
    public static final int SHALLOW_DEPTH = 64;

    /** Analysis and optimization can turn a list into a chain, but not a long one from this many nodes. */
    public static final int FEW_NODES = 500;

    private TreeLimits() {}

    public static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new SinterException(
                    "54001", "The statement is nested too deeply: the limit is " + MAX_DEPTH + " levels");
        }
    }

    /** Refuses a count above its limit. {@code what} is in the plural. */
    public static void checkCount(long count, int limit, String whole, String what) {
        if (count > limit) {
            throw new SinterException(
                    "54001",
                    whole + " has more than " + limit + " " + what
                            + ". A view, CTE, DataFrame or Column counts each time that it is used");
        }
    }

    public static void checkColumns(int count) {
        if (count > MAX_COLUMNS) {
            throw new SinterException("54011", "There are " + count + " columns, but the limit is " + MAX_COLUMNS);
        }
    }
}
