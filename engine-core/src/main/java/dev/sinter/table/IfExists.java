package dev.sinter.table;

/** What a write does where there is something already. */
public enum IfExists {
    FAIL,
    /** Fails unless it is an empty folder. */
    FILL,
    SKIP,
    APPEND,
    REPLACE,
    /** Replaces only the partitions that get rows. */
    REPLACE_WRITTEN
}
