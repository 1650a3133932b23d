package dev.sinter.command;

import dev.sinter.SinterException;
import java.util.Locale;

/** How much EXPLAIN shows. */
public enum ExplainMode {
    /** The physical plan. Spark's FORMATTED is another name for it. */
    SIMPLE,
    /** The parsed, analyzed, optimized and physical plans. */
    EXTENDED,
    /** The optimized plan with its estimates, and the physical plan. */
    COST,
    /** Each fused stage and its generated source. */
    CODEGEN,
    /** The physical plan with what each part did, for which the query runs. */
    ANALYZE;

    /** The mode of a name in any case. */
    public static ExplainMode of(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return switch (upper) {
            case "SIMPLE", "EXTENDED", "COST", "CODEGEN", "ANALYZE" -> valueOf(upper);
            case "FORMATTED" -> SIMPLE;
            default ->
                throw new SinterException(
                        "42601",
                        "'" + name
                                + "' is not a mode of EXPLAIN, which has simple, formatted, extended, cost, codegen and analyze");
        };
    }
}
