package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** LOAD DATA: inserts the rows of files that are in the table's declared format. Unlike Hive, it leaves them in place. */
public record LoadData(String path, TableName target, boolean overwrite, List<PartitionValue> partition)
        implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        target.pin(session.catalog(), transaction);
        CatalogEntry entry = target.getFrom(session.catalog());
        Table table = target.tableOf(entry, "LOAD DATA");
        List<Field> stored = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            if (!table.partitionColumns().contains(field.name())) {
                stored.add(new Field(field.name(), field.type()));
            }
        }
        if (stored.size() < table.schema().size()) {
            new Partitions(target, entry, "LOAD DATA", session, cancellation).one(partition);
        }
        TableDefinition definition = entry.definition();
        DataSource source =
                DataSource.of(definition.with(definition.storage().at(path)).with(TableLayout.NONE));
        Table files;
        try {
            files = source.openAsDeclared(new Schema(stored), session, cancellation);
        } catch (SinterException e) {
            throw e.at(target.origin());
        }
        return new Insert(target, List.of(), TableRelation.of("files", files), overwrite, partition, Map.of())
                .write(session, cancellation, transaction);
    }
}
