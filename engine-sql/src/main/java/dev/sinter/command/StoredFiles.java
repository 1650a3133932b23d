package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.table.FileState;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table with a path, as a database keeps it. */
public record StoredFiles(
        EntryName id,
        Schema schema,
        List<String> partitionColumns,
        TableDefinition definition,
        List<FileState.PassedOver> passedOver) {
    /** The table as it was, with the columns that it had. */
    public Table open(Environment session) {
        Cancellation cancellation = new Cancellation();
        DataSource declared = DataSource.of(definition);
        // A Delta table's log tells its columns, which others may have changed.
        Schema columns = DeltaEntries.FORMAT.equals(declared.format()) ? null : schema;
        Table table = new DataSource(declared.format(), declared.options(), partitionColumns)
                .open(columns, true, session, cancellation);
        if (!passedOver.isEmpty()) {
            table = table.passingOver(passedOver, session.newContext(cancellation));
        }
        if (definition.partitions().stream().allMatch(partition -> partition.location() == null)) {
            return table;
        }
        CatalogEntry entry = CatalogEntry.ofTable(id, table).with(definition);
        Partitions partitions =
                new Partitions(new TableName(id.parts(), null), entry, "PARTITION", session, cancellation);
        for (Map.Entry<List<Literal>, TableDefinition.Partition> partition :
                partitions.declared().entrySet()) {
            String location = partition.getValue().location();
            if (location != null) {
                Value[] values = Partitions.valuesOf(partition.getKey());
                table = Objects.requireNonNullElse(
                        table.withPartition(values, FileReading.path(location), session.newContext(cancellation)),
                        table);
            }
        }
        return table;
    }
}
