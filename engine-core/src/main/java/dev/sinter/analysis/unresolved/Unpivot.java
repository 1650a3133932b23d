package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** {@code child UNPIVOT (valueNames FOR labelName IN (groups))}. */
public final class Unpivot extends UnresolvedPlan {
    /** The columns that become one row, and the text that tells this row from the others. */
    public record Group(String label, List<Expression> columns) {}

    private final List<String> valueNames;
    private final String labelName;
    private final List<Group> groups;
    private final boolean includesNulls;

    public Unpivot(
            List<String> valueNames, String labelName, List<Group> groups, boolean includesNulls, LogicalPlan child) {
        super(List.of(child));
        this.valueNames = List.copyOf(valueNames);
        this.labelName = labelName;
        this.groups = List.copyOf(groups);
        this.includesNulls = includesNulls;
    }

    public List<String> valueNames() {
        return valueNames;
    }

    public String labelName() {
        return labelName;
    }

    public List<Group> groups() {
        return groups;
    }

    /** Whether a row is kept even if all its values are NULL. */
    public boolean includesNulls() {
        return includesNulls;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Unpivot(valueNames, labelName, groups, includesNulls, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(valueNames, labelName, groups, includesNulls);
    }

    @Override
    public String describe() {
        return "'Unpivot " + (includesNulls ? "INCLUDE NULLS " : "") + valueNames + " FOR " + labelName + " IN "
                + groups;
    }
}
