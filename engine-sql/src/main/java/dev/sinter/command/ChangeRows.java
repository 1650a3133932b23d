package dev.sinter.command;

import dev.sinter.analysis.Analyzer;
import dev.sinter.analysis.PlanTemplate;
import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE or MERGE: a query for the rows that change, which the table's {@link Table#changer changer} takes.
 *
 * @param source what a MERGE is USING
 * @param condition a MERGE's ON, or else the WHERE
 * @param with the WITH before the statement, whose body is not used
 * @param evolves whether it says WITH SCHEMA EVOLUTION
 */
public record ChangeRows(
        TableName target,
        @Nullable String alias,
        @Nullable LogicalPlan source,
        Expression condition,
        List<MergeClause> clauses,
        @Nullable With with,
        boolean evolves)
        implements Write {
    public ChangeRows {
        MergeClause.checkOrder(clauses);
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        ChangeTarget table =
                ChangeTarget.claim(target.claim(session, cancellation, transaction), statement(), session, transaction);
        if (addsColumns(table, session, cancellation)) {
            return new SchemaEvolution(this, session, cancellation).run(table);
        }
        TableWriter deleter = deletesAll() ? table.table().deleter() : null;
        return deleter != null
                ? Truncate.deleteAll(deleter, session, cancellation)
                : session.write(plan(table, session, cancellation), cancellation);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        ChangeTarget table = lookUp(session, cancellation);
        if (addsColumns(table, session, cancellation)) {
            throw target.unsupported("EXPLAIN of a MERGE that adds columns");
        }
        return List.of(plan(table, session, cancellation));
    }

    /** Analyzes the statement, and runs nothing. */
    public void check(Environment session, Cancellation cancellation) {
        if (mayEvolve(session)) {
            new SchemaEvolution(this, session, cancellation).check(lookUp(session, cancellation));
        } else {
            plans(session, cancellation);
        }
    }

    boolean mayEvolve(Environment session) {
        return evolves || (source != null && Boolean.parseBoolean(session.keys().get(DeltaSave.AUTO_MERGE)));
    }

    private boolean addsColumns(ChangeTarget table, Environment session, Cancellation cancellation) {
        return mayEvolve(session)
                && !new SchemaEvolution(this, session, cancellation)
                        .additionsTo(table)
                        .isEmpty();
    }

    private ChangeTarget lookUp(Environment session, Cancellation cancellation) {
        return ChangeTarget.of(target.open(session, cancellation), statement(), session);
    }

    private String statement() {
        return source != null ? "MERGE" : clauses.get(0).deletes() ? "DELETE" : "UPDATE";
    }

    private TableWrite plan(ChangeTarget table, Environment session, Cancellation cancellation) {
        return plan(table, table.table().schema(), session, cancellation);
    }

    /** The write to a table to whose {@code oldColumns} the statement may have added some. */
    TableWrite plan(ChangeTarget table, Schema oldColumns, Environment session, Cancellation cancellation) {
        UnresolvedChange change = query(table, oldColumns, session, cancellation);
        LogicalPlan rows = analyze(change, session.analyzer(cancellation));
        return write(change, rows, table.table(), checks(change, table, session, cancellation));
    }

    /** See {@link WriteTemplate#of}. */
    @Nullable
    WriteTemplate template(
            Function<LogicalPlan, @Nullable PlanTemplate> templates, Analyzer analyzer, Environment session) {
        ChangeTarget table = ChangeTarget.of(target, statement(), session);
        UnresolvedChange change = query(table, table.table().schema(), session, new Cancellation());
        PlanTemplate rows = deletesAll() ? null : templates.apply(analyze(change, analyzer));
        RowChecks checks = checks(change, table, session, new Cancellation());
        return rows == null
                ? null
                : new WriteTemplate(
                        target,
                        table.table(),
                        table.definition(),
                        rows,
                        (filled, runner, cancellation) ->
                                runner.write(write(change, filled, table.table(), checks), cancellation));
    }

    private boolean deletesAll() {
        return source == null && with == null && clauses.get(0).deletes() && condition.equals(Literal.TRUE);
    }

    private UnresolvedChange query(
            ChangeTarget table, Schema oldColumns, Environment session, Cancellation cancellation) {
        return new UnresolvedChange(
                table.forAnalysis(alias, mayEvolve(session), oldColumns, session, cancellation),
                source,
                condition,
                clauses);
    }

    private LogicalPlan analyze(UnresolvedChange change, Analyzer analyzer) {
        return analyzer.analyze(within(change.at(target.origin())));
    }

    /** A query that sees the statement's CTEs. */
    LogicalPlan within(LogicalPlan query) {
        return with == null ? query : new With(with.definitions(), with.recursive(), query).at(with.origin());
    }

    private static RowChecks checks(
            UnresolvedChange change, ChangeTarget table, Environment session, Cancellation cancellation) {
        return change.onlyRemoves()
                ? RowChecks.NONE
                : RowChecks.of(table.table(), table.definition(), session, cancellation);
    }

    private TableWrite write(UnresolvedChange change, LogicalPlan rows, Table table, RowChecks checks) {
        TableWriter writer = checks.before(
                Objects.requireNonNull(table.changer(change.onlyRemoves())).calledBy(statement()));
        if (change.mayRepeatIds()) {
            writer = new GatedWriter(
                    writer, new SingleMatches(target, change.onlyRemoves(), change.deletesAllMatches()));
        }
        return new TableWrite("the changes of " + target, writer, rows);
    }
}
