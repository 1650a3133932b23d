package dev.sinter.catalog;

/** Cached rows that may hold what only one session has, such as the values of its variables. */
public interface SessionBound {
    /** Whether the session that has this catalog may read them. */
    boolean serves(Catalog reader);
}
