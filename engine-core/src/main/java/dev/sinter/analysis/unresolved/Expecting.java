package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.util.List;

/** A query whose columns will be stored in columns of some types. That changes nothing but how its parameters are read. */
public final class Expecting extends UnresolvedPlan {
    private final List<DataType> types;

    public Expecting(LogicalPlan query, List<DataType> types) {
        super(List.of(query));
        this.types = List.copyOf(types);
    }

    public List<DataType> types() {
        return types;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Expecting(newChildren.get(0), types);
    }

    @Override
    protected List<?> properties() {
        return types;
    }

    @Override
    public String describe() {
        return "'Expecting " + types.stream().map(DataType::sql).toList();
    }
}
