package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** VALUES. Its columns are col1, col2 and so on, unless a {@link SubqueryAlias} above renames them. */
public final class InlineTable extends UnresolvedPlan {
    private final List<List<Expression>> rows;

    /** Takes at least one row. */
    public InlineTable(List<List<Expression>> rows) {
        super(List.of());
        this.rows = List.copyOf(rows);
    }

    public List<List<Expression>> rows() {
        return rows;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return this;
    }

    @Override
    protected List<?> properties() {
        return rows;
    }

    @Override
    public String describe() {
        return "'InlineTable " + rows;
    }
}
