package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Three-valued OR of two or more operands, which are evaluated in order until one is true. */
public final class Or extends Expression {
    public Or(List<? extends Expression> operands) {
        super(operands);
    }

    /** The flattened OR of any number of operands. */
    public static Expression of(List<? extends Expression> operands) {
        List<Expression> flat = new ArrayList<>();
        for (Expression operand : operands) {
            flat.addAll(disjunctsOf(operand));
        }
        return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.get(0) : new Or(flat);
    }

    /** The disjuncts of any condition, in a new list; none for the literal false. */
    public static List<Expression> disjunctsOf(Expression condition) {
        List<Expression> flat = new ArrayList<>();
        if (condition instanceof Or) {
            for (Expression operand : condition.children()) {
                flat.addAll(disjunctsOf(operand));
            }
        } else if (!condition.equals(Literal.FALSE)) {
            flat.add(condition);
        }
        return flat;
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Or(newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(children(), " OR ", show) + ")";
    }
}
