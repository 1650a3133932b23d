package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** {@code child AS name(columns)}. A subquery in FROM that has no alias takes the name {@link #ANONYMOUS}. */
public final class SubqueryAlias extends UnresolvedPlan {
    public static final String ANONYMOUS = "__auto_generated_subquery_name";

    private final String name;
    private final List<String> columns;

    /** With no {@code columns}, the child's keep their names. */
    public SubqueryAlias(String name, List<String> columns, LogicalPlan child) {
        super(List.of(child));
        this.name = name;
        this.columns = List.copyOf(columns);
    }

    public String name() {
        return name;
    }

    public List<String> columns() {
        return columns;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new SubqueryAlias(name, columns, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(name, columns);
    }

    @Override
    public String describe() {
        return "'SubqueryAlias " + name + (columns.isEmpty() ? "" : " " + columns);
    }
}
