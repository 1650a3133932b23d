package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;

/** The check that an expression is a truth value. */
final class Conditions {
    private Conditions() {}

    /** The condition as a boolean. Spark's SQLSTATE for another type depends on the clause. */
    static Expression of(Expression condition, String clause, String sqlState) {
        DataType type = condition.type();
        if (type != AtomicType.BOOLEAN && type != AtomicType.NULL) {
            throw new SinterException(
                            sqlState,
                            clause + " takes a boolean, but " + condition.sql() + " has the type " + type.sql())
                    .named(
                            conditionOf(clause),
                            "sqlExpr",
                            condition.sql(),
                            "filter",
                            condition.sql(),
                            "type",
                            type.sql())
                    .at(condition.origin());
        }
        return Casts.to(condition, AtomicType.BOOLEAN);
    }

    private static String conditionOf(String clause) {
        return switch (clause) {
            case "AND", "OR" -> "DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE";
            case "WHERE", "HAVING", "QUALIFY" -> "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN";
            case "A join condition" -> "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE";
            case "FILTER" -> "INVALID_AGGREGATE_FILTER.NOT_BOOLEAN";
            default -> "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE";
        };
    }

    /** An operand of AND, OR or NOT, which in ANSI mode may also be text that spells a boolean. */
    static Expression operand(Expression operand, String operator, Dialect dialect) {
        return operand.type() == AtomicType.STRING && dialect.ansi()
                ? Casts.to(operand, AtomicType.BOOLEAN)
                : of(operand, operator, "42K09");
    }
}
