package dev.sinter.numeric;

import dev.sinter.expression.Arithmetic;
import dev.sinter.types.DecimalType;

/**
 * The powers of ten in one decimal operation.
 *
 * @param left the zeros appended to the left operand
 * @param right the zeros appended to the right operand
 * @param drop the digits rounded off the exact result
 * @param result the type that the result must fit
 */
public record Scaling(int left, int right, int drop, DecimalType result) {
    /** The scaling with which an operator on these types gives this result. */
    public static Scaling of(Arithmetic.Operator operator, DecimalType left, DecimalType right, DecimalType result) {
        int common = Math.max(left.scale(), right.scale());
        return switch (operator) {
            case ADD, SUBTRACT, REMAINDER ->
                new Scaling(common - left.scale(), common - right.scale(), common - result.scale(), result);
            case INTEGRAL_DIVIDE -> new Scaling(common - left.scale(), common - right.scale(), 0, result);
            case MULTIPLY -> new Scaling(0, 0, left.scale() + right.scale() - result.scale(), result);
            case DIVIDE -> new Scaling(result.scale() - left.scale() + right.scale(), 0, 0, result);
        };
    }
}
