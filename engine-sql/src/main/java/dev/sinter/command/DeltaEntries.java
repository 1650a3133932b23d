package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.Locations;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableNotes;
import dev.sinter.text.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Delta tables as entries. Their logs, and not the catalog, say what their columns, comments and properties are now. */
record DeltaEntries(Environment session, Cancellation cancellation) {
    static final String FORMAT = "delta";

    /** Whether a name is {@code delta.`path`}, and not that of a table in a schema called delta. */
    static boolean isPath(List<String> name, Catalog catalog) {
        return name.size() == 2
                && Names.key(name.get(0)).equals(FORMAT)
                && catalog.find(name) == null
                && (!name.get(1).matches("\\w+") || !catalog.hasSchema(FORMAT));
    }

    /** What a name means at the table's newest version, or null if it means no Delta table. */
    @Nullable
    CatalogEntry find(TableName name) {
        if (isPath(name.parts(), session.catalog())) {
            Path root = rootOf(name);
            DeltaTable.awaitTurn(root, session.settings(), cancellation);
            return atPath(
                    root, new FileReading(session, cancellation).open(FORMAT, List.of(root), Map.of(), null, false));
        }
        CatalogEntry entry = session.catalog().find(name.parts());
        Table table = entry == null ? null : entry.table();
        TableLocation location = table == null || table.notes() == null ? null : table.location();
        if (entry == null || table == null || location == null) {
            return null;
        }
        DeltaTable.awaitTurn(location.path(), session.settings(), cancellation);
        return described(entry.withTable(table.refreshed(session.newContext(cancellation))));
    }

    static Path rootOf(TableName path) {
        return FileReading.path(path.parts().get(1)).toAbsolutePath();
    }

    /** The table in a folder as a statement that may write it sees it, or null if there is none. */
    @Nullable
    DeltaTable existing(Path root) {
        DeltaTable.awaitTurn(root, session.settings(), cancellation);
        return DeltaTable.find(root, session.newContext(cancellation), session.laterContexts());
    }

    /** The table in a folder with what the statement has just committed. */
    Table committed(Path root) {
        return DeltaTable.newest(root, session.newContext(cancellation), session.laterContexts());
    }

    /** An entry that is in no catalog. */
    static CatalogEntry atPath(Path root, Table table) {
        String path = Locations.text(root);
        TableDefinition definition = TableDefinition.NONE.with(new TableStorage(FORMAT, Map.of(), path, null));
        return described(
                CatalogEntry.ofTable(EntryName.lasting(FORMAT, path), table).with(definition));
    }

    /** An entry with what its table says of itself in its definition. */
    static CatalogEntry described(CatalogEntry entry) {
        Table table = Objects.requireNonNull(entry.table());
        TableNotes notes = table.notes();
        return notes == null
                ? entry
                : entry.with(entry.definition()
                        .with(TableLayout.partitionedBy(table.partitionColumns()))
                        .with(new ColumnNotes(notes.columnComments(), notes.defaults()))
                        .withComment(notes.comment())
                        .withProperties(notes.properties()));
    }

    static TableNotes notesOf(TableDefinition definition) {
        ColumnNotes columns = definition.notes();
        return new TableNotes(definition.comment(), definition.properties(), columns.comments(), columns.defaults());
    }
}
