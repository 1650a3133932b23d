package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Transaction;
import java.util.List;
import java.util.Objects;

/** TRUNCATE TABLE, of all rows or of some partitions. Queries that are running keep their rows. */
public record Truncate(TableName target, List<PartitionValue> partition) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        return Transaction.run(cancellation, transaction -> {
            TableName name = target.claim(session, cancellation, transaction);
            Table named = name.opened() == null ? name.table(session.catalog(), "TRUNCATE") : null;
            if (named != null
                    && named.deleter() == null
                    && partition.isEmpty()
                    && target.definitionIn(session.catalog()).storage().managed()) {
                // The files of the warehouse are the table's own, so no rows may take their place.
                LogicalPlan none = new UnresolvedFilter(Literal.FALSE, TableRelation.of(target.toString(), named));
                TableWriter writer = Objects.requireNonNull(named.writer(WriteRequest.of(IfExists.REPLACE)));
                LogicalPlan rows = session.analyzer(cancellation).analyze(none);
                session.write(new TableWrite(target.toString(), writer, rows), cancellation);
                return Results.none();
            }
            if (name.opened() != null && !partition.isEmpty()) {
                throw target.unsupported("TRUNCATE of some partitions of a Delta table; use DELETE with WHERE");
            }
            Table table = name.forDeleting(session.catalog(), "TRUNCATE", transaction);
            boolean keepsPartitions = name.opened() == null
                    && !table.partitionColumns().isEmpty()
                    && Partitions.canList(table, target.definitionIn(session.catalog()));
            try {
                if (keepsPartitions || !partition.isEmpty()) {
                    return new Alter(target, Alter.Subject.EITHER, new PartitionChanges.Empty(partition))
                            .run(session, cancellation);
                }
            } catch (SinterException e) {
                // Freeing all rows must work even where there is no room to list their partitions.
                if (!partition.isEmpty()
                        || !(e.sqlState().startsWith("53") || e.sqlState().equals("54000"))) {
                    throw e;
                }
            }
            deleteAll(Objects.requireNonNull(table.deleter()).calledBy("TRUNCATE"), session, cancellation);
            return Results.none();
        });
    }

    /** It runs no query, and so needs no memory. */
    static long deleteAll(TableWriter deleter, Environment session, Cancellation cancellation) {
        QueryContext context = session.newContext(cancellation);
        try {
            long rows = deleter.begin(context) ? deleter.commit() : 0;
            deleter.paths().forEach(session.catalog().watches()::written);
            return rows;
        } finally {
            deleter.abort();
            context.memory().close();
        }
    }
}
