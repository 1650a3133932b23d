package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@code function OVER window}. */
public final class UnresolvedWindow extends UnresolvedExpression {
    private final WindowDefinition window;

    public UnresolvedWindow(Expression function, WindowDefinition window) {
        super(List.of(function));
        this.window = window;
    }

    public WindowDefinition window() {
        return window;
    }

    /** Changes the keys of the partitions and of the order, which are not children. */
    public Expression mapKeys(UnaryOperator<Expression> function) {
        List<SortOrder> order = new ArrayList<>();
        for (SortOrder key : window.order()) {
            order.add(new SortOrder(function.apply(key.key()), key.ascending(), key.nullsFirst()));
        }
        WindowDefinition mapped =
                new WindowDefinition(window.name(), map(window.partitionKeys(), function), order, window.frame());
        return new UnresolvedWindow(child(0), mapped).at(origin());
    }

    @Override
    protected int ownKinds() {
        int kinds = 0;
        for (Expression key : window.partitionKeys()) {
            kinds |= key.kinds();
        }
        for (SortOrder key : window.order()) {
            kinds |= key.key().kinds();
        }
        return kinds & NodeKinds.TIME_WINDOW;
    }

    @Override
    protected List<?> properties() {
        return List.of(window);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedWindow(newChildren.get(0), window);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + " OVER (" + window.render(show) + ")";
    }
}
