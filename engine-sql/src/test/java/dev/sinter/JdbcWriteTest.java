package dev.sinter;

import static dev.sinter.Failures.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcWriteTest {
    @TempDir
    Path folder;

    private final Session session =
            Session.builder().config("time_zone", "UTC").config("threads", 2).build();

    @AfterEach
    void close() {
        session.close();
    }

    private String url(String database) {
        String server = System.getenv("SINTER_" + database.toUpperCase(Locale.ROOT) + "_URL");
        Assumptions.assumeTrue(server != null || database.matches("sqlite|duckdb"), "Needs a server");
        return server != null ? server : "jdbc:" + database + ":" + folder.resolve("test.db");
    }

    private List<Row> read(String url, String table) {
        DataFrame rows = session.read().jdbc(url, table, new Properties());
        return rows.orderBy(rows.columns()[0]).collectAsList();
    }

    private static void run(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgres", "mariadb"})
    void valuesAndNamesComeBack(String database) {
        session.conf().set("time_zone", "Asia/Tokyo");
        DataFrame one = session.sql("""
                SELECT 1Y AS k, true AS `select`, 'it''s é' AS `a"b``; DROP`, X'00FF' b, 1.5D d, 12.34 n, DATE '1500-03-05' day,
                    TIMESTAMP '2024-03-01 09:00:00.123456' t, TIMESTAMP_NTZ '2024-03-10 02:30:00' w""");
        DataFrame rows = one.unionByName(session.sql("SELECT 2Y AS k"), true);
        rows.write().mode("overwrite").jdbc(url(database), "written_values", new Properties());
        assertThat(read(url(database), "written_values"))
                .isEqualTo(rows.orderBy("k").collectAsList());
        assertThat(session.read()
                        .jdbc(url(database), "written_values", new Properties())
                        .columns())
                .isEqualTo(rows.columns());
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "postgres"})
    void arraysComeBack(String database) {
        DataFrame rows = session.sql(
                "SELECT 1 k, array(1, NULL) i, array('a,\"') s, array(1.5D) d, array(1.25) n, array(DATE '2020-01-02') t");
        rows.write().mode("overwrite").jdbc(url(database), "written_arrays", new Properties());
        assertThat(read(url(database), "written_arrays")).isEqualTo(rows.collectAsList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgres", "mariadb"})
    void eachModeTakesEffectWhollyOrNotAtAll(String database) throws SQLException {
        String url = url(database);
        Properties none = new Properties();
        run(url, "DROP TABLE IF EXISTS written");
        DataFrame faulty = session.range(5000).selectExpr("10 div (id - 4000) AS id");
        fails("22012", "", () -> faulty.write().jdbc(url, "written", none));
        session.range(2)
                .write()
                .format("jdbc")
                .option("url", url)
                .option("dbtable", "written")
                .save();
        fails("42P07", "written", () -> session.range(1).write().jdbc(url, "written", none));
        faulty.write().mode("ignore").jdbc(url, "written", none);
        session.range(2, 5)
                .toDF("ID")
                .write()
                .mode("append")
                .option("batchsize", 2)
                .jdbc(url, "written", none);
        fails(
                "42703",
                "`other`",
                () -> faulty.toDF("other").write().mode("append").jdbc(url, "written", none));
        fails("22012", "", () -> faulty.write().mode("append").jdbc(url, "written", none));
        fails("22012", "", () -> faulty.write().mode("overwrite").jdbc(url, "written", none));
        fails(
                "22012",
                "",
                () -> faulty.write().mode("overwrite").option("truncate", true).jdbc(url, "written", none));
        fails(
                "0A000",
                "map<int,int>",
                () -> session.sql("SELECT map(1, 2) m")
                        .write()
                        .mode("overwrite")
                        .jdbc(url, "written", none));
        assertThat(read(url, "written")).hasToString("[[0], [1], [2], [3], [4]]");
        assertThat(session.read()
                        .jdbc(url, "written", new String[] {"id < 1", "id > 3"}, none)
                        .count())
                .isEqualTo(2);
        session.sql("SELECT 'x' s")
                .write()
                .mode("overwrite")
                .option("createTableColumnTypes", "s VARCHAR(3)")
                .jdbc(url, "written", none);
        assertThat(read(url, "written")).hasToString("[[x]]");
    }

    @Test
    void aTableOfFilesInSinterIsWrittenWithoutATransaction(@TempDir Path files) {
        try (Session other = Session.create()) {
            other.sql("CREATE TABLE t USING parquet LOCATION ? AS SELECT 7L AS id", files.toString());
            session.range(3).write().mode("append").jdbc(other.dataSource(), "t");
            DataFrame failing = session.range(5000).selectExpr("1 / (id - 4000) AS x");
            fails("22012", "", () -> failing.write().mode("overwrite").jdbc(other.dataSource(), "t"));
            assertThat(other.table("t").count()).isEqualTo(4);
        }
    }

    @Test
    void anotherSinterKeepsItsRowsUntilTheNewOnesAreThere() {
        try (Session other = Session.create()) {
            session.range(3).write().jdbc(other.dataSource(), "t");
            fails(
                    "22012",
                    "",
                    () -> session.range(5000)
                            .selectExpr("1 / (id - 4000) AS x")
                            .write()
                            .mode("overwrite")
                            .jdbc(other.dataSource(), "t"));
            assertThat(other.table("t").count()).isEqualTo(3);
            session.range(7).write().mode("overwrite").jdbc(other.dataSource(), "default.t");
            assertThat(other.table("t").count()).isEqualTo(7);
            assertThat(other.sql("SHOW TABLES").count()).isEqualTo(1);
        }
    }

    @Test
    void errorsHoldNoSecretAndATimeoutStopsTheWrite() {
        assertThatThrownBy(() -> session.range(1).write().jdbc("jdbc:none:db?password=hunter2", "t", new Properties()))
                .hasMessageStartingWith("Cannot write to JDBC")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        session.conf().set("query_timeout", "200ms");
        fails("57014", "", () -> session.range(Long.MAX_VALUE).write().jdbc(url("sqlite"), "t", new Properties()));
    }
}
