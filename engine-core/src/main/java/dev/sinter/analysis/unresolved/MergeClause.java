package dev.sinter.analysis.unresolved;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.tree.Origin;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One WHEN of a MERGE. An UPDATE or a DELETE is one such clause, for the rows that its WHERE matches.
 *
 * @param assignments those of an UPDATE or an INSERT, which are none for {@code SET *} and {@code INSERT *}
 */
public record MergeClause(
        Rows rows,
        @Nullable Expression condition,
        boolean deletes,
        List<Assignment> assignments,
        @Nullable Origin origin) {
    /** The rows that a clause is for. */
    public enum Rows {
        MATCHED,
        NOT_MATCHED,
        NOT_MATCHED_BY_SOURCE;

        public String sql() {
            return "WHEN " + name().replace('_', ' ');
        }
    }

    /** A value for a column or for a field within one. Without a name, it is for the column at its position. */
    public record Assignment(
            List<String> name, Expression value, @Nullable Origin origin) {}

    /** Refuses a list in which a clause can never apply. */
    public static void checkOrder(List<MergeClause> clauses) {
        Set<Rows> ended = EnumSet.noneOf(Rows.class);
        for (MergeClause clause : clauses) {
            if (ended.contains(clause.rows)) {
                throw new SinterException(
                                "42613", "Only the last " + clause.rows.sql() + " may leave out its condition")
                        .at(clause.origin);
            }
            if (clause.condition == null) {
                ended.add(clause.rows);
            }
        }
    }

    /** Whether it takes each column from the source's column of that name. */
    public boolean takesAll() {
        return !deletes && assignments.isEmpty();
    }
}
