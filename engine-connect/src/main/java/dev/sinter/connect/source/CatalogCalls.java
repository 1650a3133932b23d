package dev.sinter.connect.source;

import dev.sinter.DataFrame;
import dev.sinter.Dataset;
import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.SessionCatalog;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.client.KeptFrames;
import dev.sinter.connect.proto.CacheTable;
import dev.sinter.connect.proto.Catalog;
import dev.sinter.connect.proto.CreateExternalTable;
import dev.sinter.connect.proto.CreateTable;
import dev.sinter.connect.proto.FunctionExists;
import dev.sinter.connect.proto.GetFunction;
import dev.sinter.connect.proto.GetTable;
import dev.sinter.connect.proto.ListColumns;
import dev.sinter.connect.proto.ListFunctions;
import dev.sinter.connect.proto.ListTables;
import dev.sinter.connect.proto.ListViews;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.TableExists;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.text.Names;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The methods of {@code spark.catalog}, which run at once and give their results as rows. */
public final class CatalogCalls {
    private final Session session;
    private final SessionCatalog catalog;
    private final KeptFrames kept;
    private final Relation relation;

    private CatalogCalls(ClientSession client, Relation relation) {
        session = client.session();
        catalog = session.catalog();
        kept = client.kept();
        this.relation = relation;
    }

    /** Takes a relation that is a call of the catalog. */
    public static DataFrame run(ClientSession client, Relation relation) {
        return new CatalogCalls(client, relation).answer(relation.getCatalog()).toDF();
    }

    private Dataset<?> answer(Catalog call) {
        return switch (call.getCatTypeCase()) {
            case CURRENT_CATALOG -> one(catalog.currentCatalog());
            case LIST_CATALOGS ->
                catalog.listCatalogs(pattern(
                        call.getListCatalogs().hasPattern(),
                        call.getListCatalogs().getPattern()));
            case CURRENT_DATABASE -> one(catalog.currentDatabase());
            case LIST_DATABASES ->
                catalog.listDatabases(pattern(
                        call.getListDatabases().hasPattern(),
                        call.getListDatabases().getPattern()));
            case GET_DATABASE -> one(catalog.getDatabase(call.getGetDatabase().getDbName()));
            case DATABASE_EXISTS ->
                one(catalog.databaseExists(call.getDatabaseExists().getDbName()));
            case LIST_TABLES -> {
                ListTables list = call.getListTables();
                yield catalog.listTables(
                        database(list.hasDbName(), list.getDbName()), pattern(list.hasPattern(), list.getPattern()));
            }
            case LIST_VIEWS -> {
                ListViews list = call.getListViews();
                yield catalog.listViews(
                        database(list.hasDbName(), list.getDbName()), pattern(list.hasPattern(), list.getPattern()));
            }
            case LIST_FUNCTIONS -> {
                ListFunctions list = call.getListFunctions();
                yield catalog.listFunctions(
                        database(list.hasDbName(), list.getDbName()), pattern(list.hasPattern(), list.getPattern()));
            }
            case LIST_COLUMNS -> {
                ListColumns list = call.getListColumns();
                yield catalog.listColumns(name(list.hasDbName(), list.getDbName(), list.getTableName()));
            }
            case GET_TABLE -> {
                GetTable table = call.getGetTable();
                yield one(catalog.getTable(name(table.hasDbName(), table.getDbName(), table.getTableName())));
            }
            case TABLE_EXISTS -> {
                TableExists table = call.getTableExists();
                yield one(catalog.tableExists(name(table.hasDbName(), table.getDbName(), table.getTableName())));
            }
            case GET_FUNCTION -> {
                GetFunction function = call.getGetFunction();
                yield one(catalog.getFunction(
                        name(function.hasDbName(), function.getDbName(), function.getFunctionName())));
            }
            case FUNCTION_EXISTS -> {
                FunctionExists function = call.getFunctionExists();
                yield one(catalog.functionExists(
                        name(function.hasDbName(), function.getDbName(), function.getFunctionName())));
            }
            case LIST_PARTITIONS ->
                catalog.listPartitions(call.getListPartitions().getTableName());
            case GET_TABLE_PROPERTIES -> properties(call.getGetTableProperties().getTableName());
            case GET_CREATE_TABLE_STRING ->
                one(catalog.getCreateTableString(
                        call.getGetCreateTableString().getTableName(),
                        call.getGetCreateTableString().getAsSerde()));
            case IS_CACHED -> one(catalog.isCached(call.getIsCached().getTableName()));
            case CREATE_TABLE -> create(call.getCreateTable());
            case CREATE_EXTERNAL_TABLE -> create(asCreateTable(call.getCreateExternalTable()));
            case DROP_TEMP_VIEW ->
                one(catalog.dropTempView(call.getDropTempView().getViewName()));
            case DROP_GLOBAL_TEMP_VIEW ->
                one(catalog.dropGlobalTempView(call.getDropGlobalTempView().getViewName()));
            default -> {
                change(call);
                yield session.emptyDataFrame();
            }
        };
    }

