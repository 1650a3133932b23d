package dev.sinter;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The SQLSTATEs that Sinter uses for one kind of failure only, with Spark's name for that kind. */
@NullMarked
final class Conditions {
    private Conditions() {}

    static @Nullable String impliedBy(String sqlState) {
        return switch (sqlState) {
            case "22012" -> "DIVIDE_BY_ZERO";
            case "42601" -> "PARSE_SYNTAX_ERROR";
            case "42P01" -> "TABLE_OR_VIEW_NOT_FOUND";
            case "XX000" -> "INTERNAL_ERROR";
            default -> null;
        };
    }
}
