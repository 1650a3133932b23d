package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value of the first branch whose condition is true. Nothing after that condition but its value is evaluated. */
public final class CaseWhen extends Expression {
    private final boolean guard;

    /** Takes condition, value, condition, value, and so on, and last the ELSE value, which may be a NULL literal. */
    public CaseWhen(List<? extends Expression> branchesThenOtherwise) {
        this(branchesThenOtherwise, false);
    }

    private CaseWhen(List<? extends Expression> branchesThenOtherwise, boolean guard) {
        super(branchesThenOtherwise);
        this.guard = guard;
    }

    /** NULL where a value is, and otherwise a result that is made from it. */
    public static CaseWhen unlessNull(Expression value, Expression result) {
        return new CaseWhen(List.of(new IsNull(value), Literal.nullOf(result.type()), result), true);
    }

    /** The value that {@link #unlessNull} tests, if this is still such an expression. */
    public @Nullable Expression guarded() {
        return guard && branches() == 1 && condition(0) instanceof IsNull test ? test.child(0) : null;
    }

    public static CaseWhen of(Expression condition, Expression value, Expression otherwise) {
        return new CaseWhen(List.of(condition, value, otherwise));
    }

    public int branches() {
        return children().size() / 2;
    }

    public Expression condition(int branch) {
        return child(2 * branch);
    }

    public Expression value(int branch) {
        return child(2 * branch + 1);
    }

    public Expression otherwise() {
        return child(children().size() - 1);
    }

    @Override
    public DataType type() {
        return value(0).type();
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new CaseWhen(newChildren, guard);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < branches(); i++) {
            text.append(" WHEN ")
                    .append(show.apply(condition(i)))
                    .append(" THEN ")
                    .append(show.apply(value(i)));
        }
        if (!(otherwise() instanceof Literal literal && literal.isNull())) {
            text.append(" ELSE ").append(show.apply(otherwise()));
        }
        return text.append(" END").toString();
    }
}
