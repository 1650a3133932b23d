package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.FileAccess;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import dev.sinter.transaction.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Where and how another engine is to write a query's rows.
 *
 * @param target a table's full name, or for files their URI alone
 * @param fixed the partition values, by their columns' names, to which replacing is confined
 */
public record RemoteWrite(
        Kind kind, List<String> target, DataSource source, IfExists ifExists, Map<String, Literal> fixed) {
    /** What the target is. */
    public enum Kind {
        /** A table that exists, and has the rows' columns. */
        INSERT,
        /** A table that is made, or made again. */
        TABLE,
        FILES
    }

    long run(LogicalPlan analyzed, Environment session, Cancellation cancellation) {
        if (session.settings().restrictions().folders() != null) {
            throw new SinterException(
                    FileAccess.REFUSED,
                    "File access is restricted, so nothing can be written where only Spark reaches");
        }
        Transaction.refuseIfOpen(cancellation, "A write by Spark");
        long count = Objects.requireNonNull(session.remoteStorage()).write(analyzed, this, cancellation);
        Objects.requireNonNull(Transaction.of(cancellation)).wroteFiles();
        session.catalog().watches().writtenRemotely();
        return count;
    }

    static SinterException notExplained() {
        return SinterException.unsupported("EXPLAIN of a write that only Spark can make; explain its query");
    }
}
