package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something of a table's versions. The child is the table's name or path. */
public final class UnresolvedVersion extends UnresolvedPlan {
    /** What is asked for. The first two are the table as it was, and have a value. */
    public enum Kind {
        VERSION,
        TIMESTAMP,
        HISTORY,
        DETAIL
    }

    private final Kind kind;
    private final @Nullable Expression value;

    public UnresolvedVersion(Kind kind, @Nullable Expression value, LogicalPlan table) {
        super(List.of(table));
        this.kind = kind;
        this.value = value;
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable Expression value() {
        return value;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedVersion(kind, value, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return Arrays.asList(kind, value);
    }

    @Override
    public String describe() {
        return "'" + kind + (value == null ? "" : " AS OF " + value);
    }
}
