package dev.sinter.function.random;

import dev.sinter.expression.Call;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Recursion;
import java.util.SplittableRandom;

/** Makes a query's random values repeatable, as Spark's analysis does for a DataFrame. */
public final class Seeds {
    private Seeds() {}

    /** An analyzed plan in which each draw that had no seed has its own, which follows from the one given. */
    public static LogicalPlan fix(LogicalPlan analyzed, long seed) {
        return analyzed.deterministic() ? analyzed : fix(analyzed, new SplittableRandom(seed));
    }

    /** A recursion or a subquery may start a draw many times, and with a seed it would repeat itself each time. */
    private static LogicalPlan fix(LogicalPlan plan, SplittableRandom seeds) {
        if (plan.deterministic() || plan instanceof Recursion) {
            return plan;
        }
        return plan.mapChildren(child -> fix(child, seeds))
                .transformExpressionsUp(node ->
                        node instanceof Call call && call.function() instanceof RandomCall draw && !draw.ordered()
                                ? new Call(draw.withSeed(seeds.nextLong()), call.children(), call.type())
                                : node);
    }
}
