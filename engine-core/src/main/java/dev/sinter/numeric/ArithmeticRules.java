package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Implementation;
import dev.sinter.types.DataType;

/** The result type and the method of each {@link Arithmetic} operator. */
public final class ArithmeticRules {
    private ArithmeticRules() {}

    public static DataType resultType(Arithmetic.Operator operator, DataType left, DataType right) {
        throw SinterException.unsupported("arithmetic");
    }

    public static Implementation implement(Arithmetic arithmetic) {
        throw SinterException.unsupported("arithmetic");
    }
}
