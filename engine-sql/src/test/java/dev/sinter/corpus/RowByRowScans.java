package dev.sinter.corpus;

import dev.sinter.context.Settings;
import dev.sinter.optimizer.ApplyUserRule;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.plan.Limit;
import dev.sinter.plan.Scan;
import java.util.List;

/**
 * The oracle for the scans' kernels, which both modes share. No condition and no run-time filter passes a limit, so with one
 * above each scan all rows are read, and tested one by one.
 */
public final class RowByRowScans {
    private RowByRowScans() {}

    /** The minimal optimizer, with such limits. */
    public static Optimizer optimizer(Settings settings) {
        return Optimizer.minimal(settings)
                .with(List.of(new ApplyUserRule(
                        "row by row",
                        plan -> plan.transformUp(
                                node -> node instanceof Scan ? new Limit(Limit.ALL, 0, node) : node))));
    }
}
