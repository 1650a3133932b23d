package dev.sinter.vector;

/**
 * What the tests change, in a JVM of their own, to take small queries down the paths of large ones. These are system
 * properties and not settings, since the JIT must see them as constants.
 */
public final class DebugFlags {
    /** The rows of a full batch. */
    public static final int BATCH_ROWS = Integer.getInteger("sinter.debug.batchRows", 1024);

    /** The rows of a row group in memory, which is a scan's morsel. Other morsels are no larger. */
    public static final int MORSEL_ROWS = Integer.getInteger("sinter.debug.morselRows", 1 << 16);

    /** Whether plans may rest on what is proven about a column: its bounds, and that it is unique, sorted or not NULL. */
    public static final boolean PROOFS = !Boolean.getBoolean("sinter.debug.noProofs");

    /** Whether stages move from steps to fused code at morsels that are picked at random, however few their rows. */
    public static final boolean RANDOM_FUSION = Boolean.getBoolean("sinter.debug.randomFusion");

    private DebugFlags() {}
}
