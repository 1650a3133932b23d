package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.Expecting;
import dev.sinter.analysis.unresolved.Lateral;
import dev.sinter.analysis.unresolved.Pipe;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/**
 * Tells the opener of files on which columns' types the analysis has depended. The analyzed plan would not show them all:
 * {@code typeof(a)} leaves no trace of {@code a}, and a CTE that nobody reads none of itself. A column is used by its
 * name, by a star, or together with all others by an operator such as UNION that stands over a table with no SELECT in
 * between. Names are not told apart by their tables.
 */
final class ColumnUses {
    private final FileOpener opener;
    private boolean anyFiles;

    ColumnUses(FileOpener opener) {
        this.opener = opener;
    }

    /** Nothing is noted before this, since a table is opened before its columns are used. */
    void filesOpened() {
        anyFiles = true;
    }

    void names(List<String> names) {
        for (int i = 0; anyFiles && i < names.size(); i++) {
            opener.noteUse(names.get(i));
        }
    }

    /** Notes the columns in what a star was expanded to. */
    void expansion(Expression item) {
        if (anyFiles) {
            for (Attribute column : item.collect(Attribute.class)) {
                opener.noteUse(column.name());
            }
        }
    }

    /** Notes a query, as it is written, of which all columns are used. */
    void result(LogicalPlan query) {
        if (anyFiles && showsTable(query)) {
            opener.noteUse(null);
        }
    }

    /** Notes what an operator, as it is written, does with its inputs' columns without naming them in an expression. */
    void operator(LogicalPlan plan) {
        if (!anyFiles) {
            return;
        }
        if (plan instanceof UnresolvedJoin join && join.criteria() instanceof UnresolvedJoin.Using using) {
            names(using.columns());
        } else if (!passesColumnsOn(plan)) {
            for (LogicalPlan input : plan.children()) {
                result(input);
            }
        }
    }

    private static boolean passesColumnsOn(LogicalPlan plan) {
        return plan instanceof Select
                || plan instanceof UnresolvedFilter
                || plan instanceof UnresolvedSort
                || plan instanceof UnresolvedLimit
                || plan instanceof UnresolvedHints
                || plan instanceof Lateral
                || plan instanceof Expecting
                || (plan instanceof With with && !with.recursive())
                || (plan instanceof SubqueryAlias alias && alias.columns().isEmpty())
                || (plan instanceof UnresolvedJoin join && !(join.criteria() instanceof UnresolvedJoin.Natural))
                || plan instanceof Pipe;
    }

    private static boolean showsTable(LogicalPlan plan) {
        if (plan instanceof Select || (plan instanceof Pipe pipe && pipe.kind() == Pipe.Kind.AGGREGATE)) {
            return false;
        }
        boolean shows = plan instanceof UnresolvedFile || plan instanceof UnresolvedRelation;
        for (LogicalPlan input : plan.children()) {
            shows = shows || showsTable(input);
        }
        return shows;
    }
}
