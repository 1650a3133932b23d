package dev.sinter.table;

/** What a source does with a filter that a scan offers it. */
public enum Pushdown {
    /** It has no use for the filter, and is not given it. */
    UNSUPPORTED,
    /** It may leave out rows that fail, and the engine tests the rest. */
    INEXACT,
    /** It drops every row that fails, so the engine need not test again, nor read the column for the test. */
    EXACT
}
