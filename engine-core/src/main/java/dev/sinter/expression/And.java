package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Three-valued AND of two or more operands, which are evaluated in order until one is false. */
public final class And extends Expression {
    public And(List<? extends Expression> operands) {
        super(operands);
    }

    /** The flattened AND of any number of operands. */
    public static Expression of(List<? extends Expression> operands) {
        List<Expression> flat = new ArrayList<>();
        for (Expression operand : operands) {
            flat.addAll(conjunctsOf(operand));
        }
        return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.get(0) : new And(flat);
    }

    /** The conjuncts of any condition, in a new list; none for the literal true. */
    public static List<Expression> conjunctsOf(Expression condition) {
        List<Expression> flat = new ArrayList<>();
        if (condition instanceof And) {
            for (Expression operand : condition.children()) {
                flat.addAll(conjunctsOf(operand));
            }
        } else if (!condition.equals(Literal.TRUE)) {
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
        return new And(newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(children(), " AND ", show) + ")";
    }
}
