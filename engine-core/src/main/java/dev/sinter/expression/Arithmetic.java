package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A binary operator on numbers, with an error for overflow and for division by zero. Both operands have the same
 * numeric type, or both are decimals of any precision and scale; {@code /} takes doubles or decimals, and {@code div}
 * bigints or decimals. Operators on dates and intervals are function calls.
 */
public final class Arithmetic extends Invocation {
    /** The operators. */
    public enum Operator {
        ADD("+"),
        SUBTRACT("-"),
        MULTIPLY("*"),
        DIVIDE("/"),
        INTEGRAL_DIVIDE("div"),
        REMAINDER("%");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    private final Operator operator;
    private final DataType type;

    public Arithmetic(Operator operator, Expression left, Expression right) {
        super(List.of(left, right));
        this.operator = operator;
        this.type = ArithmeticRules.resultType(operator, left.type(), right.type());
    }

    public Operator operator() {
        return operator;
    }

    public Expression left() {
        return child(0);
    }

    public Expression right() {
        return child(1);
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    protected Implementation implement() {
        return ArithmeticRules.implement(this);
    }

    @Override
    protected List<?> properties() {
        return List.of(operator.symbol());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Arithmetic(operator, newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + show.apply(left()) + " " + operator.symbol() + " " + show.apply(right()) + ")";
    }
}
