package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The query of an UPDATE, a DELETE or a MERGE, whose only child is a MERGE's source. It gives the rows that {@link
 * Table#changer} takes. If it {@link #mayRepeatIds may repeat ids}, each row ends in the flag that tells whether to append it,
 * even where there are only removals, and that flag is NULL for a match to which no clause applies.
 */
public final class UnresolvedChange extends UnresolvedPlan {
    /**
     * The table that is changed.
     *
     * @param rows the table {@link Table#withRowIds with its ids}
     * @param qualifier what the statement calls it
     * @param defaults the DEFAULT of each column that has one, by the column's name
     * @param evolves whether the source may lack some of its columns and fields, as WITH SCHEMA EVOLUTION allows
     * @param oldColumns those that it had before the statement; a name means one of the others only if the source lacks it
     */
    public record Target(
            String name,
            Table rows,
            Schema schema,
            List<String> qualifier,
            Map<String, Expression> defaults,
            boolean evolves,
            Schema oldColumns) {}

    private final Target target;
    private final Expression condition;
    private final List<MergeClause> clauses;

    /** {@code condition} is a MERGE's ON, or without a source the WHERE. */
    public UnresolvedChange(
            Target target, @Nullable LogicalPlan source, Expression condition, List<MergeClause> clauses) {
        super(source == null ? List.of() : List.of(source));
        this.target = target;
        this.condition = condition;
        this.clauses = clauses;
    }

    public Target target() {
        return target;
    }

    public Expression condition() {
        return condition;
    }

    public List<MergeClause> clauses() {
        return clauses;
    }

    /** The clauses for one kind of rows. */
    public List<MergeClause> clauses(MergeClause.Rows rows) {
        List<MergeClause> found = new ArrayList<>(clauses);
        found.removeIf(clause -> clause.rows() != rows);
        return found;
    }

    public boolean onlyRemoves() {
        for (MergeClause clause : clauses) {
            if (!clause.deletes()) {
                return false;
            }
        }
        return true;
    }

    /** Whether every row that has a match is deleted, so that it does not matter which source row matches it. */
    public boolean deletesAllMatches() {
        List<MergeClause> matched = clauses(MergeClause.Rows.MATCHED);
        return matched.size() == 1 && matched.get(0).deletes() && matched.get(0).condition() == null;
    }

    /** Whether a row of the target comes once for each source row that matches it. */
    public boolean mayRepeatIds() {
        return !children().isEmpty()
                && !clauses(MergeClause.Rows.MATCHED).isEmpty()
                && !(clauses.size() == 1 && deletesAllMatches());
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(List.of(condition));
        for (MergeClause clause : clauses) {
            if (clause.condition() != null) {
                all.add(clause.condition());
            }
            clause.assignments().forEach(assignment -> all.add(assignment.value()));
        }
        return all;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedChange(target, newChildren.isEmpty() ? null : newChildren.get(0), condition, clauses);
    }

    @Override
    protected List<?> properties() {
        return List.of(target, condition, clauses);
    }

    @Override
    public String describe() {
        return "'Change " + target.name() + ", " + condition;
    }
}
