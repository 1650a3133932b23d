package dev.sinter;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Listing;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.catalog.View;
import dev.sinter.command.Alter;
import dev.sinter.command.AnalyzeTable;
import dev.sinter.command.CacheTable;
import dev.sinter.command.ClearCache;
import dev.sinter.command.Command;
import dev.sinter.command.CreateSchema;
import dev.sinter.command.CreateTable;
import dev.sinter.command.DataSource;
import dev.sinter.command.Drop;
import dev.sinter.command.DropSchema;
import dev.sinter.command.NamePattern;
import dev.sinter.command.NewEntry;
import dev.sinter.command.Outcome;
import dev.sinter.command.PartitionChanges;
import dev.sinter.command.RefreshPath;
import dev.sinter.command.RefreshTable;
import dev.sinter.command.SchemaName;
import dev.sinter.command.ShowCreateTable;
import dev.sinter.command.ShowPartitions;
import dev.sinter.command.ShowProperties;
import dev.sinter.command.ShowTableSizes;
import dev.sinter.command.ShowTables;
import dev.sinter.command.TableName;
import dev.sinter.command.Truncate;
import dev.sinter.command.UncacheTable;
import dev.sinter.command.UseCatalog;
import dev.sinter.command.UseSchema;
import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.memory.MemoryPool;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The schemas, tables, views and functions that a session sees. As in Spark, a schema is called a database here.
 *
 * <pre>{@code
 * if (session.catalog().tableExists("shop.orders")) {
 *     session.catalog().cacheTable("shop.orders");
 * }
 * }</pre>
 *
 * <p>A name is spelled as in SQL, unless its schema is an argument of its own: then neither is quoted. In a pattern,
 * {@code *} is any text and {@code |} separates alternatives.
 */
public final class SessionCatalog {
    private final Session session;

    SessionCatalog(Session session) {
        this.session = session;
    }

    // ---- Catalogs and schemas ----

    /** Always {@code spark_catalog}. */
    public String currentCatalog() {
        return Catalog.NAME;
    }

    /** Only checks the name, since there is one catalog. */
    public void setCurrentCatalog(String name) {
        run(new UseCatalog(name, null));
    }

    public Dataset<CatalogMetadata> listCatalogs() {
        return listCatalogs("*");
    }

    public Dataset<CatalogMetadata> listCatalogs(String pattern) {
        boolean wanted = NamePattern.compile(pattern).test(Catalog.NAME);
        return session.createDataset(
                wanted ? List.of(new CatalogMetadata(Catalog.NAME, null)) : List.of(), CatalogMetadata.class);
    }

    public String currentDatabase() {
        return catalog().currentSchema();
    }

    /** As {@code USE}. */
    public void setCurrentDatabase(String name) {
        run(new UseSchema(schemaName(name)));
    }

    public Dataset<DatabaseInfo> listDatabases() {
        return listDatabases("*");
    }

    public Dataset<DatabaseInfo> listDatabases(String pattern) {
        Catalog catalog = catalog();
        List<DatabaseInfo> found = Listing.schemas(catalog).stream()
                .filter(NamePattern.compile(pattern))
                .map(name -> CatalogDescriptions.database(catalog.getSchema(name)))
                .toList();
        return session.createDataset(found, DatabaseInfo.class);
    }

    public DatabaseInfo getDatabase(String name) {
        return CatalogDescriptions.database(catalog().getSchema(Catalog.schemaName(SqlParser.tableName(name))));
    }

    public boolean databaseExists(String name) {
        List<String> parts = SqlParser.tableName(name);
        boolean isHere = parts.size() == 1 || (parts.size() == 2 && parts.get(0).equalsIgnoreCase(Catalog.NAME));
        return isHere && catalog().hasSchema(Catalog.schemaName(parts));
    }

    /** As {@code CREATE SCHEMA}. */
    public void createDatabase(String name, boolean ifNotExists) {
        createDatabase(name, ifNotExists, Map.of());
    }

    /** The properties {@code comment} and {@code location} stand for those clauses. */
    public void createDatabase(String name, boolean ifNotExists, Map<String, String> properties) {
        Map<String, String> others = new TreeMap<>(properties);
        others.keySet().removeAll(SchemaDefinition.RESERVED_PROPERTIES);
        run(new CreateSchema(schemaName(name), ifNotExists, null, properties.get("location"), others));
    }

    /** As {@code DROP SCHEMA}. */
    public void dropDatabase(String name, boolean ifExists, boolean cascade) {
        run(new DropSchema(schemaName(name), ifExists, cascade));
    }

    // ---- Tables and views ----

    /** Whether a table or view has this name. */
    public boolean tableExists(String name) {
        return exists(SqlParser.tableName(name));
    }

    public boolean tableExists(String database, String name) {
        return exists(List.of(database, name));
    }

    private boolean exists(List<String> name) {
        return catalog().find(name) != null || catalog().isExternal(name);
    }

    /** The tables and views of the current schema, and then the temporary views. */
    public Dataset<TableInfo> listTables() {
        return tables(null, "*", false);
    }

