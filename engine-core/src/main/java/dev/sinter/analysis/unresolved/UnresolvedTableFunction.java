package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** A function in FROM, such as {@code range(10)}. */
public final class UnresolvedTableFunction extends UnresolvedPlan {
    private final String name;
    private final List<Expression> arguments;

    public UnresolvedTableFunction(String name, List<? extends Expression> arguments) {
        super(List.of());
        this.name = name;
        this.arguments = List.copyOf(arguments);
    }

    public String name() {
        return name;
    }

    @Override
    public List<Expression> expressions() {
        return arguments;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return this;
    }

    @Override
    protected List<?> properties() {
        return List.of(name, arguments);
    }

    @Override
    public String describe() {
        return "'UnresolvedTableFunction " + name + " " + arguments;
    }
}
