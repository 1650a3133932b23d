package dev.sinter.extension;

import dev.sinter.vector.Scalar;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;

/** A method for each interface of {@code java.util.function} on primitives, named after it. */
public final class PrimitiveCalls {
    private PrimitiveCalls() {}

    @Scalar(source = "$1.applyAsInt($0)")
    public static int callIntUnaryOperator(int value, IntUnaryOperator function) {
        return function.applyAsInt(value);
    }

    @Scalar(source = "$1.applyAsLong($0)")
    public static long callLongUnaryOperator(long value, LongUnaryOperator function) {
        return function.applyAsLong(value);
    }

    @Scalar(source = "$1.applyAsDouble($0)")
    public static double callDoubleUnaryOperator(double value, DoubleUnaryOperator function) {
        return function.applyAsDouble(value);
    }

    @Scalar(source = "$2.applyAsInt($0, $1)")
    public static int callIntBinaryOperator(int left, int right, IntBinaryOperator function) {
        return function.applyAsInt(left, right);
    }

    @Scalar(source = "$2.applyAsLong($0, $1)")
    public static long callLongBinaryOperator(long left, long right, LongBinaryOperator function) {
        return function.applyAsLong(left, right);
    }

    @Scalar(source = "$2.applyAsDouble($0, $1)")
    public static double callDoubleBinaryOperator(double left, double right, DoubleBinaryOperator function) {
        return function.applyAsDouble(left, right);
    }

    @Scalar(source = "$1.test($0)")
    public static boolean callIntPredicate(int value, IntPredicate function) {
        return function.test(value);
    }

    @Scalar(source = "$1.test($0)")
    public static boolean callLongPredicate(long value, LongPredicate function) {
        return function.test(value);
    }

    @Scalar(source = "$1.test($0)")
    public static boolean callDoublePredicate(double value, DoublePredicate function) {
        return function.test(value);
    }

    @Scalar(source = "$1.applyAsLong($0)")
    public static long callIntToLongFunction(int value, IntToLongFunction function) {
        return function.applyAsLong(value);
    }

    @Scalar(source = "$1.applyAsDouble($0)")
    public static double callIntToDoubleFunction(int value, IntToDoubleFunction function) {
        return function.applyAsDouble(value);
    }

    @Scalar(source = "$1.applyAsInt($0)")
    public static int callLongToIntFunction(long value, LongToIntFunction function) {
        return function.applyAsInt(value);
    }

    @Scalar(source = "$1.applyAsDouble($0)")
    public static double callLongToDoubleFunction(long value, LongToDoubleFunction function) {
        return function.applyAsDouble(value);
    }

    @Scalar(source = "$1.applyAsInt($0)")
    public static int callDoubleToIntFunction(double value, DoubleToIntFunction function) {
        return function.applyAsInt(value);
    }

    @Scalar(source = "$1.applyAsLong($0)")
    public static long callDoubleToLongFunction(double value, DoubleToLongFunction function) {
        return function.applyAsLong(value);
    }
}
