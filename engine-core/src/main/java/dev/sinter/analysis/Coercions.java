package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.Casts;
import dev.sinter.cast.SpecialDatetimes;
import dev.sinter.cast.TryCasts;
import dev.sinter.context.Dialect;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.function.conditional.SingleEvaluation;
import dev.sinter.types.DataType;
import java.util.List;

/** Builds an operator over its resolved operands, with the implicit casts that they need. */
final class Coercions {
    private Coercions() {}

    static Expression apply(Expression node, List<Expression> operands, Dialect dialect) {
        if (node instanceof Comparison comparison) {
            return compare(comparison.operator(), operands.get(0), operands.get(1), dialect);
        } else if (node instanceof UnresolvedMember member) {
            return StructFunctions.member(operands.get(0), member.name(), new FunctionContext(dialect));
        } else if (node instanceof UnresolvedArithmetic arithmetic) {
            Expression result = Operators.arithmetic(arithmetic.operator(), operands.get(0), operands.get(1), dialect);
            return result instanceof Arithmetic
                    ? result
                    : result.writtenAs(arithmetic.operator().symbol(), operands, dialect);
        } else if (node instanceof UnresolvedSign sign) {
            return sign.negative()
                    ? Operators.negate(operands.get(0), dialect).writtenAs("negative", operands, dialect)
                    : Operators.positive(operands.get(0), dialect).writtenAs("positive", operands, dialect);
        } else if (node instanceof UnresolvedCast cast) {
            Expression plain = cast(operands.get(0), cast.target(), cast.tries() ? dialect.withAnsi(true) : dialect);
            return cast.tries() && !operands.get(0).type().equals(cast.target())
                    ? TryCasts.of(operands.get(0), cast.target(), dialect.zone())
                            .writtenAs("try_cast", operands, dialect)
                    : plain;
        } else if (node instanceof In) {
            if (node.child(0) instanceof Star || operands.size() < 2) {
                throw new SinterException("42000", "IN needs one value on its left and at least one on its right");
            }
            List<Expression> padded = CharPadding.apply(operands);
            Expression test = Operators.in(padded.get(0), padded.subList(1, padded.size()), dialect);
            return test instanceof In ? test : test.writtenAs("in", padded, dialect);
        } else if (node instanceof Between) {
            if (operands.get(0) instanceof Attribute column && column.limit() != null) {
                return new And(List.of(
                        compare(Comparison.Operator.GREATER_OR_EQUAL, column, operands.get(1), dialect),
                        compare(Comparison.Operator.LESS_OR_EQUAL, column, operands.get(2), dialect)));
            }
            return SingleEvaluation.between(operands.get(0), operands.get(1), operands.get(2), dialect)
                    .writtenAs("between", operands, dialect);
        } else if (node instanceof Not) {
            return new Not(Conditions.operand(operands.get(0), "NOT", dialect));
        } else if (node instanceof CaseWhen) {
            return Branches.caseWhen(operands, dialect);
        } else if (node instanceof Coalesce) {
            return new Coalesce(Branches.widen(operands, "coalesce", dialect));
        }
        return node.withChildren(operands);
    }

    private static Expression cast(Expression value, DataType type, Dialect dialect) {
        // A bare integer literal counts only its own digits beside a decimal, and one that is cast counts its type's.
        // The cast of a nested value makes its parts nullable in the query's schema.
        if (value.type().equals(type)
                && !(value instanceof Literal && type.isIntegral())
                && type.children().isEmpty()) {
            return value;
        }
        if (!Casts.exists(value.type(), type, dialect)) {
            throw new SinterException("42K09", "Cannot cast " + value.type().sql() + " to " + type.sql())
                    .named(
                            dialect.ansi() && Casts.exists(value.type(), type, dialect.withAnsi(false))
                                    ? "DATATYPE_MISMATCH.CAST_WITH_CONF_SUGGESTION"
                                    : "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
                            "sqlExpr",
                            value.sql(),
                            "srcType",
                            value.type().sql(),
                            "targetType",
                            type.sql());
        }
        Expression special = SpecialDatetimes.cast(value, type, dialect.zone());
        return special != null ? special : Casts.explicit(value, type, dialect);
    }

    static Expression compare(Comparison.Operator operator, Expression left, Expression right, Dialect dialect) {
        List<Expression> padded = CharPadding.apply(List.of(left, right));
        return Operators.compare(operator, padded.get(0), padded.get(1), dialect);
    }
}
