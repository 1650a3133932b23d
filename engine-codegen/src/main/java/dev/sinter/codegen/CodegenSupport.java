package dev.sinter.codegen;

/** An operator that can be fused into a stage. */
public interface CodegenSupport {
    /**
     * Asks for code that produces this operator's rows. The call walks down to the source, which opens the loop; then
     * {@link Downstream#consume()} walks back up, and each operator adds its part of the loop's body.
     */
    Producer produce(CodegenContext context, Downstream downstream);

    /** Whether one row of the first child can become a number of rows that only the data bounds. */
    default boolean multiplies() {
        return false;
    }

    /** Whether a stage of this operator alone would have a loop. A scan that only decodes has none. */
    default boolean needsLoop() {
        return true;
    }

    /** Whether the first child's rows end in this operator's state, and not in the stage's output. */
    default boolean blocks() {
        return false;
    }
}
