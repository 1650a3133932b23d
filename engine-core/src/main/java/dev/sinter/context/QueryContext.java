package dev.sinter.context;

/** What every operator and source of one running query shares. */
public record QueryContext(Settings settings, MemoryBudget memory, Cancellation cancellation, Workers workers) {
    /** A context that runs on the calling thread alone. */
    public static QueryContext serial(Settings settings) {
        return new QueryContext(settings, new MemoryBudget(settings.memoryLimit()), new Cancellation(), Workers.SERIAL);
    }
}
