package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** {@code child PIVOT (aggregates FOR key IN (values))}. An aggregate or a value may be an {@link Alias}. */
public final class Pivot extends UnresolvedPlan {
    private final List<Expression> aggregates;
    private final Expression key;
    private final List<Expression> values;

    /** Several columns make one key as a struct. */
    public Pivot(List<Expression> aggregates, Expression key, List<Expression> values, LogicalPlan child) {
        super(List.of(child));
        this.aggregates = List.copyOf(aggregates);
        this.key = key;
        this.values = List.copyOf(values);
    }

    public List<Expression> aggregates() {
        return aggregates;
    }

    public Expression key() {
        return key;
    }

    public List<Expression> values() {
        return values;
    }

    @Override
    public List<Expression> expressions() {
        return aggregates;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Pivot(aggregates, key, values, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(aggregates, key, values);
    }

    @Override
    public String describe() {
        return "'Pivot " + aggregates + " FOR " + key + " IN " + values;
    }
}
