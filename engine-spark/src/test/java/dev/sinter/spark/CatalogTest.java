package dev.sinter.spark;

import static dev.sinter.spark.BothEngines.explain;
import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final SparkSession SPARK = LocalSpark.spark();

    private final Session session = LocalSpark.session();

    @BeforeAll
    static void createTables() {
        List.of(
                        "CREATE DATABASE shop",
                        "CREATE TABLE shop.sales (id INT, code CHAR(3)) PARTITIONED BY (year INT) STORED AS TEXTFILE",
                        "INSERT INTO shop.sales PARTITION (year = 2024) VALUES (1, 'a'), (2, 'b')",
                        "CREATE VIEW shop.firsts AS SELECT id FROM shop.sales WHERE id = 1",
                        "CREATE TABLE rates USING parquet AS SELECT 1 AS id, 1.5 AS `the rate`")
                .forEach(SPARK::sql);
    }

    @AfterAll
    static void dropTables() {
        SPARK.sql("DROP DATABASE shop CASCADE");
        SPARK.sql("DROP TABLE rates");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void tablesAndViewsAreReadByAnyOfTheirNames() {
        assertThat(rows(session, """
                SELECT shop.sales.id, code, year, default.rates.`the rate`
                FROM SHOP.Sales JOIN rates USING (id) JOIN spark_catalog.shop.firsts USING (id) WHERE code = 'a'""")).containsExactly("[1,a  ,2024,1.5]");
        assertThat(session.table("shop.sales")
                        .crossJoin(session.table("shop.sales"))
                        .count())
                .isEqualTo(4);
        assertThat(session.catalog().tableExists("shop.firsts")).isTrue();
        for (String missing : List.of("sales", "shop.nope", "nope.sales", "a.b.c.d", "`a b`", "avro.`/tmp`")) {
            assertThat(failure(session, "TABLE " + missing).sqlState())
                    .as(missing)
                    .isIn("42P01", "0A000");
        }
    }

    @Test
    void namesFollowTheApplicationsSessionUnlessSintersHideThem() {
        SparkSession own = SPARK.newSession();
        own.sql("USE shop");
        own.range(1).createOrReplaceTempView("`one``row`");
        try (Session other = SparkSessions.create(own)) {
            assertThat(rows(other, "SELECT * FROM firsts, `one``row`")).containsExactly("[1,0]");
            assertThat(rows(other, "SHOW TABLES"))
                    .containsExactly("[shop,firsts,false]", "[shop,sales,false]", "[,one`row,true]");
            DataFrame made = other.table("`one``row`");
            own.range(5, 6).createOrReplaceTempView("`one``row`");
            assertThat(rows(made)).containsExactly("[5]");
            own.sql("SELECT 'text' AS id").createOrReplaceTempView("`one``row`");
            assertThat(failure(made::count).sqlState()).isEqualTo("51024");
            other.sql("CREATE TEMPORARY VIEW firsts AS SELECT id + 1 FROM shop.firsts");
            assertThat(rows(other, "TABLE firsts")).containsExactly("[2]");
        }
        assertThat(own.sessionState().catalog().getTempViewNames().size()).isEqualTo(1);
    }

    @Test
    void sparksSchemasAreUsedAndMadeButNotDropped() {
        session.sql("USE shop");
        assertThat(rows(session, "SELECT id, current_schema() FROM firsts")).containsExactly("[1,shop]");
        assertThat(rows(session, "SHOW COLUMNS IN firsts")).containsExactly("[id]");
        assertThat(failure(session, "TABLE rates").sqlState()).isEqualTo("42P01");
        assertThat(failure(session, "DROP SCHEMA shop CASCADE").sqlState()).isEqualTo("0A000");
        assertThat(failure(session, "CREATE SCHEMA shop").sqlState()).isEqualTo("42P06");
        session.sql("CREATE SCHEMA made COMMENT 'by Sinter'");
        try {
            session.sql("USE made");
            session.sql("CREATE TABLE copied AS SELECT * FROM shop.firsts");
            assertThat(SPARK.table("made.copied").count()).isEqualTo(1);
            assertThat(rows(session, "DESCRIBE SCHEMA made")).contains("[Comment,by Sinter]");
            assertThat(rows(session, "SHOW SCHEMAS")).contains("[made]", "[shop]");
            session.sql("CREATE GLOBAL TEMPORARY VIEW everywhere AS TABLE copied");
            session.sql("USE default");
            assertThat(rows(session, "TABLE global_temp.everywhere")).containsExactly("[1]");
            assertThat(rows(session, "SHOW VIEWS IN global_temp")).contains("[global_temp,everywhere,true]");
        } finally {
            SPARK.sql("DROP DATABASE made CASCADE");
        }
    }

    @Test
    void tablesAreDescribedAndListed() throws SQLException {
        assertThat(rows(session, "DESCRIBE shop.sales"))
                .containsExactly(
                        "[id,int,null]",
                        "[code,char(3),null]",
                        "[year,int,null]",
                        "[# Partition Information,,]",
                        "[# col_name,data_type,comment]",
                        "[year,int,null]");
        assertThat(rows(session, "SHOW TABLES")).contains("[default,rates,false]");
        assertThat(rows(session.catalog().listTables().select("name", "tableType")))
                .contains("[rates,EXTERNAL]");
        assertThat(session.catalog().getTable("shop.firsts").tableType()).isEqualTo("VIEW");
        assertThat(rows(session, "SHOW VIEWS IN shop"))
                .contains("[shop,firsts,false]")
                .doesNotContain("[shop,sales,false]");
        assertThat(failure(session, "SHOW TABLES IN nope").sqlState()).isEqualTo("42704");
        try (Connection connection = session.dataSource().getConnection()) {
            DatabaseMetaData data = connection.getMetaData();
            assertThat(column(data.getSchemas(), "TABLE_SCHEM")).containsExactly("default", "shop");
            assertThat(column(data.getTables(null, "shop", "%", null), "TABLE_TYPE"))
                    .containsExactly("TABLE", "VIEW");
            assertThat(column(data.getColumns(null, null, "sales", null), "TYPE_NAME"))
                    .containsExactly("int", "char(3)", "int");
        }
    }

    private static List<String> column(ResultSet result, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(name));
        }
        return values;
    }

    @Test
    void aColumnOfATypeThatSinterLacksIsRefusedByName() {
        SparkSession own = SPARK.newSession();
        own.sql("SELECT 1 AS id, array('a' COLLATE UTF8_LCASE) AS loose").createOrReplaceTempView("documents");
        try (Session other = SparkSessions.create(own)) {
            SinterException refusal = failure(other, "TABLE documents");
            assertThat(refusal.sqlState()).isEqualTo("0A000");
            assertThat(refusal.reason()).contains("UTF8_LCASE", "`loose`", "`documents`");
        }
    }

    @Test
    void sparksTablesAreNeitherDroppedNorHiddenByNewOnes() {
        for (String change : List.of(
                "DROP TABLE IF EXISTS rates", "TRUNCATE TABLE shop.sales", "CREATE OR REPLACE TABLE rates (id INT)")) {
            assertThat(failure(session, change).sqlState()).as(change).isEqualTo("0A000");
        }
        assertThat(failure(session, "CREATE TABLE rates (id INT)").sqlState()).isEqualTo("42P07");
        session.sql("CREATE TABLE IF NOT EXISTS rates (id INT)");
        assertThat(rows(session, "TABLE rates")).containsExactly("[1,1.5]");
    }

    @Test
    void aCachedTableIsQueriedLocallyUntilItIsUncached() {
        session.sql("CACHE TABLE shop.sales");
        try (JobLog log = new JobLog()) {
            assertThat(session.catalog().isCached("spark_catalog.shop.SALES")).isTrue();
            assertThat(rows(session, "SELECT sum(sales.id) FROM shop.sales")).containsExactly("[3]");
            assertThat(log.jobs()).isEmpty();
            session.sql("REFRESH TABLE shop.sales");
            assertThat(rows(session, "SELECT sum(id) FROM shop.sales")).containsExactly("[3]");
            assertThat(log.jobs()).isNotEmpty();
        }
        session.sql("UNCACHE TABLE shop.sales");
        assertThat(explain(session, "TABLE shop.sales")).contains("Runs on Spark", "shop.sales");
        session.table("rates").cache();
        assertThat(explain(session, "SELECT id FROM rates")).contains("Runs locally");
    }

    @Test
    void restrictedFileAccessClosesTheCatalog() {
        DataFrame earlier = session.table("rates");
        session.sql("CACHE TABLE shop.firsts");
        session.sql("SET file_access = none");
        assertThat(failure(earlier::count).sqlState()).isEqualTo("42501");
        assertThat(failure(session, "DESCRIBE shop.sales").sqlState()).isEqualTo("42501");
        assertThat(failure(session, "TABLE shop.firsts").sqlState()).isEqualTo("42501");
        assertThat(rows(session, "SHOW TABLES")).isEmpty();
    }
}
