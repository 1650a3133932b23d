package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Ordering;
import java.util.List;
import java.util.function.Function;

/** Compares two values of one type, as {@link Ordering} says. */
public final class Comparison extends Expression {
    /** The tests. Only {@code <=>} has an answer for NULL. */
    public enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        NULL_SAFE_EQUAL("<=>");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** Whether the test passes, given the sign of left minus right. */
        public boolean holds(int order) {
            return switch (this) {
                case EQUAL, NULL_SAFE_EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }

        /** The same test with its operands swapped. */
        public Operator flipped() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL -> this;
            };
        }
    }

    private final Operator operator;

    public Comparison(Operator operator, Expression left, Expression right) {
        super(List.of(left, right));
        this.operator = operator;
    }

    public static Comparison equal(Expression left, Expression right) {
        return new Comparison(Operator.EQUAL, left, right);
    }

    public static Comparison nullSafeEqual(Expression left, Expression right) {
        return new Comparison(Operator.NULL_SAFE_EQUAL, left, right);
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
        return AtomicType.BOOLEAN;
    }

    @Override
    public boolean propagatesNull(int index) {
        return operator != Operator.NULL_SAFE_EQUAL;
    }

    @Override
    protected List<?> properties() {
        return List.of(operator.symbol());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Comparison(operator, newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + show.apply(left()) + " " + operator.symbol() + " " + show.apply(right()) + ")";
    }
}
