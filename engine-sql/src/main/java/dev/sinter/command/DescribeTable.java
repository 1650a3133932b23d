package dev.sinter.command;

import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DESCRIBE of a table or view, of one of its partitions or of one of its columns, in Spark's rows. */
public record DescribeTable(TableName target, boolean extended, List<PartitionValue> partition, List<String> column)
        implements Command {
    /** Words after DESCRIBE that read as a table's name, where what follows reads as a column's. */
    private static final List<String> OTHER_FORMS = List.of("procedure", "catalog");

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<String> name = target.parts();
        if (session.catalog().find(name) == null) {
            if (name.size() == 1 && !column.isEmpty() && OTHER_FORMS.contains(Names.key(name.get(0)))) {
                throw target.unsupported("DESCRIBE " + name.get(0).toUpperCase(Locale.ROOT));
            }
            if (UnresolvedFile.isPath(name)
                    && !DeltaEntries.isPath(name, session.catalog())
                    && partition.isEmpty()
                    && column.isEmpty()) {
                return new Describe(new UnresolvedRelation(name).at(target.origin())).run(session, cancellation);
            }
        }
        CatalogEntry entry = extended || !partition.isEmpty()
                ? target.open(session, cancellation).ownFrom(session.catalog(), "this form of DESCRIBE")
                : target.open(session, cancellation).readableFrom(session.catalog());
        if (!column.isEmpty()) {
            return describeColumn(entry);
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        ColumnNotes notes = entry.definition().notes();
        entry.schema().fields().forEach(field -> rows.add(Describe.row(field, notes)));
        if (entry.definition().created() != null
                || entry.externalName() != null
                || DeltaEntries.isPath(name, session.catalog())) {
            addLayout(entry, rows);
        }
        if (!partition.isEmpty()) {
            Partitions partitions = new Partitions(target, entry, "DESCRIBE with PARTITION", session, cancellation);
            List<Literal> values = partitions.existing(partition);
            if (extended) {
                Map<String, String> details = new LinkedHashMap<>();
                details.put("Database", entry.id().schema());
                details.put("Table", entry.name());
                details.putAll(EntryDetails.ofPartition(entry, partitions, values, session));
                addSection("# Detailed Partition Information", details, rows);
                addSection("# Storage Information", EntryDetails.ofStorage(entry, session), rows);
            }
        } else if (extended && !(entry.temporary() && entry.isCalledView())) {
            addSection("# Detailed Table Information", EntryDetails.ofEntry(entry, session), rows);
            addConstraints(entry.definition(), rows);
        }
        addDefaults(entry, rows);
        return Results.withNulls(Describe.COLUMNS, rows);
    }

    private static void addLayout(CatalogEntry entry, List<List<@Nullable String>> rows) {
        TableLayout layout = entry.definition().layout();
        if (layout.hasTransforms()) {
            Map<String, String> parts = new LinkedHashMap<>();
            layout.partitioning()
                    .forEach(field -> parts.put("Part " + parts.size(), DefinitionText.partitionField(field)));
            addSection("# Partitioning", parts, rows);
        } else if (entry.table() != null) {
            addColumns("# Partition Information", entry.table().partitionColumns(), entry, rows);
        }
        addColumns("# Clustering Information", layout.clustering(), entry, rows);
    }

    private static void addColumns(
            String title, List<String> names, CatalogEntry entry, List<List<@Nullable String>> rows) {
        if (!names.isEmpty()) {
            rows.add(Arrays.asList(title, "", ""));
            rows.add(Arrays.asList("# col_name", "data_type", "comment"));
            for (String name : names) {
                Field field = entry.schema().field(entry.schema().indexOf(name));
                rows.add(Describe.row(field, entry.definition().notes()));
            }
        }
    }

    private static void addSection(String title, Map<String, String> details, List<List<@Nullable String>> rows) {
        rows.add(Arrays.asList("", "", ""));
        rows.add(Arrays.asList(title, "", ""));
        details.forEach((label, value) -> rows.add(Arrays.asList(label, value, "")));
    }

    private static void addConstraints(TableDefinition definition, List<List<@Nullable String>> rows) {
        if (!definition.constraints().isEmpty()) {
            addSection("# Constraints", Map.of(), rows);
            for (TableDefinition.Constraint constraint : definition.constraints()) {
                rows.add(Arrays.asList(
                        Objects.requireNonNullElse(constraint.name(), "(unnamed)"), constraint.sql(), ""));
            }
        }
    }

    private static void addDefaults(CatalogEntry entry, List<List<@Nullable String>> rows) {
        ColumnNotes notes = entry.definition().notes();
        if (!notes.defaults().isEmpty()) {
            addSection("# Column Default Values", Map.of(), rows);
            for (Field field : entry.schema().fields()) {
                String sql = notes.defaultOf(field.name());
                if (sql != null) {
                    rows.add(Arrays.asList(field.name(), field.type().sql(), sql));
                }
            }
        }
    }

    private LogicalPlan describeColumn(CatalogEntry entry) {
        List<String> qualifier = column.subList(0, column.size() - 1);
        if (!Names.endsWith(entry.qualifiedName(), qualifier)) {
            Declarations.column(column.get(0), entry.schema(), target);
            throw target.unsupported("DESCRIBE of a field within a column");
        }
        Field field = Declarations.column(column.get(column.size() - 1), entry.schema(), target);
        ColumnNotes notes = entry.definition().notes();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("col_name", field.name()));
        rows.add(List.of("data_type", DefinitionText.type(field)));
        rows.add(List.of("comment", Objects.requireNonNullElse(notes.comment(List.of(field.name())), "NULL")));
        if (extended) {
            for (String statistic :
                    List.of("min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len", "histogram")) {
                rows.add(List.of(statistic, "NULL"));
            }
            String sql = notes.defaultOf(field.name());
            if (sql != null) {
                rows.add(List.of("default", sql));
            }
        }
        return Results.of(List.of("info_name", "info_value"), rows);
    }
}
