package dev.sinter;

import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.MergeClause.Rows;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.command.ChangeRows;
import dev.sinter.command.TableName;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds a MERGE of a Dataset's rows into a table. One thread at a time uses a writer.
 *
 * <pre>{@code
 * arrivals.as("a").mergeInto("stock", expr("stock.item = a.item"))
 *         .whenMatched().update(Map.of("count", expr("stock.count + a.count")))
 *         .whenNotMatched().insertAll()
 *         .merge();
 * }</pre>
 */
public final class MergeIntoWriter<T> {
    private final Dataset<T> source;
    private final TableName target;
    private final @Nullable String alias;
    private final Expression condition;
    private final List<MergeClause> clauses = new ArrayList<>();
    private boolean evolves;

    MergeIntoWriter(Dataset<T> source, String table, @Nullable String alias, Column condition) {
        this.alias = alias;
        this.source = source;
        this.target = new TableName(SqlParser.tableName(table), null);
        this.condition = expression(condition);
    }

    /** Begins a clause for the table's rows that a source row matches. Of several, the first that applies counts. */
    public WhenMatched<T> whenMatched() {
        return new WhenMatched<>(this, null);
    }

    public WhenMatched<T> whenMatched(Column condition) {
        return new WhenMatched<>(this, Objects.requireNonNull(condition, "condition"));
    }

    /** Begins a clause for the source rows that match no row of the table. */
    public WhenNotMatched<T> whenNotMatched() {
        return new WhenNotMatched<>(this, null);
    }

    public WhenNotMatched<T> whenNotMatched(Column condition) {
        return new WhenNotMatched<>(this, Objects.requireNonNull(condition, "condition"));
    }

    /** Begins a clause for the table's rows that no source row matches. */
    public WhenNotMatchedBySource<T> whenNotMatchedBySource() {
        return new WhenNotMatchedBySource<>(this, null);
    }

    public WhenNotMatchedBySource<T> whenNotMatchedBySource(Column condition) {
        return new WhenNotMatchedBySource<>(this, Objects.requireNonNull(condition, "condition"));
    }

    /** Lets the merge add the source's columns and fields to the table, as WITH SCHEMA EVOLUTION does. */
    public MergeIntoWriter<T> withSchemaEvolution() {
        evolves = true;
        return this;
    }

    /** Runs the statement, and counts the rows that it has updated, deleted and inserted. */
    public long merge() {
        if (clauses.isEmpty()) {
            throw new SinterException(
                    "42K0E", "merge needs whenMatched, whenNotMatched or whenNotMatchedBySource first");
        }
        ChangeRows statement =
                new ChangeRows(target, alias, source.plan, condition, List.copyOf(clauses), null, evolves);
        return source.session.state().run(statement, new Cancellation()).affectedRows();
    }

    MergeIntoWriter<T> add(
            Rows rows, @Nullable Column when, boolean deletes, List<MergeClause.Assignment> assignments) {
        clauses.add(new MergeClause(rows, when == null ? null : expression(when), deletes, assignments, null));
        return this;
    }

    MergeIntoWriter<T> assign(Rows rows, @Nullable Column when, Map<String, Column> values) {
        if (values.isEmpty()) {
            throw new SinterException("42601", "update and insert need a value for at least one column");
        }
        List<MergeClause.Assignment> assignments = new ArrayList<>();
        values.forEach((name, value) ->
                assignments.add(new MergeClause.Assignment(SqlParser.tableName(name), expression(value), null)));
        return add(rows, when, false, assignments);
    }

    /** A column of a DataFrame other than the source is found by its name, with that of its table. */
    private Expression expression(Column column) {
        return column.operand().transformUp(node -> {
            if (!(node instanceof BoundColumn bound)) {
                return node;
            }
            Attribute attribute = bound.attribute();
            return source.plan.outputSet().contains(attribute)
                            || attribute.qualifier().isEmpty()
                    ? attribute
                    : new UnresolvedAttribute(LogicalPlan.concat(attribute.qualifier(), List.of(attribute.name())));
        });
    }
}
