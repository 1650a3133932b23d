package dev.sinter.rule;

/**
 * The kinds of node that rules look for, each a bit. A tree knows which of them it holds, in its expressions and
 * subqueries too, so a rule passes over the trees that have none of its kinds.
 */
public final class NodeKinds {
    public static final int FILTER = 1;
    public static final int JOIN = 1 << 1;
    public static final int AGGREGATE = 1 << 2;

    /** An aggregate without calls. */
    public static final int DISTINCT = 1 << 3;

    public static final int UNION = 1 << 4;
    public static final int SORT = 1 << 5;
    public static final int LIMIT = 1 << 6;
    public static final int LATERAL_JOIN = 1 << 7;
    public static final int RECURSION = 1 << 8;

    /** A projection that is part of a typed operator. */
    public static final int OBJECTS = 1 << 9;

    public static final int SUBQUERY = 1 << 10;
    public static final int DISTINCT_CALL = 1 << 11;
    public static final int CURRENT_TIME = 1 << 12;
    public static final int INPUT_FILE = 1 << 13;
    public static final int PLACEHOLDER = 1 << 14;

    /** A call of {@code window} or {@code session_window} that has not been resolved. */
    public static final int TIME_WINDOW = 1 << 24;

    /** An argument that is written with its parameter's name, and has not been resolved. */
    public static final int NAMED_ARGUMENT = 1 << 22;

    /** A call of a function that is written in SQL. None is left after analysis. */
    public static final int ROUTINE_CALL = 1 << 21;

    /** A call of a function that is computed a batch at a time. */
    public static final int BATCH_CALL = 1 << 19;

    private NodeKinds() {}
}
