package dev.sinter.command;

import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.files.delta.DeltaDraft;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A MERGE WITH SCHEMA EVOLUTION, which first gives the table those of the source's columns and fields that it assigns. */
record SchemaEvolution(ChangeRows merge, Environment session, Cancellation cancellation) {
    /** Adds the columns and changes the rows in one commit. */
    long run(ChangeTarget table) {
        TableLocation location = table.table().location();
        if (table.table().resource() == null && location != null) {
            DeltaTable old = Objects.requireNonNull(new DeltaEntries(session, cancellation).existing(location.path()));
            Table draft = DeltaDraft.taking(old, widened(table), true, WriteRequest.of(IfExists.REPLACE));
            return session.write(plan(table, draft), cancellation);
        }
        long[] count = {0};
        Alteration both = statement -> {
            CatalogEntry next = new AlterColumns(additionsTo(table)).apply(statement);
            Table wider = Objects.requireNonNull(next.table());
            TableName.willChange(wider.resource(), statement.transaction());
            count[0] = session.write(plan(table, wider), cancellation);
            return next;
        };
        new Alter(merge.target(), Alter.Subject.EITHER, both).run(session, cancellation);
        return count[0];
    }

    /** Analyzes the statement as it will be with the new columns, and changes nothing. */
    void check(ChangeTarget table) {
        plan(table, new MemoryTable(widened(table)));
    }

    private Schema widened(ChangeTarget table) {
        ColumnEditor editor = new ColumnEditor(table.name(), table.name().getFrom(session.catalog()));
        additionsTo(table).forEach(editor::apply);
        return editor.alteration().schema();
    }

    private TableWrite plan(ChangeTarget old, Table wider) {
        ChangeTarget target = new ChangeTarget(old.name(), wider, old.definition(), old.qualifier());
        return merge.plan(target, old.table().schema(), session, cancellation);
    }

    List<ColumnEdit> additionsTo(ChangeTarget table) {
        List<List<String>> assigned = new ArrayList<>();
        for (MergeClause clause : merge.clauses()) {
            if (clause.takesAll()) {
                assigned.add(List.of());
            }
            clause.assignments().stream()
                    .map(MergeClause.Assignment::name)
                    .filter(name -> !name.isEmpty())
                    .forEach(assigned::add);
        }
        LogicalPlan source =
                session.analyzer(cancellation).analyze(merge.within(Objects.requireNonNull(merge.source())));
        List<ColumnEdit> edits = new ArrayList<>();
        addFields(CreateTable.schemaOf(source).fields(), table.table().schema().fields(), List.of(), assigned, edits);
        return edits;
    }

    private static void addFields(
            List<Field> given,
            List<Field> stored,
            List<String> parent,
            List<List<String>> assigned,
            List<ColumnEdit> edits) {
        for (Field field : given) {
            List<String> path = LogicalPlan.concat(parent, List.of(field.name()));
            int ordinal = Widening.indexOf(stored, field.name());
            if (ordinal >= 0) {
                addWithin(field.type(), stored.get(ordinal).type(), path, assigned, edits);
            } else if (assigned.stream().anyMatch(name -> overlap(name, path))) {
                edits.add(new ColumnEdit.Add(path, new Field(field.name(), field.type()), ColumnNotes.NONE, null));
            }
        }
    }

    private static void addWithin(
            DataType given, DataType stored, List<String> path, List<List<String>> assigned, List<ColumnEdit> edits) {
        if (given instanceof StructType from && stored instanceof StructType to) {
            addFields(from.fieldList(), to.fieldList(), path, assigned, edits);
        } else if (given instanceof ArrayType from && stored instanceof ArrayType to) {
            addWithin(from.element(), to.element(), LogicalPlan.concat(path, List.of("element")), assigned, edits);
        } else if (given instanceof MapType from && stored instanceof MapType to) {
            addWithin(from.value(), to.value(), LogicalPlan.concat(path, List.of("value")), assigned, edits);
        }
    }

    /** Whether one path begins with the other. */
    private static boolean overlap(List<String> one, List<String> other) {
        int common = Math.min(one.size(), other.size());
        return ColumnNotes.key(one.subList(0, common)).equals(ColumnNotes.key(other.subList(0, common)));
    }
}
