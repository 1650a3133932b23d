package dev.sinter.session;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the engine counted in the queries of one statement. */
final class Tally {
    record Plans(@Nullable OperatorMetrics root, List<OperatorMetrics> subqueries, List<StageMetrics> stages) {}

    double progress() { return 0; }
    long planningNanos() { return 0; }
    long codegenNanos() { return 0; }
    long peakMemory() { return 0; }
    Plans plans() { return new Plans(null, List.of(), List.of()); }
}
