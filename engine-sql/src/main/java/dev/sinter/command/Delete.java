package dev.sinter.command;

import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Transaction;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DELETE. The rows that stay are written afresh and published at once. */
public record Delete(
        TableName target, @Nullable String alias, @Nullable Expression condition) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        Table table = target.forDeleting(session.catalog(), "DELETE", transaction);
        return condition == null
                ? deleteAll(table, session, cancellation)
                : session.write(plan(table, session, cancellation), cancellation);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        return List.of(plan(target.deletable(session.catalog(), "DELETE"), session, cancellation));
    }

    /** It runs no query, and so needs no memory. */
    static long deleteAll(Table table, Environment session, Cancellation cancellation) {
        TableWriter writer = Objects.requireNonNull(table.deleter());
        QueryContext context = session.newContext(cancellation);
        try {
            return writer.begin(context) ? writer.commit() : 0;
        } finally {
            writer.abort();
            context.memory().close();
        }
    }

    private TableWrite plan(Table table, Environment session, Cancellation cancellation) {
        LogicalPlan rows = new UnresolvedRelation(target.parts()).at(target.origin());
        Expression stays = condition == null
                ? Literal.FALSE
                : CaseWhen.of(condition, Literal.FALSE, Literal.TRUE).at(condition.origin());
        LogicalPlan rest = session.analyzer(cancellation)
                .analyze(new UnresolvedFilter(stays, alias == null ? rows : new SubqueryAlias(alias, List.of(), rows)));
        return new TableWrite("the rows that stay in " + target, Objects.requireNonNull(table.deleter()), rest);
    }
}
