package dev.sinter.function.conditional;

import dev.sinter.arithmetic.Operators;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;

/** The operators as functions, as in <code>`+`(1, 2)</code>. */
public final class NamedOperators {
    public static final String NAMES = "+ - * / div % = == != <> <=> equal_null < <= > >= and or not ! in between";

    private NamedOperators() {}

    @SqlFunction(
            names = "+",
            takes = "any, any",
            returns = "a number, a time or an interval",
            description = "The sum. Overflow is an error.",
            example = "7 + 2 => 9")
    public static Expression add(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.ADD, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "-",
            takes = "any, any",
            returns = "a number, a time or an interval",
            description = "The difference. Overflow is an error.",
            example = "7 - 2 => 5")
    public static Expression subtract(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.SUBTRACT, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "*",
            takes = "any, any",
            returns = "a number or an interval",
            description = "The product. Overflow is an error.",
            example = "7 * 2 => 14")
    public static Expression multiply(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.MULTIPLY, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "/",
            takes = "any, any",
            returns = "a number or an interval",
            description = "The quotient, with its fraction. A divisor of zero is an error.",
            example = "7 / 2 => 3.5")
    public static Expression divide(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.DIVIDE, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "div",
            takes = "any, any",
            returns = "numeric",
            description = "The quotient as a bigint, without its fraction.",
            example = "7 div 2 => 3")
    public static Expression quotient(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.INTEGRAL_DIVIDE, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "%",
            takes = "any, any",
            returns = "numeric",
            description = "The remainder of a division, with the sign of the dividend.",
            example = "7 % 2 => 1")
    public static Expression remainder(Arguments call) {
        return Operators.arithmetic(Arithmetic.Operator.REMAINDER, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "= ==",
            takes = "any, any",
            returns = "boolean",
            description = "Whether two values are equal.",
            example = "1 = 2 => false")
    public static Expression equal(Arguments call) {
        return Operators.compare(Comparison.Operator.EQUAL, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "!= <>",
            takes = "any, any",
            returns = "boolean",
            description = "Whether two values differ.",
            example = "1 <> 2 => true")
    public static Expression notEqual(Arguments call) {
        return Operators.compare(Comparison.Operator.NOT_EQUAL, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "<=> equal_null",
            takes = "any, any",
            returns = "boolean",
            description = "Whether two values are equal or both NULL. It is never NULL.",
            example = "equal_null(NULL, NULL) => true")
    public static Expression nullSafeEqual(Arguments call) {
        return Operators.compare(Comparison.Operator.NULL_SAFE_EQUAL, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "<",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the first value is less than the second.",
            example = "1 < 2 => true")
    public static Expression less(Arguments call) {
        return Operators.compare(Comparison.Operator.LESS, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "<=",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the first value is at most the second.",
            example = "2 <= 2 => true")
    public static Expression atMost(Arguments call) {
        return Operators.compare(Comparison.Operator.LESS_OR_EQUAL, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = ">",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the first value is greater than the second.",
            example = "1 > 2 => false")
    public static Expression greater(Arguments call) {
        return Operators.compare(Comparison.Operator.GREATER, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = ">=",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the first value is at least the second.",
            example = "2 >= 2 => true")
    public static Expression atLeast(Arguments call) {
        return Operators.compare(Comparison.Operator.GREATER_OR_EQUAL, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "and",
            takes = "boolean, boolean",
            returns = "boolean",
            description = "False if either is false, and otherwise NULL if either is NULL.",
            example = "NULL and false => false")
    public static Expression and(Arguments call) {
        return And.of(call.list());
    }

    @SqlFunction(
            names = "or",
            takes = "boolean, boolean",
            returns = "boolean",
            description = "True if either is true, and otherwise NULL if either is NULL.",
            example = "NULL or true => true")
    public static Expression or(Arguments call) {
        return Or.of(call.list());
    }

    @SqlFunction(
            names = "not !",
            takes = "boolean",
            returns = "boolean",
            description = "The opposite truth value.",
            example = "not true => false")
    public static Expression not(Arguments call) {
        return new Not(call.get(0));
    }

    @SqlFunction(
            names = "in",
            takes = "any, any, any...",
            returns = "boolean",
            description = "Whether the first value equals one of the others.",
            example = "in(2, 1, 2) => true")
    public static Expression in(Arguments call) {
        return Operators.in(call.get(0), call.list().subList(1, call.size()), call.dialect());
    }

    @SqlFunction(
            names = "between",
            takes = "any, any, any",
            returns = "boolean",
            description = "Whether the first value is at least the second and at most the third.",
            example = "between(2, 1, 3) => true")
    public static Expression between(Arguments call) {
        return SingleEvaluation.between(call.get(0), call.get(1), call.get(2), call.dialect());
    }
}
