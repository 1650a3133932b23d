package dev.sinter.codegen;

/**
 * The code that drives an operator and all that is fused below it.
 *
 * @param open statements that start on the morsel in the variable {@code morsel}
 * @param step a boolean expression that sends about one batch of rows downstream, and is false once the morsel is done
 */
public record Producer(String open, String step) {}
