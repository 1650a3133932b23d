package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.TargetLock;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableWriter;
import dev.sinter.table.UniqueKey;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE: in the session's database or memory, unless it has a path, or belongs in the warehouse or to Spark. */
public record CreateTable(
        NewEntry target,
        @Nullable Schema schema,
        TableDefinition definition,
        @Nullable LogicalPlan query) implements Write {
    private static final String HIVE_BY_DEFAULT = "spark.sql.legacy.createHiveTableByDefault";

    /** The formats that keep a table's rows in files of its own, whereas other providers reach another system. */
    private static final Set<String> STORING_FORMATS = Set.of(
            "parquet", "csv", "json", "text", "orc", "avro", "xml", "hive", "delta", "iceberg", "hudi", "paimon");

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        if (DeltaCreation.isByPath(this, session.catalog())) {
            return new DeltaCreation(this, session, cancellation).run(atPath(), transaction);
        }
        if (query != null && isRemote(session.catalog())) {
            return new SaveTable(target.name(), remoteSource(), query, IfExists.FAIL).write(session, cancellation);
        }
        try {
            return withDefaultFormat(session).create(atPath(), session, cancellation, transaction);
        } catch (SinterException e) {
            throw e.sqlState().equals("0A000") ? e.at(target.name().origin()) : e;
        }
    }

    /** Before Spark 4, and by a setting since, a table that names no format is a text table of Hive's. */
    private CreateTable withDefaultFormat(Environment session) {
        TableStorage storage = definition.storage();
        if (storage.provider() != null || !Boolean.parseBoolean(session.setting(HIVE_BY_DEFAULT))) {
            return this;
        }
        return new CreateTable(
                target, schema, definition.with(HiveFormats.ofOptions(storage.options(), storage.location())), query);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        if (query == null) {
            throw SinterException.unsupported("EXPLAIN of CREATE TABLE without a query");
        }
        if (DeltaCreation.applies(this, session)) {
            return List.of(new DeltaCreation(this, session, cancellation).explained(query, atPath()));
        }
        if (isRemote(session.catalog())) {
            throw RemoteWrite.notExplained();
        }
        CreateTable formatted = withDefaultFormat(session);
        if (!TreeNode.identical(formatted, this)) {
            return formatted.plans(session, cancellation);
        }
        if (target.isFree(session.catalog(), false) && belongsInWarehouse(session)) {
            return inWarehouse(session).plans(session, cancellation);
        }
        LogicalPlan rows = arranged(session.analyzer(cancellation).analyze(query));
        target.checkColumns(schemaOf(rows));
        return List.of(
                hasPath()
                        ? toFolder(rows, atPath(), session)
                        : toTable(rows, empty(schemaOf(rows), List.of(), List.of(), session)));
    }

    private boolean isRemote(Catalog catalog) {
        ExternalCatalog external = catalog.external();
        List<String> name = target.name().parts();
        return external != null && !target.temporary() && !catalog.isInOwnSchema(name) && !catalog.isExternal(name);
    }

    /** The clauses as options of Spark's writer, which has none for the rest. */
    private DataSource remoteSource() {
        TableLayout layout = definition.layout();
        if (!definition.properties().isEmpty()
                || !layout.equals(TableLayout.partitionedBy(layout.partitionColumns()))) {
            throw target.name()
                    .unsupported("buckets, clustering, transforms and properties for a table in Spark's catalog");
        }
        TableStorage storage = definition.storage();
        Map<String, String> options = WriteRequest.copy(storage.options());
        if (storage.hive() != null) {
            options.put("serde", storage.hive().serde());
            options.put("inputFormat", storage.hive().inputFormat());
            options.put("outputFormat", storage.hive().outputFormat());
        }
        if (storage.location() != null) {
            options.put("path", storage.location());
        }
        return new DataSource(storage.provider(), options, layout.partitionColumns());
    }

    private boolean hasPath() {
        return definition.storage().location() != null;
    }

    private boolean belongsInWarehouse(Environment session) {
        String provider = definition.storage().provider();
        return !hasPath()
                && !target.temporary()
                && provider != null
                && STORING_FORMATS.contains(provider)
                && (schema != null || query != null)
                && WarehouseFolder.isSet(session);
    }

    private CreateTable inWarehouse(Environment session) {
        TableStorage storage = definition.storage();
        String format = DataSource.of(definition.with(storage.at("/"))).formatOrDefault();
        String folder = WarehouseFolder.folderFor(target, query == null ? null : format, session);
        return new CreateTable(target, schema, definition.with(storage.managedAt(folder)), query);
    }

    private IfExists atPath() {
        return target.ifTaken() == NewEntry.IfTaken.REPLACE ? IfExists.REPLACE : IfExists.FILL;
    }

    private TableWrite toFolder(LogicalPlan rows, IfExists atPath, Environment session) {
        DataSource source = DataSource.of(definition);
        Path path = FileReading.path(source.options().getOrDefault("path", ""));
        return new WritePlans(session).folder(path, source, rows, atPath);
    }

    private Table empty(Schema columns, List<String> partitionColumns, List<UniqueKey> keys, Environment session) {
        Database database = target.temporary() ? null : session.database();
        List<String> name = target.name().parts();
        return database == null
                ? new MemoryTable(columns, partitionColumns, keys)
                : database.newTable(name.get(name.size() - 1), columns, partitionColumns, keys);
    }

    private TableWrite toTable(LogicalPlan rows, Table table) {
        TableWriter appender = Objects.requireNonNull(table.writer(WriteRequest.of(IfExists.APPEND)));
        return new TableWrite("the new table " + target.name(), appender, rows);
    }

    /** {@code atPath} says what becomes of files that lie where a query's rows are to go. */
    long create(IfExists atPath, Environment session, Cancellation cancellation, Transaction transaction) {
        target.pin(session.catalog(), transaction);
        if (!target.isFree(session.catalog(), false)) {
            return 0;
        }
        if (belongsInWarehouse(session)) {
            return inWarehouse(session).create(atPath, session, cancellation, transaction);
        }
        WarehouseFolder.release(
                session.catalog().find(target.id(session.catalog())), session, cancellation, transaction);
        if (DeltaCreation.applies(this, session)) {
            return new DeltaCreation(this, session, cancellation).run(atPath, transaction);
        }
        LogicalPlan rows =
                query == null ? null : arranged(session.analyzer(cancellation).analyze(query));
        Schema columns = rows != null ? schemaOf(rows) : schema == null ? null : declaredColumns(schema);
        TableDefinition declared = checked(columns, session, cancellation);
        List<String> partitionColumns = declared.layout().partitionColumns();
        columns = columns == null ? null : Declarations.ordered(columns, partitionColumns, declared.storage());
        List<Path> replaced = rows == null ? List.of() : claimReplaced(rows, session, cancellation, transaction);
        long count = 0;
        Table table;
        if (hasPath()) {
            DataSource source = DataSource.of(declared);
            if (rows != null) {
                count = session.write(toFolder(rows, atPath, session), cancellation);
            }
            Table files = source.open(columns, true, session, cancellation);
            target.checkColumns(files.schema());
            checkFilesHaveDefaulted(files, declared.notes(), session, cancellation);
            table = files;
        } else if (columns == null) {
            throw target.name().error("42601", "The table " + target.name() + " needs columns, a query or a path");
        } else {
            table = empty(Constraints.required(columns, declared), partitionColumns, declared.keys(columns), session);
            TableName.willChange(table.resource(), transaction);
            count = rows == null ? 0 : session.write(toTable(rows, table), cancellation);
            replaced.forEach(transaction::checkBeforeWriting);
        }
        declared = rows == null
                ? declared
                : declared.with(InheritedComments.of(rows, session.catalog()).and(declared.notes()));
        CatalogEntry entry = CatalogEntry.ofTable(target.id(session.catalog()), table);
        target.publish(session.catalog(), entry.with(declared.createdNow()), transaction);
        return count;
    }

    /** Spark would read a column that a file lacks as its default, and here it would be NULL. */
    private static void checkFilesHaveDefaulted(
            Table files, ColumnNotes notes, Environment session, Cancellation cancellation) {
        if (!notes.defaults().isEmpty()) {
            String lack = files.firstLack(notes.defaults().keySet(), session.newContext(cancellation));
            if (lack != null) {
                throw SinterException.unsupported("a DEFAULT for a column that files lack: " + lack);
            }
        }
    }

    /** The columns with the types that the format gives them. */
    private Schema declaredColumns(Schema written) {
        if (!HiveFormats.readsOnlyStrings(definition.storage())) {
            return written;
        }
        List<String> typed = ColumnNotes.key(definition.layout().partitionColumns());
        List<Field> fields = new ArrayList<>(written.fields());
        fields.replaceAll(
                field -> typed.contains(Names.key(field.name())) ? field : new Field(field.name(), AtomicType.STRING));
        return new Schema(fields);
    }

    /** The definition as it is kept, after refusing one that does not fit the columns, if they are known. */
    private TableDefinition checked(@Nullable Schema columns, Environment session, Cancellation cancellation) {
        TableStorage storage = definition.storage();
        String location = storage.location();
        if (location == null
                && !storage.options().isEmpty()
                && !STORING_FORMATS.contains(storage.providerOrDefault())) {
            throw target.name().unsupported("tables of the provider " + Names.quote(storage.providerOrDefault()));
        }
        TableDefinition kept = location == null || storage.managed()
                ? definition
                : definition.with(storage.at(DataSource.absolute(location)));
        if (columns == null) {
            return kept;
        }
        target.checkColumns(columns);
        kept = Constraints.checked(kept, columns, target.name(), session, cancellation);
        if (!kept.notes().defaults().isEmpty()) {
            DefaultValues defaults = new DefaultValues(kept.notes(), session, cancellation);
            columns.fields().forEach(column -> defaults.check(column, target.name()));
        }
        return kept.with(Declarations.checked(kept.layout(), columns, target.name()));
    }

    /**
     * Where the old or the new table is files, no commit can check that the old one is as the query read it. So its
     * writers wait. Gives the folders that are locked for that.
     */
    private List<Path> claimReplaced(
            LogicalPlan rows, Environment session, Cancellation cancellation, Transaction transaction) {
        CatalogEntry taken = session.catalog().find(target.id(session.catalog()));
        Table old = taken == null ? null : taken.table();
        if (old == null || !(hasPath() || !old.roots().isEmpty()) || !CachedRows.reads(rows, old)) {
            return List.of();
        }
        transaction.requireExclusive();
        TableLocation location = old.location();
        List<Path> folders =
                location != null && Files.isWritable(location.path()) ? List.of(location.path()) : List.of();
        return TargetLock.holdAll(folders, FileAccess.of(session.settings()), cancellation);
    }

    /** A query with its columns in the table's order. */
    private LogicalPlan arranged(LogicalPlan rows) {
        if (definition.layout().partitioning().isEmpty()) {
            return rows;
        }
        Schema given = schemaOf(rows);
        target.checkColumns(given);
        List<String> partitionColumns =
                Declarations.checked(definition.layout(), given, target.name()).partitionColumns();
        List<NamedExpression> columns = new ArrayList<>();
        for (Field field : Declarations.ordered(given, partitionColumns, definition.storage())
                .fields()) {
            columns.add(rows.output().get(given.indexOf(field.name())));
        }
        return new Project(columns, rows);
    }

    static Schema schemaOf(LogicalPlan analyzed) {
        List<Field> fields = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            fields.add(new Field(column.name(), column.type(), true, column.limit()));
        }
        return new Schema(fields);
    }
}
