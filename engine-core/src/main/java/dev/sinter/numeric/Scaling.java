package dev.sinter.numeric;

import dev.sinter.types.DecimalType;

/**
 * The powers of ten in one decimal operation.
 *
 * @param left the zeros appended to the left operand
 * @param right the zeros appended to the right operand
 * @param drop the digits rounded off the exact result
 * @param result the type that the result must fit
 */
public record Scaling(int left, int right, int drop, DecimalType result) {}
