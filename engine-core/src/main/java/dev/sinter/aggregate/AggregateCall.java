package dev.sinter.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Aggregate;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A call of an aggregate function. Its children are its arguments and then its FILTER, which is true if absent. */
public final class AggregateCall extends Expression {
    private final AggregateFunction function;
    private final boolean distinct;
    private final DataType type;

    public AggregateCall(AggregateFunction function, List<? extends Expression> arguments, DataType type) {
        this(function, arguments, type, false, Literal.TRUE);
    }

    public AggregateCall(
            AggregateFunction function,
            List<? extends Expression> arguments,
            DataType type,
            boolean distinct,
            Expression filter) {
        super(append(arguments, filter));
        this.function = function;
        this.distinct = distinct;
        this.type = type;
    }

    /** The call behind one of an operator's aggregate columns. */
    public static AggregateCall of(Aggregate operator, int index) {
        return (AggregateCall) operator.aggregates().get(index).unaliased();
    }

    private static List<Expression> append(List<? extends Expression> list, Expression last) {
        List<Expression> all = new ArrayList<>(list);
        all.add(last);
        return all;
    }

    public AggregateFunction function() {
        return function;
    }

    /** None for {@code count(*)}. */
    public List<Expression> arguments() {
        return children().subList(0, children().size() - 1);
    }

    public boolean distinct() {
        return distinct;
    }

    public Expression filter() {
        return child(children().size() - 1);
    }

    public AggregateCall with(List<? extends Expression> arguments, boolean isDistinct, Expression filter) {
        return (AggregateCall) new AggregateCall(function, arguments, type, isDistinct, filter).at(origin());
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public boolean isNeverNull() {
        return !function.emptyResult(type).isNull();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return (distinct ? NodeKinds.DISTINCT_CALL : 0) | (function.isBatched() ? NodeKinds.BATCH_CALL : 0);
    }

    @Override
    protected List<?> properties() {
        return List.of(function, distinct, type);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        int last = newChildren.size() - 1;
        return new AggregateCall(function, newChildren.subList(0, last), type, distinct, newChildren.get(last));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        String arguments = arguments().isEmpty() ? "1" : join(arguments(), ", ", show);
        String filter = filter().equals(Literal.TRUE) ? "" : " FILTER (WHERE " + show.apply(filter()) + ")";
        return function.name() + "(" + (distinct ? "DISTINCT " : "") + arguments + ")" + filter;
    }
}
