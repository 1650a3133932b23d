package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIMIT and OFFSET. Either is null if absent, as is the count of LIMIT ALL. */
public final class UnresolvedLimit extends UnresolvedPlan {
    private final @Nullable Expression count;
    private final @Nullable Expression offset;

    public UnresolvedLimit(@Nullable Expression count, @Nullable Expression offset, LogicalPlan child) {
        super(List.of(child));
        this.count = count;
        this.offset = offset;
    }

    public @Nullable Expression count() {
        return count;
    }

    public @Nullable Expression offset() {
        return offset;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedLimit(count, offset, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return Arrays.asList(count, offset);
    }

    @Override
    public String describe() {
        return "'Limit " + (count == null ? "ALL" : count) + (offset == null ? "" : ", offset " + offset);
    }
}
