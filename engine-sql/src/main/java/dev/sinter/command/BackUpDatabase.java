package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.FileAccess;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;

/** BACKUP DATABASE TO. */
public record BackUpDatabase(String path) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Transaction.refuseIfOpen(cancellation, "BACKUP");
        Database database = session.database();
        if (database == null) {
            throw new SinterException(
                    "55000", "BACKUP needs a database in a folder, and this session's tables are in memory");
        }
        Path target = FileReading.path(path);
        FileAccess.of(session.settings()).check(target);
        database.backUp(target, cancellation);
        return Results.none();
    }
}
