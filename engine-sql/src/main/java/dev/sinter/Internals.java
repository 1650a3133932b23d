package dev.sinter;

import dev.sinter.command.Outcome;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.random.Seeds;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import dev.sinter.tree.TreeNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** The same rows as a later step, which no join has taken yet. */
    public static DataFrame copy(DataFrame rows) {
        return new DataFrame(rows.session, rows.plan, rows.lineage.derived());
    }

    /** The same query, whose random values are the same in each action and wherever it is used. */
    public static DataFrame seeded(DataFrame rows, long seed) {
        LogicalPlan plan = Seeds.fix(rows.plan, seed);
        return TreeNode.identical(plan, rows.plan) ? rows : new DataFrame(rows.session, plan, rows.lineage);
    }

    /** The right side of a join, under ids that the left side does not use. */
    public static DataFrame apart(DataFrame left, DataFrame right) {
        return Joins.apart(left, right);
    }

    /** The same rows as the start of a subquery, whose steps may read the columns of the queries around it. */
    public static DataFrame inside(List<List<Attribute>> outerColumns, DataFrame rows) {
        return Subqueries.inside(outerColumns, rows);
    }

    public static boolean isInside(DataFrame rows) {
        return !rows.lineage.outerColumns().isEmpty();
    }

    /** As {@code joinWith}. A side that is no struct has one column. */
    public static DataFrame joinWith(
            DataFrame left, boolean leftIsStruct, DataFrame right, boolean rightIsStruct, Column on, String type) {
        return Tuples.pairs(left, leftIsStruct, right, rightIsStruct, on, type);
    }

    /** The part of a {@code randomSplit} between two fractions. */
    public static DataFrame splitPart(DataFrame rows, double from, double to, long seed) {
        return Samples.part(rows, from, to, seed);
    }

    /** The names and values of what was observed; none before an action has read the rows. */
    public static List<Map.Entry<String, Literal>> values(Observation observation) {
        return observation.constants();
    }

    /** Starts a Dataset's query, which stops with the cancellation. Closing its result does not cancel that. */
    public static RowCursor open(Dataset<?> rows, Cancellation cancellation) {
        Cancellation query = new Cancellation();
        query.belongTo(cancellation);
        return rows.open(rows.plan, query);
    }

    /** As {@link Dataset#mergeInto}, where the conditions and values call the table by an alias. */
    public static MergeIntoWriter<Row> mergeInto(DataFrame source, String table, String alias, Column condition) {
        return new MergeIntoWriter<>(source, table, alias, condition);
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

    /** What a column from {@code Dataset.col} reads: an attribute, or one for each column of a star. */
    public static List<Attribute> attributesOf(Column column) {
        return BoundColumn.attributesOf(column);
    }

    /** A column from {@code Dataset.col} that reads other attributes: a Dataset's, or with null an outer query's. */
    public static Column readFrom(@Nullable DataFrame holder, Column column, List<Attribute> attributes) {
        return BoundColumn.readFrom(holder, column, attributes);
    }

    /** What a column of an earlier DataFrame is in the result of a later one, or null if it is not there. */
    public static @Nullable Attribute successor(DataFrame earlier, Attribute column, DataFrame later) {
        return BoundColumn.successor(earlier, column, later);
    }

    /** Whether a join on shared names has left a key out of the result, where later steps can still read it. */
    public static boolean hidesKey(DataFrame rows, Attribute key) {
        return rows.lineage.hiddenKeys().contains(key);
    }

    /** A column as an item of a select list. */
    public static Expression item(Column column) {
        return column.item();
    }
}
