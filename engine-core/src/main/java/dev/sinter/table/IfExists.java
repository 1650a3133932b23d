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
    REPLACE_WRITTEN;

    /** As plans show it. */
    public String describe() {
        return "Mode: "
                + switch (this) {
                    case FAIL, FILL -> "create";
                    case SKIP -> "ignore";
                    case APPEND -> "append";
                    case REPLACE -> "overwrite";
                    case REPLACE_WRITTEN -> "overwrite written partitions";
                };
    }
}
