package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.files.delta.DeltaDraft;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableNotes;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE of a Delta table at a path. It makes the table, replaces it, or gives a name to the one that is there. */
final class DeltaCreation {
    private final CreateTable create;
    private final TableName name;
    private final Environment session;
    private final Cancellation cancellation;
    private final DeltaEntries entries;
    private final boolean byPath;
    private final Path root;
    private final DeltaSave save;

    DeltaCreation(CreateTable create, Environment session, Cancellation cancellation) {
        this.create = create;
        this.name = create.target().name();
        this.session = session;
        this.cancellation = cancellation;
        this.entries = new DeltaEntries(session, cancellation);
        this.byPath = isByPath(create, session.catalog());
        TableStorage storage = create.definition().storage();
        String location = storage.location();
        Path located = location == null ? null : FileReading.path(location).toAbsolutePath();
        this.root = byPath ? DeltaEntries.rootOf(name) : Objects.requireNonNull(located);
        this.save = new DeltaSave(root, session, cancellation);
        if ((storage.provider() != null && !DeltaEntries.FORMAT.equals(storage.provider()))
                || (located != null && !located.normalize().equals(root.normalize()))) {
            throw name.error("42613", name + " is a Delta table at that path, and has no other format or LOCATION");
        }
        checkLayout(create.definition().layout(), name);
    }

    static void checkLayout(TableLayout layout, TableName name) {
        if (layout.hasTransforms() || !layout.equals(TableLayout.partitionedBy(layout.partitionColumns()))) {
            throw name.unsupported("buckets, partition transforms and the table feature `clustering` in a Delta table");
        }
    }

    static boolean isByPath(CreateTable create, Catalog catalog) {
        return !create.target().temporary()
                && DeltaEntries.isPath(create.target().name().parts(), catalog);
    }

    static boolean applies(CreateTable create, Environment session) {
        TableStorage storage = create.definition().storage();
        return isByPath(create, session.catalog())
                || (DeltaEntries.FORMAT.equals(storage.provider()) && storage.location() != null);
    }

    TableWrite explained(LogicalPlan query, IfExists atPath) {
        LogicalPlan rows = session.analyzer(cancellation).analyze(query);
        return save.insert(
                draft(
                        entries.existing(root),
                        CreateTable.schemaOf(rows),
                        InheritedComments.of(rows, session.catalog()),
                        atPath),
                rows,
                null);
    }

    /** A name in the catalog must have been pinned, and found free. */
    long run(IfExists atPath, Transaction transaction) {
        DeltaTable old = entries.existing(root);
        NewEntry.IfTaken ifTaken = create.target().ifTaken();
        if (byPath && old != null && ifTaken != NewEntry.IfTaken.REPLACE) {
            if (ifTaken == NewEntry.IfTaken.FAIL) {
                throw name.error("42P07", "The Delta table " + root + " already exists");
            }
            return 0;
        }
        Schema columns = create.schema();
        long count = 0;
        if (create.query() != null) {
            count = session.write(explained(create.query(), atPath), cancellation);
        } else if (columns != null && (old == null || atPath == IfExists.REPLACE)) {
            Table draft = draft(old, columns, ColumnNotes.NONE, atPath);
            RowChecks.of(draft, TableDefinition.NONE, session, cancellation);
            Truncate.deleteAll(Objects.requireNonNull(draft.writer(WriteRequest.of(atPath))), session, cancellation);
        } else {
            checkDescribes(DataSource.of(located()).open(columns, true, session, cancellation));
        }
        if (!byPath) {
            publish(transaction);
        }
        return count;
    }

    /** Gives the table as it is now the statement's name. */
    private void publish(Transaction transaction) {
        TableDefinition declared = located();
        List<TableDefinition.Constraint> unenforced = new ArrayList<>(declared.constraints());
        unenforced.removeIf(DeltaAlteration::isCheck);
        CatalogEntry entry = CatalogEntry.ofTable(create.target().id(session.catalog()), entries.committed(root))
                .with(declared.withConstraints(unenforced).createdNow());
        create.target().publish(session.catalog(), DeltaEntries.described(entry), transaction);
    }

    private TableDefinition located() {
        TableStorage storage = create.definition().storage();
        String location = storage.location();
        return location != null && FileReading.path(location).isAbsolute()
                ? create.definition()
                : create.definition()
                        .with(new TableStorage(DeltaEntries.FORMAT, storage.options(), root.toString(), null));
    }

    private Map<String, String> declaredProperties() {
        Map<String, String> options =
                WriteRequest.copy(create.definition().storage().options());
        Map<String, String> properties = new HashMap<>(DeltaSave.takeProperties(options));
        properties.putAll(create.definition().properties());
        for (TableDefinition.Constraint constraint : create.definition().constraints()) {
            DeltaAlteration.addIfCheck(constraint, properties, name);
        }
        return properties;
    }

    private Table draft(@Nullable DeltaTable old, Schema columns, ColumnNotes inherited, IfExists atPath) {
        TableDefinition definition = create.definition()
                .with(inherited.and(create.definition().notes()))
                .withProperties(save.withDefaults(declaredProperties()));
        create.target().checkColumns(columns);
        DefaultValues defaults = new DefaultValues(definition.notes(), session, cancellation);
        columns.fields().forEach(column -> defaults.check(column, name));
        Map<String, String> options = WriteRequest.copy(definition.storage().options());
        DeltaSave.takeProperties(options);
        options.put(WriteRequest.OVERWRITE_MODE, "static");
        if (options.remove("replaceWhere") != null && old != null) {
            throw name.unsupported("the option `replaceWhere` in a statement that replaces the whole table");
        }
        WriteRequest request = new WriteRequest(
                name.toString(),
                atPath == IfExists.REPLACE ? atPath : IfExists.FAIL,
                Map.of(),
                options,
                0,
                session::setting,
                session.settings().timeZone());
        String operation = (atPath == IfExists.REPLACE ? "CREATE OR REPLACE TABLE" : "CREATE TABLE")
                + (create.query() == null ? "" : " AS SELECT");
        List<String> partitions =
                Declarations.checked(definition.layout(), columns, name).partitionColumns();
        return DeltaDraft.replacing(
                root, old, columns, partitions, DeltaEntries.notesOf(definition), request, operation);
    }

    /** What the statement says of a table that is there must be so. */
    private void checkDescribes(Table table) {
        save.checkPartitionedBy(create.definition().layout().partitionColumns(), table);
        TableNotes notes = table.notes();
        Map<String, String> own = WriteRequest.copy(notes == null ? Map.of() : notes.properties());
        declaredProperties().forEach((key, value) -> {
            if (!value.equalsIgnoreCase(own.get(key))) {
                throw new SinterException(
                        "42KD7",
                        "The Delta table " + root + " does not have the property `" + key + "` = '" + value
                                + "'. Leave it out, and set it with ALTER TABLE");
            }
        });
    }
}
