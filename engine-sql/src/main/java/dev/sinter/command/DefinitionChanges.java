package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The alterations that change what was declared, and no column or row. */
public final class DefinitionChanges {
    private DefinitionChanges() {}

    /** SET TBLPROPERTIES. As in Spark, the key {@code comment} is the table's comment. */
    public record SetProperties(Map<String, String> properties) implements Alteration {
        /** A definition with these properties too. */
        public TableDefinition addTo(TableDefinition definition) {
            Map<String, String> all = new HashMap<>(definition.properties());
            all.putAll(properties);
            String comment = all.remove("comment");
            return (comment == null ? definition : definition.withComment(comment)).withProperties(all);
        }

        @Override
        public CatalogEntry apply(Altering statement) {
            return statement.redefined(addTo(statement.definition()));
        }
    }

    /** UNSET TBLPROPERTIES, to which a key that is not there is no error. */
    public record UnsetProperties(List<String> keys) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Map<String, String> rest = new HashMap<>(statement.definition().properties());
            keys.forEach(rest::remove);
            TableDefinition next = statement.definition().withProperties(rest);
            return statement.redefined(keys.contains("comment") ? next.withComment(null) : next);
        }
    }

    /** COMMENT ON TABLE. */
    public record SetComment(@Nullable String comment) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            return statement.entry().with(statement.definition().withComment(comment));
        }
    }

    /** SET LOCATION. No file is moved. */
    public record SetLocation(String location) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            TableDefinition old = statement.definition();
            if (old.constraints().stream().anyMatch(old::enforces)) {
                throw statement
                        .name()
                        .unsupported("SET LOCATION on a table with enforced constraints; drop them first");
            }
            return statement.redefined(old.with(old.storage().at(DataSource.absolute(location))));
        }
    }

    /** SET SERDE and SET SERDEPROPERTIES, which outside Hive are the options. */
    public record SetSerde(@Nullable String serde, Map<String, String> properties) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            if (WriteRequest.copy(properties).containsKey("path")) {
                throw statement.name().unsupported("the path among SERDEPROPERTIES; use SET LOCATION");
            }
            TableStorage storage = statement.definition().storage().withOptions(properties);
            if (serde != null) {
                TableStorage.HiveClasses old = storage.hive();
                if (old == null) {
                    throw statement.name().unsupported("SET SERDE on a table that was made with USING");
                }
                storage = new TableStorage(
                        storage.provider(),
                        storage.options(),
                        storage.location(),
                        new TableStorage.HiveClasses(serde, old.inputFormat(), old.outputFormat()),
                        storage.spelling(),
                        storage.managed());
            }
            return statement.redefined(statement.definition().with(storage));
        }
    }

    /** CLUSTER BY, with no columns for NONE. */
    public record ClusterBy(List<String> columns) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            TableLayout layout = statement.definition().layout().clusteredBy(columns);
            return statement
                    .entry()
                    .with(statement
                            .definition()
                            .with(Declarations.checked(layout, statement.entry().schema(), statement.name())));
        }
    }

    /** ADD CONSTRAINT. */
    public record AddConstraint(TableDefinition.Constraint constraint, List<String> columns) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            columns.forEach(
                    column -> Declarations.column(column, statement.entry().schema(), statement.name()));
            List<TableDefinition.Constraint> all =
                    LogicalPlan.concat(statement.definition().constraints(), List.of(constraint));
            return Constraints.change(statement.definition().withConstraints(all), statement);
        }
    }

    /** DROP CONSTRAINT. */
    public record DropConstraint(String name, boolean ifExists) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            List<TableDefinition.Constraint> rest =
                    new ArrayList<>(statement.definition().constraints());
            if (!rest.removeIf(constraint -> name.equalsIgnoreCase(constraint.name())) && !ifExists) {
                throw statement.name().error("42704", statement.name() + " has no constraint " + Names.quote(name));
            }
            return Constraints.change(statement.definition().withConstraints(rest), statement);
        }
    }

    /** ALTER VIEW ... AS, which keeps the view's comment and properties. */
    public record ReplaceQuery(LogicalPlan query, @Nullable String text) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            EntryName id = statement.entry().id();
            List<String> parts = id.isTemporary() ? List.of(id.name()) : id.parts();
            NewEntry target = new NewEntry(
                    new TableName(parts, statement.name().origin()), id.lifetime(), NewEntry.IfTaken.REPLACE);
            TableDefinition definition =
                    statement.definition().with(ColumnNotes.NONE).withViewText(text);
            return new CreateView(target, List.of(), query, definition)
                    .define(statement.session(), statement.cancellation());
        }
    }
}
