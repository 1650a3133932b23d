package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionCatalogTest {
    private final Session session = Session.create();
    private final SessionCatalog catalog = session.catalog();

    @BeforeEach
    void createShop() {
        session.sql("CREATE SCHEMA Shop COMMENT 'Sales' LOCATION '/data/shop'");
        session.sql("CREATE TABLE shop.Items (id INT NOT NULL, day STRING) USING parquet PARTITIONED BY (day)");
        session.sql("CREATE VIEW shop.v AS SELECT 1 AS n");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void schemasAreListedChosenAndDropped() {
        assertThat(catalog.listDatabases("s*").collectAsList())
                .containsExactly(new DatabaseInfo("shop", "spark_catalog", "Sales", "file:/data/shop"));
        assertThat(catalog.listCatalogs().collectAsList()).containsExactly(new CatalogMetadata("spark_catalog", null));
        catalog.setCurrentDatabase("spark_catalog.SHOP");
        assertThat(catalog.currentDatabase()).isEqualTo("shop");
        assertThat(catalog.tableExists("items")).isTrue();
        assertThat(catalog.tableExists("default", "items")).isFalse();
        assertThatThrownBy(() -> catalog.dropDatabase("shop", false, false)).hasMessageContaining("2BP01");
        catalog.dropDatabase("shop", false, true);
        assertThat(catalog.databaseExists("shop")).isFalse();
        assertThatThrownBy(() -> catalog.getDatabase("shop")).hasMessageContaining("42704");
    }

    @Test
    void tablesAndColumnsHaveSparksFields() {
        session.range(1).createTempView("t");
        assertThat(catalog.listTables("shop").columns())
                .containsExactly("name", "catalog", "namespace", "description", "tableType", "isTemporary");
        assertThat(catalog.listTables("shop").collectAsList())
                .containsExactly(
                        new TableInfo("items", "spark_catalog", new String[] {"shop"}, null, "MANAGED", false),
                        catalog.getTable("shop", "v"),
                        new TableInfo("t", null, new String[0], null, "TEMPORARY", true));
        assertThat(catalog.listViews("shop").collectAsList())
                .extracting(TableInfo::name)
                .containsExactly("v", "t");
        assertThat(catalog.listColumns("shop", "items").collectAsList())
                .containsExactly(
                        new ColumnInfo("id", null, "int", false, false, false, false),
                        new ColumnInfo("day", null, "string", true, true, false, false));
    }

    @Test
    void whatWasDeclaredIsGivenBack() {
        session.sql("""
                CREATE TABLE shop.noted (id INT COMMENT 'The key', day STRING) USING parquet PARTITIONED BY (day)
                CLUSTERED BY (id) INTO 2 BUCKETS COMMENT 'Notes' TBLPROPERTIES (tier = 'gold')""");
        session.sql("INSERT INTO shop.noted VALUES (1, 'mon')");
        catalog.recoverPartitions("shop.noted");
        assertThat(catalog.getTable("shop.noted").description()).isEqualTo("Notes");
        assertThat(catalog.listColumns("shop.noted").first())
                .isEqualTo(new ColumnInfo("id", "The key", "int", true, false, true, false));
        assertThat(catalog.getTableProperties("shop.noted")).containsEntry("tier", "gold");
        assertThat(catalog.listPartitions("shop.noted").collectAsList()).containsExactly(new TablePartition("day=mon"));
        assertThat(catalog.getCreateTableString("shop.noted", false)).contains("shop.noted", "COMMENT 'Notes'");
        catalog.createTable("made", "csv", StructType.fromDDL("a INT"), "By Java", Map.of());
        assertThat(catalog.getTable("made").description()).isEqualTo("By Java");
    }

    @Test
    void functionsAreFound() {
        assertThat(catalog.listFunctions().collectAsList()).contains(catalog.getFunction("ABS"));
        session.sql("CREATE FUNCTION shop.twice(n INT) RETURNS INT COMMENT 'Doubles' RETURN 2 * n");
        assertThat(catalog.listFunctions("shop", "twice").collectAsList())
                .containsExactly(
                        new FunctionInfo("twice", "spark_catalog", new String[] {"shop"}, "Doubles", null, false))
                .containsExactly(catalog.getFunction("shop.twice"));
        assertThat(catalog.functionExists("twice")).isFalse();
        assertThat(catalog.functionExists("abs")).isTrue();
        assertThat(catalog.functionExists("shop", "abs")).isFalse();
        assertThatThrownBy(() -> catalog.getFunction("nope")).hasMessageContaining("42883");
    }

    @Test
    void aGlobalViewOutlivesTheSessionThatMadeIt() {
        try (Session other = session.newSession()) {
            other.sql("USE shop");
            other.sql("INSERT INTO items VALUES (1, 'a')");
            other.table("items").createGlobalTempView("g");
            assertThatThrownBy(() -> other.range(1).createGlobalTempView("G")).hasMessageContaining("42P07");
        }
        assertThat(catalog.currentDatabase()).isEqualTo("default");
        assertThat(session.table("global_temp.g").count()).isEqualTo(1);
        assertThat(catalog.getTable("global_temp.g").database()).isEqualTo("global_temp");
        assertThat(catalog.dropTempView("g")).isFalse();
        assertThat(catalog.dropGlobalTempView("g")).isTrue();
        assertThat(catalog.tableExists("global_temp", "g")).isFalse();
    }

    @Test
    void aDataFrameKeepsItsTableWhenTheSchemaChanges() {
        session.range(2).write().saveAsTable("items");
        DataFrame made = session.table("items");
        session.sql("USE shop");
        assertThat(made.count()).isEqualTo(2);
        assertThat(session.sql(made.toSql()).count()).isEqualTo(2);
    }

    @Test
    void aTableOfFilesIsMadeAndRefreshed(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.json"), "{\"n\": 1}\n");
        assertThat(catalog.createTable("shop.files", folder.toString(), "json").columns())
                .containsExactly("n");
        catalog.cacheTable("shop.files");
        assertThat(session.table("shop.files").count()).isEqualTo(1);
        Files.writeString(folder.resolve("b.json"), "{\"n\": 2}\n");
        assertThat(session.table("shop.files").count()).isEqualTo(1);
        catalog.refreshByPath(folder.toString());
        assertThat(session.table("shop.files").count()).isEqualTo(2);
        assertThat(catalog.createTable("empty", "csv", StructType.fromDDL("a INT"), Map.of())
                        .count())
                .isZero();
    }

    @Test
    void aCacheIsKeptWhenATableOfItsNameChangesInAnotherSchema() {
        session.sql("CREATE VIEW cached AS TABLE shop.items");
        catalog.cacheTable("cached");
        session.sql("CREATE TABLE items (n INT)");
        assertThat(catalog.isCached("cached")).isTrue();
    }

    @Test
    void clearingTheCacheFreesDatasetsToo() {
        DataFrame cached = session.range(3).cache();
        session.sql("CLEAR CACHE");
        assertThat(cached.storageLevel()).isEqualTo(StorageLevel.NONE());
    }

    @Test
    void aSchemaIsNeverDroppedFromUnderATableThatWasMade() {
        for (int round = 0; round < 200; round++) {
            catalog.createDatabase("s", false);
            CompletableFuture<Boolean> made = CompletableFuture.supplyAsync(() -> succeeds("CREATE TABLE s.t (n INT)"));
            boolean dropped = succeeds("DROP SCHEMA s");
            assertThat(List.of(made.join(), catalog.tableExists("s.t"))).containsOnly(!dropped);
            catalog.dropDatabase("s", true, true);
        }
    }

    private boolean succeeds(String sql) {
        try {
            session.sql(sql);
            return true;
        } catch (SinterException e) {
            assertThat(e.sqlState()).isIn("42704", "2BP01");
            return false;
        }
    }
}
