package dev.sinter.vector;

/**
 * Makes a call that the JIT does not inline, since the one place that makes it sees tasks of many classes.
 *
 * <p>The JIT copies a hot loop into every method above it that is called often, and optimizes each copy anew. A chain of
 * five methods over a few dozen loops then takes it a second, during which the loops themselves wait and run slowly. So
 * code that is called once for each batch goes through here.
 */
public final class Apart {
    private Apart() {}

    /** The task must come from a field, or the JIT knows its class all the same. */
    public static void run(Runnable task) {
        task.run();
    }
}
