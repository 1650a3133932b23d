package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.ArrayType;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts that describe tables, and definitions as Java, JDBC and other sessions meet them. */
class TableDefinitionsTest {
    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private List<String> rows(String sql) {
        return session.sql(sql).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .filter(row -> !row.startsWith("Created Time"))
                .toList();
    }

    private String sqlPath(Path path) {
        return path.toString().replace('\\', '/');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE t (a INT NOT NULL DEFAULT 1 + 1 COMMENT 'it\\'s ${', `b ``c` CHAR(2), `select` INTERVAL DAY)",
                "TABLE t (a ARRAY<STRUCT<x: STRING COMMENT 'x'>>, m MAP<STRING, STRUCT<`y z`: INT COMMENT 'y\\n'>>)",
                "TABLE t (p INT, a INT) USING csv OPTIONS (sep '\\t') PARTITIONED BY (p) LOCATION '@/a b%20'",
                "TABLE t (p INT, ts TIMESTAMP) USING iceberg PARTITIONED BY (p, days(ts), truncate(4, p))",
                "TABLE t (a INT, b INT) USING delta CLUSTER BY (b, a) COMMENT 'c' TBLPROPERTIES (k = 'v', K = 1)",
                "TABLE t (a INT PRIMARY KEY, b INT, CONSTRAINT `c d` CHECK (b > 0) NOT ENFORCED, FOREIGN KEY (b) REFERENCES u)",
                "TABLE t (a INT, b INT) CLUSTERED BY (a) SORTED BY (b) INTO 3 BUCKETS SKEWED BY (a) ON (1) STORED AS ORC",
                "EXTERNAL TABLE t (a INT) PARTITIONED BY (p STRING COMMENT 'p') ROW FORMAT DELIMITED"
                        + " FIELDS TERMINATED BY '\\001' ESCAPED BY '\\\\' LOCATION '@'",
                "VIEW t (a COMMENT 'first', `b c`) COMMENT 'v' TBLPROPERTIES (k = 'v') AS SELECT 1, 'x' -- the end"
            })
    void showCreateTableMakesTheSameTableAgain(String definition) {
        session.sql("CREATE " + definition.replace("@", sqlPath(folder)));
        List<String> described = rows("DESCRIBE EXTENDED t");
        String text = session.sql("SHOW CREATE TABLE t").first().getString(0);
        session.sql(definition.startsWith("VIEW") ? "DROP VIEW t" : "DROP TABLE t");
        session.sql(text);
        assertThat(rows("DESCRIBE EXTENDED t")).isEqualTo(described);
        assertThat(session.sql("SHOW CREATE TABLE t").first().getString(0)).isEqualTo(text);
    }

    @Test
    void inputFilesFollowDroppedAndMovedPartitions() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("other")).resolve("moved.csv"), "3\n");
        session.sql("CREATE TABLE t (a INT, p INT) USING csv PARTITIONED BY (p) LOCATION '" + sqlPath(folder) + "/t'");
        session.sql("INSERT INTO t VALUES (1, 1)");
        session.sql("ALTER TABLE t DROP PARTITION (p = 1)");
        session.sql("ALTER TABLE t ADD PARTITION (p = 3) LOCATION '" + sqlPath(folder) + "/other'");
        assertThat(session.table("t").inputFiles()).singleElement().asString().endsWith("moved.csv");
    }

    @Test
    void aTableIsDescribedUnderSparksLabels() {
        session.sql("""
                CREATE TABLE t (p INT COMMENT 'part', a STRING DEFAULT 'x') USING json OPTIONS (password 'x')
                PARTITIONED BY (p) CLUSTERED BY (a) INTO 2 BUCKETS COMMENT 'note' TBLPROPERTIES (k = 'v')""");
        assertThat(String.join("\n", rows("DESCRIBE FORMATTED t"))).isEqualTo("""
                a|string|null
                p|int|part
                # Partition Information||
                # col_name|data_type|comment
                p|int|part
                ||
                # Detailed Table Information||
                Catalog|spark_catalog|
                Database|default|
                Table|t|
                Last Access|UNKNOWN|
                Created By|Sinter|
                Type|MANAGED|
                Provider|json|
                Num Buckets|2|
                Bucket Columns|[`a`]|
                Sort Columns|[]|
                Comment|note|
                Table Properties|[k=v]|
                Storage Properties|[password=*********(redacted)]|
                Partition Provider|Catalog|
                ||
                # Column Default Values||
                a|string|'x'""");
        assertThat(session.sql("SHOW CREATE TABLE t").first().getString(0)).isEqualTo("""
                CREATE TABLE spark_catalog.default.t (
                  a STRING COLLATE UTF8_BINARY DEFAULT 'x',
                  p INT COMMENT 'part')
                USING json
                OPTIONS (
                  'password' = '*********(redacted)')
                PARTITIONED BY (p)
                CLUSTERED BY (a)
                INTO 2 BUCKETS
                COMMENT 'note'
                TBLPROPERTIES (
                  'k' = 'v')
                """);
    }

    @Test
    void showTableExtendedListsASchemaEvenWithABrokenView() {
        session.sql("CREATE SCHEMA s");
        session.sql("CREATE TABLE s.t (a INT) USING delta");
        session.sql("CREATE TABLE gone (b DATE)");
        session.sql("CREATE VIEW s.v AS SELECT * FROM gone");
        session.sql("DROP TABLE gone");
        DataFrame listed = session.sql("SHOW TABLE EXTENDED IN s LIKE '*'");
        assertThat(listed.columns()).containsExactly("namespace", "tableName", "isTemporary", "information");
        List<Row> rows = listed.collectAsList();
        assertThat(rows).hasSize(2);
        assertThat(rows.get(0).getString(3))
                .contains("Database: s\n", "Provider: delta\n")
                .endsWith("Schema: root\n |-- a: integer (nullable = true)\n\n");
        assertThat(rows.get(1).getString(3)).contains("Type: VIEW\n", "View Text: SELECT * FROM gone\n");
    }

    @Test
    void commentsGoBetweenSqlAndJava() {
        String ddl = "a INT COMMENT 'it\\'s',b ARRAY<STRUCT<x: INT COMMENT 'inner'>>";
        StructType columns = StructType.fromDDL(ddl);
        assertThat(columns.toDDL()).isEqualTo(ddl);
        session.catalog().createTable("t", "parquet", columns.add("c", "int", true, "third"), Map.of());
        session.sql("ALTER TABLE t RENAME COLUMN b.element.x TO y");
        StructType read =
                session.table("t").selectExpr("a AS z", "b", "c", "c + 1").schema();
        assertThat(read.fields())
                .extracting(field -> field.getComment().orElse("none"))
                .containsExactly("it's", "none", "third", "none");
        StructType element = (StructType) ((ArrayType) read.apply("b").dataType()).element();
        assertThat(element.apply("y").getComment()).contains("inner");
    }

    @Test
    void preparedInsertsTakeTheDefaultsOfTheMoment() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (a INT, b INT DEFAULT 1)");
            try (PreparedStatement batch = connection.prepareStatement("INSERT INTO t (a) VALUES (?)");
                    PreparedStatement keyword = connection.prepareStatement("INSERT INTO t VALUES (?, DEFAULT)")) {
                batch.setInt(1, 0);
                batch.addBatch();
                batch.addBatch();
                batch.executeBatch();
                statement.execute("ALTER TABLE t ALTER b SET DEFAULT 10");
                batch.executeUpdate();
                assertThat(keyword.getParameterMetaData().getParameterTypeName(1))
                        .isEqualTo("int");
                keyword.setInt(1, 0);
                keyword.executeUpdate();
            }
            try (ResultSet sum = statement.executeQuery("SELECT sum(b) FROM t")) {
                assertThat(sum.next()).isTrue();
                assertThat(sum.getLong(1)).isEqualTo(22);
            }
            connection.setReadOnly(true);
            assertThat(statement.execute("SHOW CREATE TABLE t")).isTrue();
            for (String change : List.of(
                    "ALTER TABLE t ADD COLUMN c INT",
                    "COMMENT ON TABLE t IS 'x'",
                    "REPLACE TABLE t (a INT)",
                    "MSCK REPAIR TABLE t",
                    "LOAD DATA INPATH 'x' INTO TABLE t")) {
                assertThatThrownBy(() -> statement.execute(change))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("25006"));
            }
        }
    }

    @Test
    void noInsertIsLostWhileColumnsChange() {
        session.sql("CREATE TABLE t (id INT)");
        try (Session other = session.newSession()) {
            CompletableFuture<Void> inserts = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 100; i++) {
                    other.sql("INSERT INTO t (id) VALUES (" + i + ")");
                }
            });
            for (int i = 0; i < 20; i++) {
                session.sql("ALTER TABLE t ADD COLUMN c" + i + " INT DEFAULT " + i);
            }
            inserts.join();
        }
        assertThat(rows("SELECT count(DISTINCT id), sum(c19) FROM t")).containsExactly("100|1900");
    }

    @Test
    void savingATableKeepsCommentsAndAppendsFieldsByName() {
        StructType columns = StructType.fromDDL("s STRUCT<x: INT, y: INT> COMMENT 'point'");
        session.createDataFrame(List.<Row>of(), columns).write().saveAsTable("t");
        session.sql("SELECT named_struct('y', 1, 'x', 2) AS s")
                .write()
                .mode("append")
                .saveAsTable("t");
        assertThat(rows("SELECT s.x, s.y FROM t")).containsExactly("2|1");
        assertThat(rows("DESCRIBE t")).containsExactly("s|struct<x:int,y:int>|point");
    }

    @Test
    void workersShareALargeFileOfHivesText() throws IOException {
        StringBuilder text = new StringBuilder("-1,header\r\n");
        String filler = "," + "x".repeat(97) + "\r\n";
        for (int i = 0; i < 130_000; i++) {
            text.append(i).append(filler);
        }
        Files.writeString(folder.resolve("000000_0"), text);
        session.sql("CREATE TABLE t (n INT, s STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '"
                + sqlPath(folder) + "' TBLPROPERTIES (skip.header.line.count = 1)");
        assertThat(rows("SELECT count(*), count(DISTINCT n), min(n), min(length(s)), max(length(s)) FROM t"))
                .containsExactly("130000|130000|0|97|97");
    }

    @Test
    void locationsObeyFileAccess() throws IOException {
        Path allowed = Files.createDirectory(folder.resolve("allowed"));
        Path secret = Files.createDirectory(folder.resolve("secret"));
        Files.writeString(secret.resolve("a.csv"), "1\n");
        try (Session limited =
                Session.builder().config("file_access", allowed.toString()).build()) {
            limited.sql("CREATE TABLE files (a INT) PARTITIONED BY (p INT) STORED AS TEXTFILE LOCATION '"
                    + sqlPath(allowed) + "'");
            limited.sql("CREATE TABLE memory (a INT) PARTITIONED BY (p INT) STORED AS TEXTFILE");
            for (String statement : List.of(
                    "ALTER TABLE files SET LOCATION '@'",
                    "ALTER TABLE memory SET LOCATION '@'",
                    "ALTER TABLE files ADD PARTITION (p = 1) LOCATION '@'",
                    "ALTER TABLE files ADD PARTITION (p = 1) LOCATION '../secret'",
                    "ALTER TABLE memory ADD PARTITION (p = 1) LOCATION '@'",
                    "LOAD DATA INPATH '@' INTO TABLE memory PARTITION (p = 1)")) {
                assertThatThrownBy(() -> limited.sql(statement.replace("@", sqlPath(secret))))
                        .as(statement)
                        .isInstanceOfSatisfying(
                                SinterException.class,
                                e -> assertThat(e.sqlState()).isEqualTo("42501"));
            }
        }
    }
}
