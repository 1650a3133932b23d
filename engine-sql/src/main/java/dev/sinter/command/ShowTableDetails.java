package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** SHOW TABLE EXTENDED: a row for each table and view of a schema, with all that is known of it as one text. */
public record ShowTableDetails(@Nullable SchemaName schema, TableName pattern, List<PartitionValue> partition)
        implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("namespace", AtomicType.STRING),
                new Attribute("tableName", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN),
                new Attribute("information", AtomicType.STRING));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        for (CatalogEntry entry : entries(session.catalog())) {
            rows.append(new Value[] {
                new Value().setString(entry.id().schema()),
                new Value().setString(entry.name()),
                new Value().setBoolean(entry.temporary()),
                new Value().setString(information(entry, session, cancellation))
            });
        }
        return new LocalRelation(columns, rows);
    }

    private List<CatalogEntry> entries(Catalog catalog) {
        String name = schema == null ? catalog.currentSchema() : schema.simple();
        if (!name.equals(Catalog.GLOBAL_TEMP)) {
            new SchemaName(List.of(name), schema == null ? null : schema.origin()).existingIn(catalog);
            if (catalog.findSchema(name) == null) {
                throw pattern.unsupported("SHOW TABLE EXTENDED in a schema of Spark's catalog");
            }
        }
        String written = pattern.parts().get(0);
        if (!partition.isEmpty()) {
            return List.of(new TableName(List.of(name, written), pattern.origin()).readableFrom(catalog));
        }
        Predicate<String> wanted = NamePattern.compile(written);
        return LogicalPlan.concat(catalog.entriesIn(name), catalog.entriesIn("")).stream()
                .filter(entry -> wanted.test(entry.name()))
                .toList();
    }

    private String information(CatalogEntry entry, Environment session, Cancellation cancellation) {
        Map<String, String> details;
        if (partition.isEmpty()) {
            details = EntryDetails.ofEntry(entry, session);
            if (entry.table() != null && !entry.table().partitionColumns().isEmpty()) {
                details.put(
                        "Partition Columns",
                        DefinitionText.quotedNames(entry.table().partitionColumns()));
            }
            details.put("Schema", StructType.of(entry.schema()).treeString());
        } else {
            Partitions partitions = new Partitions(pattern, entry, "SHOW with PARTITION", session, cancellation);
            details = EntryDetails.ofPartition(entry, partitions, partitions.existing(partition), session);
        }
        StringBuilder text = new StringBuilder();
        details.forEach(
                (label, value) -> text.append(label).append(": ").append(value).append('\n'));
        return text.toString();
    }
}
