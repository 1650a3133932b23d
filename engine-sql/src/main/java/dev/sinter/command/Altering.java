package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Transaction;

/** One attempt at a statement that alters an entry, whose name the transaction has claimed. */
public record Altering(
        TableName name, CatalogEntry entry, Environment session, Cancellation cancellation, Transaction transaction) {
    TableDefinition definition() {
        return entry.definition();
    }

    /** The table, for a statement that a view cannot take. */
    Table table(String statement) {
        return name.tableOf(entry, statement);
    }

    Partitions partitions(String statement) {
        return new Partitions(name, entry, statement, session, cancellation);
    }

    QueryContext newContext() {
        return session.newContext(cancellation);
    }

    /** Hands the rows of an unresolved query to a writer of a table, which may be a new one. */
    void write(LogicalPlan rows, Table target, TableWriter writer) {
        TableName.willChange(target.resource(), transaction);
        session.write(
                new TableWrite(
                        name.toString(), writer, session.analyzer(cancellation).analyze(rows)),
                cancellation);
    }

    /** The entry with another definition, and a table that reads its files as that says. */
    CatalogEntry redefined(TableDefinition next) {
        Table table = entry.table();
        if (table == null || next.storage().location() == null) {
            return entry.with(next);
        }
        DataSource source = DataSource.of(next);
        if (definition().storage().location() != null && source.equals(DataSource.of(definition()))) {
            return entry.with(next);
        }
        Table reopened = table.withFiles(source.formatOrDefault(), source.options(), newContext());
        if (reopened == null) {
            if (table.snapshot(session.settings(), cancellation).rowCount() > 0) {
                throw name.unsupported("SET LOCATION on a table that has rows in memory, which would be lost");
            }
            reopened = source.open(table.schema(), true, session, cancellation);
        }
        return entry.withTable(reopened).with(next);
    }
}
