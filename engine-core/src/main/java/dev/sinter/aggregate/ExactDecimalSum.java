package dev.sinter.aggregate;

import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.numeric.WideArithmetic;
import dev.sinter.types.DecimalType;
import java.util.List;
import java.util.function.Function;

/** The sum of two decimals of one 38-digit type, in that type. The operator + would round a digit away to make room. */
public final class ExactDecimalSum extends Invocation {
    public ExactDecimalSum(Expression left, Expression right) {
        super(List.of(left, right));
    }

    @Override
    public DecimalType type() {
        return (DecimalType) child(0).type();
    }

    @Override
    protected Implementation implement() {
        return Implementation.of(
                WideArithmetic.class, "add", ArithmeticRules.scaling(Arithmetic.Operator.ADD, type(), type(), type()));
    }

    @Override
    protected List<?> properties() {
        return List.of();
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new ExactDecimalSum(newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(children(), " + ", show) + ")";
    }
}
