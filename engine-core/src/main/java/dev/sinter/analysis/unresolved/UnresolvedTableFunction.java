package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** A function in FROM, such as {@code range(10)}. */
public final class UnresolvedTableFunction extends UnresolvedPlan {
    private final String name;
    private final List<Expression> arguments;
    private final boolean lateral;

    public UnresolvedTableFunction(String name, List<? extends Expression> arguments) {
        this(name, arguments, false);
    }

    public UnresolvedTableFunction(String name, List<? extends Expression> arguments, boolean lateral) {
        super(List.of());
        this.lateral = lateral;
        this.name = name;
        this.arguments = List.copyOf(arguments);
    }

    /** Whether the arguments may read the tables to the left. */
    public boolean lateral() {
        return lateral;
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
        return List.of(name, arguments, lateral);
    }

    @Override
    public String describe() {
        return "'UnresolvedTableFunction " + name + " " + arguments;
    }
}
