package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.TableWrite;
import dev.sinter.transaction.Transaction;
import java.util.List;

/** REPLACE TABLE, which unlike CREATE OR REPLACE needs a table to be there. */
public record ReplaceExistingTable(CreateTable create) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        create.target().pin(session.catalog(), transaction);
        checkExists(session, cancellation);
        return create.write(session, cancellation, transaction);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        checkExists(session, cancellation);
        return create.plans(session, cancellation);
    }

    private void checkExists(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        TableName name = create.target().name();
        if (DeltaCreation.isByPath(create, catalog)) {
            name.open(session, cancellation);
            return;
        }
        name.getFrom(catalog);
        if (catalog.find(create.target().id(catalog)) == null) {
            throw name.error("42809", name + " is temporary, and REPLACE TABLE needs a lasting table");
        }
    }
}
