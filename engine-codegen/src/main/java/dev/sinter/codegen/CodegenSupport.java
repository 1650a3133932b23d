package dev.sinter.codegen;

/** An operator that can be fused into a stage. */
public interface CodegenSupport {
    /**
     * Asks for code that produces this operator's rows. The call walks down to the source, which opens the loop; then
     * {@link Downstream#consume()} walks back up, and each operator adds its part of the loop's body.
     */
    Producer produce(CodegenContext context, Downstream downstream);
}
