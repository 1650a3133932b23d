package dev.sinter.execution.meter;

import dev.sinter.codegen.StageCost;
import dev.sinter.metrics.CodegenMetrics;
import java.time.Duration;

/** What generating and compiling code has cost some queries, such as those of a session. Thread-safe. */
public final class CodegenTotals {
    private long generationNanos;
    private long compileNanos;
    private long compilations;
    private long cacheHits;

    synchronized void add(StageCost cost) {
        generationNanos += cost.generationNanos();
        compileNanos += cost.compileNanos();
        compilations += cost.compilations();
        cacheHits += cost.cacheHits();
    }

    public synchronized CodegenMetrics snapshot() {
        return new CodegenMetrics(
                Duration.ofNanos(generationNanos), Duration.ofNanos(compileNanos), compilations, cacheHits);
    }
}
