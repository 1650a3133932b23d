package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code value IN (candidates)}, all of one type. Candidates are evaluated in order until one matches. */
public final class In extends Expression {
    public In(Expression value, List<? extends Expression> candidates) {
        super(prepend(value, candidates));
    }

    private static List<Expression> prepend(Expression first, List<? extends Expression> rest) {
        List<Expression> all = new ArrayList<>(rest.size() + 1);
        all.add(first);
        all.addAll(rest);
        return all;
    }

    public Expression value() {
        return child(0);
    }

    /** At least one. */
    public List<Expression> candidates() {
        return children().subList(1, children().size());
    }

    /** The candidates as a set, if all are literals. */
    public @Nullable LiteralSet literals() {
        List<Literal> literals = new ArrayList<>();
        for (Expression candidate : candidates()) {
            if (!(candidate instanceof Literal literal)) {
                return null;
            }
            literals.add(literal);
        }
        return new LiteralSet(value().type(), literals);
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    public boolean propagatesNull(int index) {
        return index == 0;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new In(newChildren.get(0), newChildren.subList(1, newChildren.size()));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + show.apply(value()) + " IN (" + join(candidates(), ", ", show) + "))";
    }
}
