package dev.sinter.metrics;

import java.time.Duration;

/**
 * What generated code has cost a session so far.
 *
 * @param generationTime the time taken to write source
 * @param compileTime the time taken to compile it
 * @param compilations how many classes were compiled
 * @param cacheHits how many times a class was found compiled already, by this session or another
 */
public record CodegenMetrics(Duration generationTime, Duration compileTime, long compilations, long cacheHits) {
    public Duration totalTime() {
        return generationTime.plus(compileTime);
    }
}
