package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;

/** The failures of arithmetic. They are built here so that the methods that throw them stay small enough to inline. */
public final class NumericErrors {
    private NumericErrors() {}

    public static SinterException divisionByZero() {
        return new SinterException("22012", "Division by zero");
    }

    public static SinterException remainderByZero() {
        return divisionByZero().named("REMAINDER_BY_ZERO");
    }

    public static SinterException intervalDivisionByZero() {
        return divisionByZero().named("INTERVAL_DIVIDED_BY_ZERO");
    }

    public static SinterException overflow(long left, String operator, long right, DataType type) {
        return overflow(left + " " + operator + " " + right, type);
    }

    public static SinterException overflow(String function, long argument, DataType type) {
        return overflow(function + "(" + argument + ")", type);
    }

    public static SinterException overflow(String computation, DataType type) {
        String target = type.sql();
        SinterException failure =
                new SinterException("22003", "Arithmetic overflow: " + computation + " does not fit " + target);
        return type instanceof DecimalType
                ? failure.named(
                        "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", "value", computation, "targetType", target)
                : failure.named("ARITHMETIC_OVERFLOW");
    }

    public static SinterException intervalOverflow() {
        return new SinterException("22015", "Arithmetic overflow: the result does not fit an interval");
    }
}
