package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.FieldsByName;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.delta.DeltaDraft;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableNotes;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Plans the write of an analyzed query to the Delta table in a folder, by its columns' names. It makes the table if need be. */
record DeltaSave(Path root, Environment session, Cancellation cancellation) {
    private static final String DEFAULT_PROPERTIES = "spark.databricks.delta.properties.defaults.";
    static final String AUTO_MERGE = "spark.databricks.delta.schema.autoMerge.enabled";

    TableWrite plan(DataSource source, LogicalPlan rows, IfExists ifExists) {
        DeltaTable old = new DeltaEntries(session, cancellation).existing(root);
        Map<String, String> options = WriteRequest.copy(source.options());
        Map<String, String> properties = takeProperties(options);
        FileOptions flags = new FileOptions(options);
        boolean merges = flags.flag("mergeSchema", Boolean.parseBoolean(session.setting(AUTO_MERGE)));
        boolean afresh = flags.flag("overwriteSchema", false) && ifExists == IfExists.REPLACE;
        String replaced = ifExists == IfExists.REPLACE ? options.get("replaceWhere") : null;
        if (replaced == null) {
            options.remove("replaceWhere");
        } else if ("dynamic".equalsIgnoreCase(options.put(WriteRequest.OVERWRITE_MODE, "static")) || afresh) {
            throw FileOptions.invalid("replaceWhere", "goes with neither a dynamic overwrite nor `overwriteSchema`");
        }
        WriteRequest request = new WritePlans(session).request(root.toString(), ifExists, Map.of(), options, rows);
        Schema given = CreateTable.schemaOf(rows);
        List<String> partitions = source.partitionColumns();
        Table draft;
        if (old == null || afresh || (ifExists != IfExists.APPEND && ifExists != IfExists.REPLACE)) {
            if (old != null
                    && request.mode(Math.max(
                                    partitions.size(), old.partitionColumns().size()))
                            == IfExists.REPLACE_WRITTEN) {
                throw FileOptions.invalid("overwriteSchema", "does not go with a dynamic overwrite");
            }
            TableNotes kept = old == null ? null : old.notes();
            TableNotes notes = kept == null
                    ? new TableNotes(null, withDefaults(properties), Map.of(), Map.of())
                    : new TableNotes(kept.comment(), kept.properties(), Map.of(), Map.of());
            draft = DeltaDraft.replacing(root, old, given, partitions, notes, request, "WRITE");
        } else {
            checkPartitionedBy(partitions, old);
            draft = DeltaDraft.taking(old, given, merges, request);
        }
        Expression condition = replaced == null ? null : session.parseExpression(replaced);
        if (old != null || condition == null) {
            return insert(draft, rows, condition);
        }
        TableWrite first = insert(draft, rows, null);
        RowChecks checks = RowChecks.replacing(condition, draft.schema(), List.of(), session, cancellation);
        return new TableWrite(first.subject(), checks.before(first.writer()), first.child());
    }

    /** Options that begin with {@code delta.} are the properties of a table that is made. */
    static Map<String, String> takeProperties(Map<String, String> options) {
        Map<String, String> properties = new HashMap<>(options);
        properties.keySet().removeIf(key -> !key.toLowerCase(Locale.ROOT).startsWith("delta."));
        properties.keySet().forEach(options::remove);
        return properties;
    }

    /** The properties of a new table, with those that the session gives all new tables. */
    Map<String, String> withDefaults(Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(properties);
        session.keys().toMap().forEach((key, value) -> {
            if (key.regionMatches(true, 0, DEFAULT_PROPERTIES, 0, DEFAULT_PROPERTIES.length())) {
                String property = "delta." + key.substring(DEFAULT_PROPERTIES.length());
                if (!anyCase.containsKey(property)) {
                    all.put(property, value);
                }
            }
        });
        return all;
    }

    void checkPartitionedBy(List<String> given, Table table) {
        if (!given.isEmpty() && !ColumnNotes.key(given).equals(ColumnNotes.key(table.partitionColumns()))) {
            throw new SinterException(
                    "42KD7",
                    "The Delta table " + root + " is partitioned by " + table.partitionColumns() + ", not " + given);
        }
    }

    /** A column or field that the rows lack gets its default, or NULL. */
    TableWrite insert(Table draft, LogicalPlan rows, @Nullable Expression replaced) {
        Schema schema = draft.schema();
        List<String> names = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (Attribute column : rows.output()) {
            Expression value = FieldsByName.convert(
                    column,
                    column.type(),
                    schema.field(schema.indexOf(column.name())).type(),
                    List.of(column.name()),
                    (path, given, wanted) -> {
                        String name = path.get(path.size() - 1);
                        int index = Widening.indexOf(given.fieldList(), name);
                        return index < 0 ? null : given.field(index).name();
                    });
            names.add(column.name());
            values.add(value.equals(column) ? column : new Alias(value, column.name()));
        }
        TableName name =
                new TableName(List.of(DeltaEntries.FORMAT, root.toString()), null, DeltaEntries.atPath(root, draft));
        Insert.Clauses clauses = new Insert.Clauses(false, false, replaced);
        Insert insert = new Insert(name, names, new Select(values, rows), false, List.of(), Map.of(), clauses);
        return new TableInsert(insert, draft, session, cancellation).explained();
    }
}
