package dev.sinter.spark.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkWritesTest {
    private final Session session = LocalSpark.session();

    /** The default file system under a scheme that only Spark knows. */
    public static final class OwnFileSystem extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("own:///");
        }

        @Override
        public String getScheme() {
            return "own";
        }
    }

    @BeforeAll
    static void createSchema() {
        LocalSpark.spark().sql("CREATE DATABASE written");
        LocalSpark.spark().conf().set("fs.own.impl", OwnFileSystem.class.getName());
    }

    @AfterAll
    static void dropSchema() {
        LocalSpark.spark().sql("DROP DATABASE written CASCADE");
        LocalSpark.spark().conf().unset("fs.own.impl");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private static String rows(String table) {
        return LocalSpark.spark().table(table).orderBy("id").collectAsList().toString();
    }

    private int update(String sql) throws java.sql.SQLException {
        try (var connection = session.dataSource().getConnection();
                var statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    @Test
    void insertWritesToAHiveTable() throws java.sql.SQLException {
        LocalSpark.spark().sql("CREATE TABLE written.hive (id INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE");
        assertThat(update("INSERT INTO written.hive VALUES (1, 'a'), (2, 'it''s')"))
                .isEqualTo(2);
        assertThat(update("INSERT OVERWRITE written.hive PARTITION (p = 'it''s') SELECT id + 5 FROM written.hive"))
                .isEqualTo(2);
        assertThat(rows("written.hive")).isEqualTo("[[1,a], [6,it's], [7,it's]]");
    }

    @Test
    void createTableAsMakesATableInADatabaseOfSparks() throws java.sql.SQLException {
        String query = " written.made PARTITIONED BY (p) AS SELECT id % 2 AS p, id FROM range(2)";
        assertThat(update("CREATE TABLE" + query)).isEqualTo(2);
        assertThat(update("CREATE TABLE IF NOT EXISTS" + query)).isZero();
        assertThat(rows("written.made")).isEqualTo("[[0,0], [1,1]]");
        assertThat(BothEngines.failure(session, "CREATE TABLE" + query).sqlState())
                .isEqualTo("42P07");
        assertThat(BothEngines.failure(session, "CREATE TABLE written.empty (id INT)")
                        .sqlState())
                .isEqualTo("0A000");
    }

    @Test
    void insertedTextMustFitItsColumn() {
        LocalSpark.spark().sql("CREATE TABLE written.codes (id CHAR(2), v VARCHAR(2)) USING parquet");
        session.sql("CREATE TABLE codes (id CHAR(2), v VARCHAR(2))");
        for (String table : List.of("codes", "written.codes")) {
            session.sql("INSERT INTO " + table + " SELECT string(id), if(id = 0, 'ab  ', NULL) FROM range(2)");
            String tooLong = "INSERT INTO " + table + " SELECT 'a', 'ab' || id FROM range(2)";
            assertThat(BothEngines.failure(session, tooLong).sqlState()).isEqualTo("54006");
            assertThat(BothEngines.rows(session, "SELECT * FROM " + table + " ORDER BY id"))
                    .containsExactly("[0 ,ab]", "[1 ,null]");
        }
    }

    @Test
    void theWriterMakesAddsToAndReplacesTables() throws java.sql.SQLException {
        DataFrame rows = session.range(2).selectExpr("id", "id AS p");
        rows.write().partitionBy("p").saveAsTable("written.t");
        DataFrame cached = session.table("written.t").cache();
        assertThat(cached.count()).isEqualTo(2);
        assertThat(BothEngines.failure(() -> rows.write().saveAsTable("written.t"))
                        .sqlState())
                .isEqualTo("42P07");
        rows.write().mode("ignore").saveAsTable("written.t");
        session.sql("SELECT 1 AS p, 5 AS id").write().mode("append").saveAsTable("written.t");
        assertThat(cached.count()).isEqualTo(3);
        assertThat(update("INSERT INTO written.t SELECT id, id FROM range(5) WHERE false"))
                .isZero();
        session.sql("SELECT 8, 0")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .insertInto("written.t");
        assertThat(rows("written.t")).isEqualTo("[[1,1], [5,1], [8,0]]");

        assertThat(BothEngines.failure(
                                () -> session.sql("INSERT OVERWRITE written.t SELECT 1 div id, id FROM range(2)"))
                        .sqlState())
                .isEqualTo("22012");
        session.table("written.t").select("id").write().mode("overwrite").saveAsTable("written.t");
        assertThat(rows("written.t")).isEqualTo("[[1], [5], [8]]");
    }

    @Test
    void sparkResolvesTheFileSystemsThatOnlyItKnows(@TempDir Path folder) throws IOException {
        String uri = "own://" + folder;
        DataFrame rows = session.sql("SELECT ' a ' AS text, TIMESTAMP '2024-01-01 00:00:00.000001' AS at, 1 AS p");
        rows.write().partitionBy("p").parquet(uri + "/t.parquet");
        rows.write().mode("ignore").parquet(uri + "/t.parquet");
        rows.write().csv(uri + "/text");
        assertThat(session.sql("SELECT * FROM '" + uri + "/t.parquet'").collectAsList())
                .isEqualTo(rows.collectAsList());
        assertThat(session.read().schema(rows.schema()).csv(uri + "/text").collectAsList())
                .isEqualTo(rows.collectAsList());

        Files.writeString(folder.resolve("bad.csv"), "x\n");
        assertThat(BothEngines.failure(() -> session.read()
                                .schema("a INT")
                                .csv(uri + "/bad.csv")
                                .collectAsList())
                        .sqlState())
                .startsWith("22");
        assertThat(BothEngines.failure(() -> session.read().file(uri + "/bad.csv"))
                        .sqlState())
                .isEqualTo("0A000");
        assertThat(BothEngines.failure(() -> rows.write().mode("overwrite").csv(uri + "/text"))
                        .sqlState())
                .isEqualTo("0A000");

        for (String mark : List.of("_delta_log/0.json", ".hoodie/hoodie.properties", "metadata/v1.metadata.json")) {
            Path table = Files.createTempDirectory(folder, "table");
            Files.createDirectories(table.resolve(mark).getParent());
            Files.createFile(table.resolve(mark));
            assertThat(BothEngines.failure(() -> session.read().parquet("own://" + table)))
                    .hasMessageContaining("removed rows");
        }

        session.sql("CREATE TEMPORARY VIEW v USING parquet OPTIONS (path '" + uri + "/t.parquet')");
        session.sql("CACHE TABLE v");
        session.sql("SET file_access = none");
        for (Runnable refused : List.<Runnable>of(
                () -> session.table("v").count(),
                () -> session.read().parquet(uri + "/t.parquet"),
                () -> rows.write().json(uri + "/new"),
                () -> rows.write().saveAsTable("written.refused"))) {
            assertThat(BothEngines.failure(refused).sqlState()).isEqualTo("42501");
        }
    }
}
