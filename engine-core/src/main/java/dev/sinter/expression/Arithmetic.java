package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A binary operator on numbers, with an error for overflow and for division by zero unless it {@link #isLegacy()}. Both
 * operands have the same numeric type, or both are decimals of any precision and scale; {@code /} takes doubles or
 * decimals, and {@code div} bigints or decimals. Operators on dates and intervals are function calls.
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
    private final boolean legacy;
    private final boolean keepsScale;

    public Arithmetic(Operator operator, Expression left, Expression right) {
        this(operator, left, right, false, false);
    }

    public Arithmetic(Operator operator, Expression left, Expression right, boolean legacy, boolean keepsScale) {
        super(List.of(left, right));
        this.operator = operator;
        this.legacy = legacy;
        this.keepsScale = keepsScale;
        this.type = ArithmeticRules.resultType(operator, left.type(), right.type(), keepsScale);
    }

    /**
     * Whether it was made outside ANSI mode: then an integer wraps around, and a decimal's overflow or a zero divisor
     * gives NULL. An operation that cannot fail is never marked.
     */
    public boolean isLegacy() {
        return legacy;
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
        return legacy ? ArithmeticRules.implementLegacy(this) : ArithmeticRules.implement(this);
    }

    @Override
    protected List<?> properties() {
        return legacy || keepsScale ? List.of(operator.symbol(), legacy, type) : List.of(operator.symbol());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Arithmetic(operator, newChildren.get(0), newChildren.get(1), legacy, keepsScale);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + show.apply(left()) + " " + operator.symbol() + " " + show.apply(right()) + ")";
    }
}
