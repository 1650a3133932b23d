package dev.sinter.function.conditional;

import dev.sinter.SinterException;
import dev.sinter.arithmetic.Operators;
import dev.sinter.context.Dialect;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The forms that use an operand twice. A random operand goes to one method instead, so that it is drawn once. */
public final class SingleEvaluation {
    private SingleEvaluation() {}

    public static Expression between(Expression value, Expression low, Expression high, Dialect dialect) {
        if (value.deterministic()) {
            return new And(List.of(
                    Operators.compare(Comparison.Operator.GREATER_OR_EQUAL, value, low, dialect),
                    Operators.compare(Comparison.Operator.LESS_OR_EQUAL, value, high, dialect)));
        }
        if (!(Operators.in(value, List.of(low, high), bounding(value, low, high, dialect)) instanceof In coerced)) {
            throw SinterException.unsupported("BETWEEN on a random decimal and bounds that no one type holds");
        }
        Implementation method = Implementation.of(
                SingleEvaluation.class, "isBetween", coerced.value().type().layout());
        return new Call(new ScalarFunction.Fixed("between", method), coerced.children(), AtomicType.BOOLEAN);
    }

    /** Outside ANSI mode IN would compare a number with text as text, which BETWEEN does not. */
    private static Dialect bounding(Expression value, Expression low, Expression high, Dialect dialect) {
        return dialect.withAnsi(
                dialect.ansi() || Expression.typesOf(List.of(value, low, high)).contains(AtomicType.STRING));
    }

    @Scalar(returnsNull = true, nulls = "$all")
    public static boolean isBetween(Value value, Value low, Value high, Layout layout, Value out) {
        boolean outside = !value.isNull
                && ((!low.isNull && Ordering.compare(layout, value, low) < 0)
                        || (!high.isNull && Ordering.compare(layout, value, high) > 0));
        out.isNull = !outside && (value.isNull || low.isNull || high.isNull);
        return !outside;
    }

    static Expression nullIf(Expression value, Expression other, Dialect dialect) {
        Expression equal = Operators.compare(Comparison.Operator.EQUAL, value, other, dialect);
        if (value.deterministic()) {
            return CaseWhen.of(equal, Literal.nullOf(value.type()), value);
        }
        Implementation method =
                Implementation.of(SingleEvaluation.class, "unlessEqual", value.type(), other.type(), dialect);
        return new Call(new ScalarFunction.Fixed("nullif", method), List.of(value, other), value.type());
    }

    /** The comparison may need casts of the value, so it is an expression of its own over the two holders. */
    @Scalar(canFail = true, returnsNull = true, nulls = "$0 | null")
    public static void unlessEqual(
            Value value, Value other, DataType type, DataType otherType, Dialect dialect, Value out) {
        if (out.state == null) {
            List<Attribute> pair = List.of(new Attribute("value", type), new Attribute("other", otherType));
            Expression equal = Operators.compare(Comparison.Operator.EQUAL, pair.get(0), pair.get(1), dialect);
            out.state = new Equality(new Interpreter(pair).bind(equal));
        }
        out.copyFrom(value, type.layout()).isNull |= ((Equality) out.state).holds(value, other);
    }

    private static final class Equality {
        private final Value[] row = new Value[2];
        private final Evaluator comparison;

        Equality(Evaluator comparison) {
            this.comparison = comparison;
        }

        boolean holds(Value left, Value right) {
            row[0] = left;
            row[1] = right;
            return comparison.evaluate(row).isTrue();
        }
    }
}
