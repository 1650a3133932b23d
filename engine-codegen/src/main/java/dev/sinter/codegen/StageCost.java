package dev.sinter.codegen;

/** What it took to get a stage's class. A stage whose methods were too large at first has made two attempts. */
public final class StageCost {
    private long generationNanos;
    private long compileNanos;
    private int compilations;
    private int cacheHits;
    private long since = System.nanoTime();

    /** Counts the time since the last step as generation. */
    public void generated() {
        generationNanos += lap();
    }

    /** Counts the time since the last step as compilation. */
    public void compiled(boolean cached) {
        compileNanos += lap();
        if (cached) {
            cacheHits++;
        } else {
            compilations++;
        }
    }

    private long lap() {
        long start = since;
        since = System.nanoTime();
        return since - start;
    }

    public long generationNanos() {
        return generationNanos;
    }

    public long compileNanos() {
        return compileNanos;
    }

    public int compilations() {
        return compilations;
    }

    public int cacheHits() {
        return cacheHits;
    }
}
