package dev.sinter.expression.operation;

import dev.sinter.datetime.DateArithmetic;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.types.AtomicType;

/** The operations on dates that casts, operators and functions share. */
public final class DateOperations {
    private DateOperations() {}

    /** A call that adds or subtracts an int number of days: {@code sign} is 1 or -1. */
    public static Call shift(String name, Expression date, int sign, Expression days) {
        Implementation method = Implementation.of(DateArithmetic.class, sign > 0 ? "addDays" : "subtractDays");
        Bounds bounds = sign > 0 ? Bounds.Derived.SUM : Bounds.Derived.DIFFERENCE;
        return new Operation(name, Operation.Notation.CALL, method, bounds).call(AtomicType.DATE, date, days);
    }
}
