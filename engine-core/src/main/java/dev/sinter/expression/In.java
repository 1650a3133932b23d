package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LiteralSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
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
        return setOf(value().type(), literals);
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

    /** The set of some literals of a type. */
    public static LiteralSet setOf(DataType type, List<Literal> literals) {
        ColumnVector members = ColumnVector.of(type, literals.size());
        for (Literal literal : new LinkedHashSet<>(literals)) {
            if (!literal.isNull()) {
                members.append(literal.value());
            }
        }
        return new LiteralSet(members, literals.contains(Literal.nullOf(type)));
    }
}
