package dev.sinter;

import dev.sinter.command.Outcome;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import java.util.List;

/**
 * What lies behind sessions, Datasets and columns, for the {@code engine-connect} module, which builds them from a
 * client's messages. It is not for applications, and changes without notice.
 */
public final class Internals {
    private Internals() {}

    // ---- Sessions ----

    public static SessionState state(Session session) {
        return session.state();
    }

    /** See {@link SessionState#newGuest}. A transaction belongs to the whole session and not to one thread. */
    public static Session newRemoteSession(Session parent) {
        return new Session(parent.state().newGuest(), false);
    }

    // ---- Datasets ----

    public static LogicalPlan plan(Dataset<?> rows) {
        return rows.plan;
    }

    /** Analyzes a plan that reads no Dataset. */
    public static DataFrame source(Session session, LogicalPlan unresolved) {
        return session.source(unresolved);
    }

    /** The rows of a statement. */
    public static DataFrame result(Session session, Outcome outcome) {
        return session.result(outcome);
    }

    /** Analyzes a step over a Dataset's plan. */
    public static DataFrame derive(Dataset<?> input, LogicalPlan step) {
        return input.derive(step);
    }

    /** As {@code agg}, which needs at least one aggregate. */
    public static DataFrame aggregate(RelationalGroupedDataset groups, List<Column> aggregates) {
        return groups.aggregate(aggregates);
    }

    /** Starts a Dataset's query, which stops with the cancellation. Closing its result does not cancel that. */
    public static RowCursor open(Dataset<?> rows, Cancellation cancellation) {
        Cancellation query = new Cancellation();
        query.belongTo(cancellation);
        return rows.open(rows.plan, query);
    }

    // ---- Columns ----

    public static Column column(Expression unresolved) {
        return Column.of(unresolved);
    }

    /** As {@link Functions#expr}, with a session's keys for each <code>${key}</code>. */
    public static Column expression(Session session, String sql) {
        return session.expression(sql);
    }

    /** A column as part of a larger expression, without its name. */
    public static Expression operand(Column column) {
        return column.operand();
    }

    /** A column as a key of a sort. */
    public static SortOrder sortOrder(Column column) {
        return column.sortOrder();
    }

    /** A column as an item of a select list. */
    public static Expression item(Column column) {
        return column.item();
    }
}
