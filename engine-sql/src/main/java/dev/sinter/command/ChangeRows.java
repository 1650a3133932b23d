package dev.sinter.command;

import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Transaction;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE or MERGE: a query for the rows that change, which the table's {@link Table#changer changer} takes.
 *
 * @param source what a MERGE is USING
 * @param condition a MERGE's ON, or else the WHERE
 * @param with the WITH before the statement, whose body is not used
 */
public record ChangeRows(
        TableName target,
        @Nullable String alias,
        @Nullable LogicalPlan source,
        Expression condition,
        List<MergeClause> clauses,
        @Nullable With with)
        implements Write {
    public ChangeRows {
        MergeClause.checkOrder(clauses);
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        if (statement().equals("DELETE")
                && target.table(session.catalog(), "DELETE").withRowIds() == null) {
            return new Delete(target, alias, condition).write(session, cancellation, transaction);
        }
        ChangeTarget table = ChangeTarget.claim(target, statement(), session, transaction);
        boolean deletesAll =
                source == null && with == null && clauses.get(0).deletes() && condition.equals(Literal.TRUE);
        TableWriter deleter = deletesAll ? table.table().deleter() : null;
        return deleter != null
                ? Truncate.deleteAll(deleter, session, cancellation)
                : session.write(plan(table, session, cancellation), cancellation);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        return List.of(plan(ChangeTarget.of(target, statement(), session), session, cancellation));
    }

    private String statement() {
        return source != null ? "MERGE" : clauses.get(0).deletes() ? "DELETE" : "UPDATE";
    }

    private TableWrite plan(ChangeTarget table, Environment session, Cancellation cancellation) {
        UnresolvedChange change =
                new UnresolvedChange(table.forAnalysis(alias, session, cancellation), source, condition, clauses);
        LogicalPlan query = change.at(target.origin());
        LogicalPlan rows = session.analyzer(cancellation)
                .analyze(
                        with == null ? query : new With(with.definitions(), with.recursive(), query).at(with.origin()));
        TableWriter writer = Objects.requireNonNull(table.table().changer(change.onlyRemoves()));
        if (change.mayRepeatIds()) {
            writer = new SingleMatches(writer, target, change.onlyRemoves(), change.deletesAllMatches());
        }
        return new TableWrite("the changes of " + target, writer, rows);
    }
}