    public Dataset<TableInfo> listTables(String database) {
        return listTables(database, "*");
    }

    public Dataset<TableInfo> listTables(String database, String pattern) {
        return tables(schemaName(database), pattern, false);
    }

    /** As {@link #listTables()}, without the tables. */
    public Dataset<TableInfo> listViews() {
        return tables(null, "*", true);
    }

    public Dataset<TableInfo> listViews(String database) {
        return listViews(database, "*");
    }

    public Dataset<TableInfo> listViews(String database, String pattern) {
        return tables(schemaName(database), pattern, true);
    }

    private Dataset<TableInfo> tables(@Nullable SchemaName schema, String pattern, boolean onlyViews) {
        List<Listing> listed = new ShowTables(onlyViews, schema, pattern).list(catalog());
        return session.createDataset(
                listed.stream().map(CatalogDescriptions::table).toList(), TableInfo.class);
    }

    public TableInfo getTable(String name) {
        return CatalogDescriptions.table(entry(name), catalog());
    }

    public TableInfo getTable(String database, String name) {
        return getTable(qualified(database, name));
    }

    public Dataset<ColumnInfo> listColumns(String table) {
        return session.createDataset(CatalogDescriptions.columns(entry(table)), ColumnInfo.class);
    }

    public Dataset<ColumnInfo> listColumns(String database, String table) {
        return listColumns(qualified(database, table));
    }

    /** As {@code SHOW PARTITIONS}. */
    public Dataset<TablePartition> listPartitions(String table) {
        return session.result(run(new ShowPartitions(tableName(table), List.of())))
                .as(Encoders.record(TablePartition.class));
    }

    /** As {@code SHOW TBLPROPERTIES}. */
    public Map<String, String> getTableProperties(String table) {
        Map<String, String> properties = new TreeMap<>();
        for (Row row :
                session.result(run(new ShowProperties(tableName(table), null))).collectAsList()) {
            properties.put(row.getString(0), row.getString(1));
        }
        return properties;
    }

    /** As {@code SHOW CREATE TABLE}. */
    public String getCreateTableString(String table, boolean asSerde) {
        return Objects.requireNonNull(session.result(run(new ShowCreateTable(tableName(table), asSerde)))
                .first()
                .getString(0));
    }

    /** Makes a table of the Parquet files at a path, and reads it. */
    public DataFrame createTable(String name, String path) {
        return createTable(name, path, "parquet");
    }

    public DataFrame createTable(String name, String path, String format) {
        return createTable(name, format, Map.of("path", path));
    }

    public DataFrame createTable(String name, String format, Map<String, String> options) {
        return createTable(name, format, new StructType(), options);
    }

    public DataFrame createTable(String name, String format, String description, Map<String, String> options) {
        return createTable(name, format, new StructType(), description, options);
    }

    public DataFrame createTable(String name, String format, StructType columns, Map<String, String> options) {
        return createTable(name, format, columns, "", options);
    }

    /** As {@code CREATE TABLE}: of files if the options have a {@code path}, whose columns are inferred if none are given. */
    public DataFrame createTable(
            String name, String format, StructType columns, String description, Map<String, String> options) {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(options);
        Schema schema = columns.toSchema();
        NewEntry target = new NewEntry(tableName(name), false, NewEntry.IfTaken.FAIL);
        run(new CreateTable(
                target,
                schema.size() == 0 ? null : schema,
                new DataSource(Names.key(format), copy, List.of())
                        .toDefinition()
                        .with(ColumnNotes.of(columns))
                        .withComment(description.isEmpty() ? null : description),
                null));
        return session.table(Names.quote(lastingName(name)));
    }

    /** A temporary view may hide a table that was just made. */
    private List<String> lastingName(String name) {
        return Objects.requireNonNull(catalog().locate(SqlParser.tableName(name)))
                .parts();
    }

    /** As {@code DROP TABLE}, which never deletes files, whatever {@code purge} says. */
    public void dropTable(String name, boolean ifExists, boolean purge) {
        run(new Drop(tableName(name), false, ifExists));
    }

    /** As {@code DROP VIEW}. */
    public void dropView(String name, boolean ifExists) {
        run(new Drop(tableName(name), true, ifExists));
    }

    /** Drops a temporary view, and says whether there was one. */
    public boolean dropTempView(String name) {
        List<String> parts = SqlParser.tableName(name);
        return parts.size() == 1 && Drop.temporary(EntryName.temporary(parts.get(0)), catalog());
    }

    /** Drops a global temporary view, named without {@code global_temp}, and says whether there was one. */
    public boolean dropGlobalTempView(String name) {
        List<String> parts = SqlParser.tableName(name);
        return parts.size() == 1 && Drop.temporary(EntryName.globalTemporary(parts.get(0)), catalog());
    }

    /** As {@code TRUNCATE TABLE}. */
    public void truncateTable(String name) {
        run(new Truncate(tableName(name), List.of()));
    }

