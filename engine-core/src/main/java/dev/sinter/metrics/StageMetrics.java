package dev.sinter.metrics;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What one stage did. A stage is a run of operators that are fused into one generated loop.
 *
 * @param id the number by which {@code EXPLAIN} marks its operators; no other stage of the query has it
 * @param reason why it did not run as generated code, or null if it did
 * @param pipelineTime the time that the workers spent in it, summed over them
 * @param generationTime the time taken to write its source
 * @param compileTime the time taken to compile its source, or to find the class in the cache
 * @param cacheHit whether the class was compiled already
 * @param largestMethod the bytes of bytecode in its largest method, or 0 if it was not compiled
 * @param source its generated Java, or the empty string if none was generated
 * @param inputRows the rows that it took in, from a scan or from another stage
 * @param vectorizedRows those of them that went through precompiled steps, before it was compiled or instead
 */
public record StageMetrics(
        int id,
        Mode mode,
        @Nullable String reason,
        Duration pipelineTime,
        Duration generationTime,
        Duration compileTime,
        boolean cacheHit,
        int largestMethod,
        String source,
        long inputRows,
        long vectorizedRows) {

    /** How a stage ran. */
    public enum Mode {
        /** As generated code, from the start or after some morsels in steps. */
        COMPILED,
        /** In precompiled steps, a batch at a time, because compiling it would not have been repaid. */
        VECTORIZED,
        /** Interpreted, because its input was too small to repay compiling. */
        INTERPRETED,
        /** Interpreted, because its code could not be generated or compiled, or had too large a method. */
        FALLBACK
    }
}