    private void change(Catalog call) {
        switch (call.getCatTypeCase()) {
            case SET_CURRENT_CATALOG ->
                catalog.setCurrentCatalog(call.getSetCurrentCatalog().getCatalogName());
            case SET_CURRENT_DATABASE ->
                catalog.setCurrentDatabase(call.getSetCurrentDatabase().getDbName());
            case CREATE_DATABASE ->
                catalog.createDatabase(
                        call.getCreateDatabase().getDbName(),
                        call.getCreateDatabase().getIfNotExists(),
                        call.getCreateDatabase().getPropertiesMap());
            case DROP_DATABASE ->
                catalog.dropDatabase(
                        call.getDropDatabase().getDbName(),
                        call.getDropDatabase().getIfExists(),
                        call.getDropDatabase().getCascade());
            case DROP_TABLE ->
                catalog.dropTable(
                        call.getDropTable().getTableName(),
                        call.getDropTable().getIfExists(),
                        call.getDropTable().getPurge());
            case DROP_VIEW ->
                catalog.dropView(
                        call.getDropView().getViewName(), call.getDropView().getIfExists());
            case TRUNCATE_TABLE -> catalog.truncateTable(call.getTruncateTable().getTableName());
            case ANALYZE_TABLE ->
                catalog.analyzeTable(
                        call.getAnalyzeTable().getTableName(),
                        call.getAnalyzeTable().getNoScan());
            case RECOVER_PARTITIONS ->
                catalog.recoverPartitions(call.getRecoverPartitions().getTableName());
            case REFRESH_TABLE -> catalog.refreshTable(call.getRefreshTable().getTableName());
            case REFRESH_BY_PATH ->
                catalog.refreshByPath(call.getRefreshByPath().getPath());
            case CACHE_TABLE -> cache(call.getCacheTable());
            case UNCACHE_TABLE -> catalog.uncacheTable(call.getUncacheTable().getTableName());
            case CLEAR_CACHE -> catalog.clearCache();
            default -> throw SinterException.unsupported("a call of the catalog that this server does not know");
        }
    }

    private void cache(CacheTable table) {
        catalog.cacheTable(table.getTableName());
        kept.noteLevel(
                catalog.getTable(table.getTableName()),
                table.hasStorageLevel() ? table.getStorageLevel() : KeptFrames.DEFAULT_LEVEL);
    }

    private DataFrame create(CreateTable table) {
        if (kept.hasCreated(relation)) {
            return session.table(table.getTableName());
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(table.getOptionsMap());
        if (table.hasPath()) {
            options.put("path", table.getPath());
        }
        DataFrame rows = catalog.createTable(
                table.getTableName(),
                table.hasSource() ? table.getSource() : "parquet",
                table.hasSchema() ? Reads.columns(ProtoTypes.read(table.getSchema())) : new StructType(),
                table.getDescription(),
                options);
        kept.noteCreated(relation);
        return rows;
    }

    private static CreateTable asCreateTable(CreateExternalTable external) {
        CreateTable.Builder table =
                CreateTable.newBuilder().setTableName(external.getTableName()).putAllOptions(external.getOptionsMap());
        if (external.hasPath()) {
            table.setPath(external.getPath());
        }
        if (external.hasSource()) {
            table.setSource(external.getSource());
        }
        return (external.hasSchema() ? table.setSchema(external.getSchema()) : table).build();
    }

    private DataFrame properties(String table) {
        List<Row> rows = new ArrayList<>();
        catalog.getTableProperties(table).forEach((key, value) -> rows.add(RowFactory.create(key, value)));
        return session.createDataFrame(rows, StructType.fromDDL("key STRING, value STRING"));
    }

    private DataFrame one(Object value) {
        return session.createDataFrame(List.of(value), value.getClass());
    }

    private String database(boolean given, String name) {
        return given ? name : Names.quote(catalog.currentDatabase());
    }

    private static String pattern(boolean given, String pattern) {
        return given ? pattern : "*";
    }

    /** Beside a schema of its own, a name is not quoted. */
    private static String name(boolean hasDatabase, String database, String name) {
        return hasDatabase ? Names.quote(List.of(database, name)) : name;
    }
}