    /** As {@code ANALYZE TABLE}, which only checks the name. */
    public void analyzeTable(String name, boolean noScan) {
        run(new AnalyzeTable(tableName(name), List.of()));
    }

    /** As {@code MSCK REPAIR TABLE}. */
    public void recoverPartitions(String table) {
        run(new Alter(tableName(table), Alter.Subject.EITHER, new PartitionChanges.Recover(true, false)));
    }

    /** As {@code REFRESH TABLE}. */
    public void refreshTable(String name) {
        run(new RefreshTable(tableName(name)));
    }

    /** Has every cache of the files at a path read them again. */
    public void refreshByPath(String path) {
        run(new RefreshPath(path));
    }

    // ---- Functions ----

    /** The functions that can be called without a schema. */
    public Dataset<FunctionInfo> listFunctions() {
        return listFunctions(Names.quote(currentDatabase()));
    }

    public Dataset<FunctionInfo> listFunctions(String database) {
        return listFunctions(database, "*");
    }

    public Dataset<FunctionInfo> listFunctions(String database, String pattern) {
        String schema = getDatabase(database).name();
        Predicate<String> wanted = NamePattern.compile(pattern);
        FunctionRegistry functions = session.state().extensions().functions();
        Set<String> names = new TreeSet<>(functions.names());
        names.addAll(functions.customNames());
        names.removeIf(wanted.negate());
        List<FunctionInfo> found = new ArrayList<>();
        names.forEach(name -> found.add(CatalogDescriptions.function(name, functions)));
        for (Routine routine : catalog().routines().all()) {
            EntryName id = routine.id();
            if ((id.isTemporary() || id.schema().equals(schema)) && wanted.test(id.name())) {
                found.add(CatalogDescriptions.function(routine));
            }
        }
        return session.createDataset(found, FunctionInfo.class);
    }

    public FunctionInfo getFunction(String name) {
        FunctionInfo function = findFunction(SqlParser.tableName(name));
        if (function == null) {
            throw catalog().routines().notFound(SqlParser.tableName(name), List.of());
        }
        return function;
    }

    public FunctionInfo getFunction(String database, String name) {
        return getFunction(qualified(database, name));
    }

    public boolean functionExists(String name) {
        return findFunction(SqlParser.tableName(name)) != null;
    }

    public boolean functionExists(String database, String name) {
        return findFunction(List.of(database, name)) != null;
    }

    private @Nullable FunctionInfo findFunction(List<String> name) {
        FunctionRegistry functions = session.state().extensions().functions();
        Routine routine = catalog().routines().find(name, currentDatabase());
        boolean temporary = routine != null && routine.id().isTemporary();
        if (!temporary && name.size() == 1 && functions.contains(Names.key(name.get(0)))) {
            return CatalogDescriptions.function(name.get(0), functions);
        }
        return routine == null ? null : CatalogDescriptions.function(routine);
    }

    // ---- Caches and memory ----

    /** As {@code CACHE LAZY TABLE}: the first query that reads it fills the cache. */
    public void cacheTable(String name) {
        run(new CacheTable(tableName(name), true, null));
    }

    /** As {@link #cacheTable(String)}, since all levels are alike. */
    public void cacheTable(String name, StorageLevel level) {
        cacheTable(name);
    }

    public void uncacheTable(String name) {
        run(new UncacheTable(tableName(name), false));
        session.state().caches().remove(planOf(name));
    }

    /** Whether it was cached, by its name or as a Dataset, and has not been uncached since. */
    public boolean isCached(String name) {
        return entry(name).cache() != null || session.state().caches().holds(planOf(name));
    }

    /** The plan under which a Dataset of a table's or view's rows would have been cached. */
    private LogicalPlan planOf(String name) {
        View view = entry(name).view();
        return view != null && view.query().resolved() ? view.query() : session.table(name).plan;
    }

    /** Uncaches every table, view and Dataset that this session sees. */
    public void clearCache() {
        run(new ClearCache());
    }

    /** As {@code SHOW TABLES EXTENDED}: the {@code rows} and {@code bytes} that each {@code tableName} holds in memory. */
    public DataFrame tableSizes() {
        return session.result(run(new ShowTableSizes("*")));
    }

    /** As {@code SHOW MEMORY}. */
    public MemoryUsage memoryUsage() {
        MemoryPool pool = MemoryPool.process();
        return new MemoryUsage(pool.limit(), pool.stored(), pool.working());
    }

    private Catalog catalog() {
        return session.state().openCatalog();
    }

    private CatalogEntry entry(String name) {
        return catalog().getReadable(SqlParser.tableName(name));
    }

    private static String qualified(String database, String name) {
        return Names.quote(List.of(database, name));
    }

    private static SchemaName schemaName(String name) {
        return new SchemaName(SqlParser.tableName(name), null);
    }

    private static TableName tableName(String name) {
        return new TableName(SqlParser.tableName(name), null);
    }

    private Outcome run(Command command) {
        return session.state().run(command, new Cancellation());
    }
}
