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
        addConjuncts(operands, flat);
        return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.get(0) : new And(flat);
    }

    /** The conjuncts of any condition, in a new list; none for the literal true. */
    public static List<Expression> conjunctsOf(Expression condition) {
        List<Expression> flat = new ArrayList<>();
        addConjuncts(List.of(condition), flat);
        return flat;
    }

    private static void addConjuncts(List<? extends Expression> conditions, List<Expression> flat) {
        for (int i = 0, count = conditions.size(); i < count; i++) {
            Expression condition = conditions.get(i);
            if (condition instanceof And) {
                addConjuncts(condition.children(), flat);
            } else if (!(condition instanceof Literal && condition.equals(Literal.TRUE))) {
                flat.add(condition);
            }
        }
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
