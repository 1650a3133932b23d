package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** One key of WITHIN GROUP (ORDER BY ...). Such keys follow a call's arguments until its function has been applied. */
public final class OrderingKey extends Expression {
    private final boolean ascending;
    private final boolean nullsFirst;

    public OrderingKey(SortOrder order) {
        super(List.of(order.key()));
        this.ascending = order.ascending();
        this.nullsFirst = order.nullsFirst();
    }

    /** How many of a call's arguments come before the keys. */
    public static int firstIn(List<Expression> arguments) {
        int first = arguments.size();
        while (first > 0 && arguments.get(first - 1) instanceof OrderingKey) {
            first--;
        }
        return first;
    }

    public SortOrder order() {
        return new SortOrder(child(0), ascending, nullsFirst);
    }

    @Override
    public DataType type() {
        return child(0).type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(ascending, nullsFirst);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new OrderingKey(new SortOrder(newChildren.get(0), ascending, nullsFirst));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + " " + order().direction();
    }
}
