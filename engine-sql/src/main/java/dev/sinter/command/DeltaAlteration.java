package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** An ALTER TABLE of a Delta table, which becomes a commit to its log. CHECK constraints are properties there. */
record DeltaAlteration(Alteration alteration, boolean byPath) implements Alteration {
    private static final String CHECK = "delta.constraints.";

    static boolean isCheck(TableDefinition.Constraint constraint) {
        return constraint.kind() == TableDefinition.Constraint.Kind.CHECK && constraint.isEnforced();
    }

    /** Makes a property of a CHECK, and refuses a key that insists on being enforced. */
    static void addIfCheck(TableDefinition.Constraint constraint, Map<String, String> properties, TableName table) {
        if (!isCheck(constraint)) {
            if (constraint.isEnforced() && constraint.traits().contains("ENFORCED")) {
                throw table.unsupported("enforcing " + constraint.sql() + " on a Delta table that others may write");
            }
            return;
        }
        String name = constraint.name();
        for (int number = 1; name == null; number++) {
            name = properties.containsKey(CHECK + "check" + number) ? null : "check" + number;
        }
        if (properties.putIfAbsent(CHECK + Names.key(name), constraint.condition()) != null) {
            throw table.error("42710", table + " would have two constraints named " + Names.quote(name));
        }
    }

    @Override
    public CatalogEntry apply(Altering statement) {
        CatalogEntry entry = statement.entry();
        Table table = statement.table("ALTER TABLE");
        ColumnEditor editor = new ColumnEditor(statement.name(), entry);
        Map<String, String> properties = new HashMap<>(entry.definition().properties());
        TableDefinition next;
        if (alteration instanceof AlterColumns columns) {
            columns.edits().forEach(editor::apply);
            next = editor.definition();
            DefaultValues defaults = new DefaultValues(next.notes(), statement.session(), statement.cancellation());
            editor.alteration().schema().fields().forEach(column -> defaults.check(column, statement.name()));
        } else if (alteration instanceof DefinitionChanges.AddConstraint add && isCheck(add.constraint())) {
            addIfCheck(add.constraint(), properties, statement.name());
            next = entry.definition().withProperties(properties);
        } else if (alteration instanceof DefinitionChanges.DropConstraint drop
                && properties.remove(CHECK + Names.key(drop.name())) != null) {
            next = entry.definition().withProperties(properties);
        } else if (alteration instanceof DefinitionChanges.SetProperties
                || alteration instanceof DefinitionChanges.UnsetProperties
                || alteration instanceof DefinitionChanges.SetComment) {
            next = alteration.apply(statement).definition();
        } else {
            return ofTheEntry(statement);
        }
        verifyNewChecks(next, table, statement);
        ColumnAlteration columns = editor.alteration();
        Table altered =
                table.redefined(columns, DeltaEntries.notesOf(next), operation(columns), statement.newContext());
        return DeltaEntries.described(
                entry.withTable(Objects.requireNonNull(altered)).with(next));
    }

    /** What only the catalog keeps. */
    private CatalogEntry ofTheEntry(Altering statement) {
        if (!byPath && alteration instanceof DefinitionChanges.SetLocation set) {
            Table moved = new DeltaEntries(statement.session(), statement.cancellation())
                    .committed(FileReading.path(set.location()).toAbsolutePath());
            TableDefinition old = statement.definition();
            return DeltaEntries.described(statement
                    .entry()
                    .withTable(moved)
                    .with(old.with(old.storage().at(DataSource.absolute(set.location())))));
        }
        if (alteration instanceof DefinitionChanges.DropConstraint
                || (!byPath && alteration instanceof DefinitionChanges.AddConstraint)) {
            return alteration.apply(statement);
        }
        throw statement.name().unsupported("this form of ALTER TABLE on the Delta table " + statement.name());
    }

    private static void verifyNewChecks(TableDefinition next, Table table, Altering statement) {
        next.properties().forEach((key, sql) -> {
            if (Names.key(key).startsWith(CHECK)
                    && !sql.equals(statement.definition().properties().get(key))) {
                String name = key.substring(CHECK.length());
                RowChecks.constraint(name, sql, false, table.schema(), statement.session(), statement.cancellation())
                        .verify(table, statement.session(), statement.cancellation());
            }
        });
    }

    /** As Delta Lake's history names it. */
    private String operation(ColumnAlteration columns) {
        if (alteration instanceof DefinitionChanges.AddConstraint) {
            return "ADD CONSTRAINT";
        } else if (alteration instanceof DefinitionChanges.DropConstraint) {
            return "DROP CONSTRAINT";
        } else if (!(alteration instanceof AlterColumns)) {
            return alteration instanceof DefinitionChanges.UnsetProperties
                    ? "UNSET TBLPROPERTIES"
                    : "SET TBLPROPERTIES";
        } else if (columns.effects().contains(ColumnAlteration.Effect.ADD)) {
            return "ADD COLUMNS";
        } else if (columns.effects().contains(ColumnAlteration.Effect.DROP)) {
            return "DROP COLUMNS";
        }
        return columns.effects().contains(ColumnAlteration.Effect.RENAME) ? "RENAME COLUMN" : "CHANGE COLUMN";
    }
}
