package dev.sinter.context;

import java.time.Duration;
import java.time.ZoneId;

/**
 * A session's settings, as one query sees them.
 *
 * @param codegen whether stages are compiled
 * @param foldConstants whether the optimizer evaluates expressions on literals
 * @param threads how many workers run one query
 * @param memoryLimit the bytes that one query's operators may hold
 * @param timeZone the zone in which timestamps are read and shown
 * @param queryTimeout how long a query may run, or zero for no limit
 * @param hugeMethodLimit the bytecode size past which a generated method makes its stage fall back
 */
public record Settings(
        Codegen codegen,
        boolean foldConstants,
        int threads,
        long memoryLimit,
        ZoneId timeZone,
        Duration queryTimeout,
        int hugeMethodLimit) {

    /** How stages run. */
    public enum Codegen {
        /** Compiled, or on Volcano iterators where that fails. */
        ON,
        /** Compiled, and a fallback is an error. */
        STRICT,
        /** On Volcano iterators. */
        OFF
    }

    /** The settings of a new session. */
    public static Settings defaults() {
        return new Settings(
                Codegen.ON,
                true,
                Runtime.getRuntime().availableProcessors(),
                Runtime.getRuntime().maxMemory() / 2,
                ZoneId.systemDefault(),
                Duration.ZERO,
                8000);
    }
}
