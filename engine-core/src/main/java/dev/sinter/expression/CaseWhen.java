package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** The value of the first branch whose condition is true. Nothing after that condition but its value is evaluated. */
public final class CaseWhen extends Expression {
    /** Takes condition, value, condition, value, and so on, and last the ELSE value, which may be a NULL literal. */
    public CaseWhen(List<? extends Expression> branchesThenOtherwise) {
        super(branchesThenOtherwise);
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
        return new CaseWhen(newChildren);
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
