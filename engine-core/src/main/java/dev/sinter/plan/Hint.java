package dev.sinter.plan;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a query may ask of the planner. The ways to join are in their order of precedence. */
public enum Hint {
    BROADCAST,
    MERGE,
    SHUFFLE_HASH,
    SHUFFLE_REPLICATE_NL,
    COALESCE,
    REPARTITION;

    /** The hint with one of Spark's names, in any case, or null if there is none. */
    public static @Nullable Hint named(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "BROADCAST", "BROADCASTJOIN", "MAPJOIN" -> BROADCAST;
            case "MERGE", "SHUFFLE_MERGE", "MERGEJOIN" -> MERGE;
            case "SHUFFLE_HASH" -> SHUFFLE_HASH;
            case "SHUFFLE_REPLICATE_NL" -> SHUFFLE_REPLICATE_NL;
            case "COALESCE" -> COALESCE;
            case "REPARTITION" -> REPARTITION;
            default -> null;
        };
    }

    /** Whether it names a way to join, as opposed to a way to partition. */
    public boolean isForJoin() {
        return this != COALESCE && this != REPARTITION;
    }
}
