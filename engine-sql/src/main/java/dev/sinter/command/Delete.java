package dev.sinter.command;

import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import dev.sinter.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DELETE. The rows that stay are written afresh and published at once. */
public record Delete(
        TableName target, @Nullable String alias, @Nullable Expression condition) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        MemoryTable table = target.writable(session.catalog(), "DELETE", transaction);
        if (condition == null) {
            return table.deleteAll(cancellation);
        }
        LogicalPlan rows = new UnresolvedRelation(target.parts()).at(target.origin());
        Expression stays = CaseWhen.of(condition, Literal.FALSE, Literal.TRUE).at(condition.origin());
        LogicalPlan rest = session.analyzer(cancellation)
                .analyze(new UnresolvedFilter(stays, alias == null ? rows : new SubqueryAlias(alias, List.of(), rows)));
        Rewrite done = Rewrite.run(table, rest, session, cancellation);
        return done.rowsBefore() - done.rowsAfter();
    }
}
