package dev.sinter;

import dev.sinter.plan.JoinType;
import java.util.Locale;

/** The names that {@code join} takes for its types. */
final class JoinTypes {
    private JoinTypes() {}

    static JoinType parse(String name) {
        return switch (name.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner", "cross" -> JoinType.INNER;
            case "left", "leftouter" -> JoinType.LEFT_OUTER;
            case "right", "rightouter" -> JoinType.RIGHT_OUTER;
            case "outer", "full", "fullouter" -> JoinType.FULL_OUTER;
            case "semi", "leftsemi" -> JoinType.LEFT_SEMI;
            case "anti", "leftanti" -> JoinType.LEFT_ANTI;
            default ->
                throw new SinterException(
                                "42000",
                                "'" + name + "' is not a join type: use inner, cross, left, right, full, semi or anti")
                        .named("UNSUPPORTED_JOIN_TYPE");
        };
    }
}
