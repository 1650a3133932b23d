package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** SHOW CREATE TABLE: a statement that makes the table or view again, without its rows and with secrets hidden. */
public record ShowCreateTable(TableName target, boolean asSerde) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.open(session, cancellation).ownFrom(session.catalog(), "SHOW CREATE TABLE");
        if (entry.temporary()) {
            throw target.error("42809", target + " is temporary, and SHOW CREATE TABLE needs a lasting table or view");
        }
        if (asSerde && entry.view() == null && entry.definition().storage().hive() == null) {
            throw target.unsupported("AS SERDE for a table that was made with USING");
        }
        if (entry.view() != null && entry.definition().viewText() == null) {
            throw target.unsupported("SHOW CREATE TABLE for a view of a DataFrame, or of a query with parameters");
        }
        return Results.of(List.of("createtab_stmt"), List.of(List.of(new CreateStatement(entry).text())));
    }
}
