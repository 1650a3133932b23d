package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What clients send as a call, and SQL writes as an operator or with keywords. */
final class OperatorCalls {
    private OperatorCalls() {}

    /** Null unless the name, in lower case, is an operator's that takes so many operands. */
    static @Nullable Column apply(String name, List<Column> operands) {
        int count = operands.size();
        if (name.equals("in") && count > 0) {
            return operands.get(0).isInCollection(operands.subList(1, count));
        }
        if (name.equals("when") && count > 1) {
            return when(operands);
        }
        return switch (count) {
            case 1 -> unary(name, operands.get(0));
            case 2 -> binary(name, operands.get(0), operands.get(1));
            case 3 -> name.equals("between") ? operands.get(0).between(operands.get(1), operands.get(2)) : null;
            default -> null;
        };
    }

    private static @Nullable Column unary(String name, Column value) {
        return switch (name) {
            case "not", "!" -> Functions.not(value);
            case "-" -> Functions.negate(value);
            case "+" -> Internals.column(new UnresolvedSign(false, Internals.operand(value)));
            case "isnull" -> value.isNull();
            case "isnotnull" -> value.isNotNull();
            default -> null;
        };
    }

    private static @Nullable Column binary(String name, Column left, Column right) {
        return switch (name) {
            case "=", "==" -> left.equalTo(right);
            case "!=", "<>" -> left.notEqual(right);
            case "<=>" -> left.eqNullSafe(right);
            case "<" -> left.lt(right);
            case "<=" -> left.leq(right);
            case ">" -> left.gt(right);
            case ">=" -> left.geq(right);
            case "and" -> left.and(right);
            case "or" -> left.or(right);
            case "+" -> left.plus(right);
            case "-" -> left.minus(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(right);
            case "%" -> left.mod(right);
            case "div" ->
                Internals.column(new UnresolvedArithmetic(
                        Arithmetic.Operator.INTEGRAL_DIVIDE, Internals.operand(left), Internals.operand(right)));
            default -> null;
        };
    }

    /** Conditions and values take turns, and the value for all other rows may follow. */
    private static Column when(List<Column> operands) {
        List<Expression> parts = new ArrayList<>();
        for (Column operand : operands) {
            parts.add(Internals.operand(operand));
        }
        if (parts.size() % 2 == 0) {
            parts.add(Internals.operand(Functions.lit(null)));
        }
        return Internals.column(new CaseWhen(parts));
    }
}
