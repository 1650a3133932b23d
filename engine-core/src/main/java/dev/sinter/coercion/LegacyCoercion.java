package dev.sinter.coercion;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the implicit conversions differ when ANSI mode is off. An integer beside a float becomes a float. Among
 * alternatives, as in CASE and UNION, other types become text; in a comparison, text takes the other side's type.
 */
public final class LegacyCoercion {
    private LegacyCoercion() {}

    static @Nullable DataType commonType(DataType left, DataType right) {
        if (left.layout() == Layout.NESTED && right.layout() == Layout.NESTED && !left.equals(right)) {
            return NestedCoercion.commonType(left, right, LegacyCoercion::commonType);
        }
        if (left != AtomicType.STRING && right != AtomicType.STRING) {
            return apartFromText(left, right);
        }
        DataType other = left == AtomicType.STRING ? right : left;
        boolean prints = other.layout() != Layout.NESTED
                && other != AtomicType.BOOLEAN
                && other != AtomicType.BINARY
                && other != AtomicType.INTERVAL;
        return prints ? AtomicType.STRING : null;
    }

    /** Text is taken first, since a date and a number have it in common and nothing else. */
    static @Nullable DataType commonType(List<? extends DataType> types) {
        List<DataType> ordered = new ArrayList<>(types);
        ordered.sort((a, b) -> Boolean.compare(holdsText(b), holdsText(a)));
        DataType common = AtomicType.NULL;
        for (DataType type : ordered) {
            common = commonType(common, type);
            if (common == null) {
                return null;
            }
        }
        return common;
    }

    private static boolean holdsText(DataType type) {
        return type instanceof ArrayType array ? holdsText(array.element()) : type == AtomicType.STRING;
    }

    static @Nullable DataType apartFromText(DataType left, DataType right) {
        if (left.equals(right) || left == AtomicType.NULL || right == AtomicType.NULL) {
            return left == AtomicType.NULL ? right : left;
        }
        if (left.layout() == Layout.NESTED) {
            return NestedCoercion.commonType(left, right, LegacyCoercion::apartFromText);
        }
        if ((left == AtomicType.FLOAT && right.isIntegral()) || (right == AtomicType.FLOAT && left.isIntegral())) {
            return AtomicType.FLOAT;
        }
        return left == AtomicType.STRING || right == AtomicType.STRING ? null : Coercion.commonType(left, right);
    }

    /** The type in which an arithmetic operator takes its operands. Text is a double, whatever stands beside it. */
    public static @Nullable DataType ofOperands(DataType left, DataType right) {
        return apartFromText(
                left == AtomicType.STRING ? AtomicType.DOUBLE : left,
                right == AtomicType.STRING ? AtomicType.DOUBLE : right);
    }

    /** The type in which two values are compared. In a test for equality, a boolean beside a number is 0 or 1. */
    public static @Nullable DataType ofComparison(DataType left, DataType right, boolean equality) {
        DataType common = apartFromText(left, right);
        if (common != null) {
            return common;
        }
        if (left == AtomicType.STRING || right == AtomicType.STRING) {
            DataType other = left == AtomicType.STRING ? right : left;
            if (other.layout() == Layout.NESTED || Coercion.isInterval(other)) {
                return null;
            }
            return other instanceof DecimalType ? AtomicType.DOUBLE : other;
        }
        DataType number = left == AtomicType.BOOLEAN ? right : right == AtomicType.BOOLEAN ? left : null;
        return equality && number != null && number.isNumeric() ? number : null;
    }
}
