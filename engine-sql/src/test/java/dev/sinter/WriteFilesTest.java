package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteFilesTest {
    private final Session session = Session.builder()
            .config("threads", "3")
            .config("time_zone", "Europe/Berlin")
            .build();

    @TempDir
    Path root;

    private Path out;

    @BeforeEach
    void choosePath() {
        out = root.resolve("out");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private DataFrame sql(String text) {
        return session.sql(text.replace("$", root.toString()));
    }

    private static List<String> rows(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).toList();
    }

    private static List<String> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    private static void assertFails(String state, String reason, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state))
                .hasMessageContaining(reason);
    }

    @Test
    void asksWhetherPartFilesOfTextHaveAHeader() {
        sql("VALUES ('a', 'b'), ('c', 'd')").write().csv(out);
        assertThatThrownBy(() -> sql("FROM '$/out'")).hasMessageContaining("`header`");
        assertThat(rows(sql("FROM '$/out' WITH (header = false)"))).containsExactly("[a,b]", "[c,d]");
    }

    private DataFrame read(String format) {
        return session.read().format(format).schema("id BIGINT").load(out);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void followsTheSaveModes(String format) throws IOException {
        sql("SELECT * FROM range(2)").write().format(format).save(out);
        DataFrame more = sql("SELECT 7L AS id");
        assertFails("42K04", "already exists", () -> more.write().format(format).save(out));
        more.write().mode(SaveMode.Ignore).format(format).save(out);
        more.write().mode(SaveMode.Append).format(format).save(out);
        assertThat(rows(read(format))).containsExactly("[0]", "[1]", "[7]");
        read(format)
                .selectExpr("id + 1 AS id")
                .write()
                .mode("overwrite")
                .format(format)
                .save(out);
        assertThat(rows(read(format))).containsExactly("[1]", "[2]", "[8]");
        DataFrame failing = sql("SELECT 10 DIV (id - 5000) AS id FROM range(9000)");
        assertFails(
                "22012",
                "",
                () -> failing.coalesce(1)
                        .write()
                        .mode("overwrite")
                        .format(format)
                        .save(out));
        assertThat(rows(read(format))).containsExactly("[1]", "[2]", "[8]");
        assertThat(files(root)).hasSize(2).contains("out/_SUCCESS");
    }

    @Test
    void replacesOnlyItsOwnOutput() throws IOException {
        DataFrame one = sql("SELECT 1L AS id, 2 AS p");
        one.write().partitionBy("p").csv(out);
        assertFails(
                "42K04",
                "not json output",
                () -> one.write()
                        .mode("overwrite")
                        .option("partitionOverwriteMode", "dynamic")
                        .partitionBy("p")
                        .json(out));
        assertFails(
                "42K04",
                "not a json file",
                () -> one.write().mode("append").partitionBy("p").json(out));
        assertFails(
                "42K04", "partitioned by p", () -> one.write().mode("append").csv(out));
        for (String name : List.of("p=2/mine.csv", "part-1.csv", ".gitignore", "_notes")) {
            Files.writeString(out.resolve(name), "1");
            assertFails("42K04", name, () -> one.write().mode("overwrite").csv(out));
            Files.delete(out.resolve(name));
        }
        Files.createSymbolicLink(out.resolve("p=3"), Files.createDirectory(root.resolve("other")));
        assertFails("42K04", "p=3", () -> one.write().mode("overwrite").csv(out));
        assertFails("42616", "heder", () -> one.write().option("heder", true).csv(root.resolve("new")));
        assertFails("0A000", "bucketBy", () -> one.write().bucketBy(2, "id").parquet("unused"));
    }

    @Test
    void escapesPartitionValues() throws IOException {
        DataFrame odd =
                sql("SELECT 1L AS id, explode(array('../../x', 'a=b%41', ' Zoë ', '007', 'a\\nb', '..', NULL)) AS p");
        odd.write().partitionBy("p").json(out);
        assertThat(files(root)).hasSize(8).allMatch(name -> name.startsWith("out/"));
        assertThat(rows(session.read().json(out))).containsExactlyInAnyOrderElementsOf(rows(odd));
        for (String value : List.of("''", "'__HIVE_DEFAULT_PARTITION__'", "repeat('x', 300)")) {
            DataFrame bad = sql("SELECT 1 AS id, " + value + " AS p");
            assertFails(
                    "22023",
                    "`p`",
                    () -> bad.write().mode("overwrite").partitionBy("p").json(out));
        }
    }

    @Test
    void overwritesPartitionsDynamically() throws IOException {
        sql("SELECT id, lpad(id, 2, '0') AS p FROM range(3)")
                .write()
                .partitionBy("p")
                .json(out);
        sql("SELECT 8L AS id, 1 AS p")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .partitionBy("p")
                .json(out);
        assertThat(rows(read("json").select("id"))).containsExactlyInAnyOrder("[0]", "[8]", "[2]");
        sql("SET spark.sql.sources.partitionOverwriteMode = dynamic");
        sql("SELECT 9L AS id, 2 AS p")
                .write()
                .mode("overwrite")
                .partitionBy("p")
                .json(out);
        assertThat(rows(read("json").select("id"))).containsExactlyInAnyOrder("[0]", "[8]", "[9]");
        assertThat(files(root)).hasSize(4);
    }

    @Test
    void keepsTheOrderAcrossFiles() throws IOException {
        DataFrame sorted = sql("SELECT * FROM range(600000) ORDER BY id DESC");
        sorted.write()
                .option("maxRecordsPerFile", 70000)
                .option("compression", "gzip")
                .json(out);
        assertThat(files(out)).hasSizeGreaterThan(9);
        long[] next = {600000};
        read("json").toLocalIterator().forEachRemaining(row -> next[0] -= row.getLong(0) == next[0] - 1 ? 1 : 0);
        assertThat(next[0]).isZero();
        sorted.coalesce(1).write().mode("overwrite").json(out);
        assertThat(files(out)).hasSize(2);
        sql("SELECT * FROM range(50000)")
                .repartition(4)
                .write()
                .mode("overwrite")
                .json(out);
        assertThat(files(out)).hasSize(5);
        assertThat(read("json").count()).isEqualTo(50000);
    }

    @Test
    void writesManyPartitionsInLittleMemory() {
        sql("SET memory_limit = 16MB");
        sql("SELECT id, id % 100 AS p FROM range(300000)")
                .write()
                .partitionBy("p")
                .parquet(out);
        assertThat(rows(sql("SELECT count(*), count_if(id % 100 = p), sum(id) FROM parquet.`$/out`")))
                .containsExactly("[300000,300000,44999850000]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s", "s, length(s) AS n", "s, 1 AS n, s AS t"})
    void textSurvivesCsv(String columns) {
        DataFrame texts =
                sql("SELECT explode(array('x', NULL, '', ' a ', ' ', 'q\"\\\\', 'a\\\\b', '#,;', 'l\\r\\nm', 'NULL', NULL)) AS s")
                        .selectExpr(columns.split(", ", -1));
        texts.write().csv(out);
        assertThat(session.read()
                        .schema(texts.schema())
                        .option("nullValue", "\\N")
                        .csv(out)
                        .collectAsList())
                .isEqualTo(texts.collectAsList());
        texts.createTempView("texts");
        sql("COPY texts TO '$/texts.csv'");
        assertThat(sql("SELECT * FROM '$/texts.csv'").collectAsList()).isEqualTo(texts.collectAsList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"'a'", "NULL::int", "INTERVAL 1 DAY"})
    void refusesRowsOfNullsThatWouldBeLost(String first) {
        String copy = "COPY (VALUES (" + first + ", 'b'), (NULL, NULL) AS t(x, y)) TO '$/a.csv'";
        assertFails("22004", "`nullValue`", () -> sql(copy));
        assertThat(root.resolve("a.csv")).doesNotExist();
        sql(copy + " (nullValue 'NULL')");
        assertThat(rows(sql("FROM '$/a.csv' WITH (nullValue = 'NULL')")))
                .hasSize(2)
                .endsWith("[null,null]");
        sql(copy + " (OVERWRITE, nullValue '')");
        assertThat(rows(sql("FROM csv.`$/a.csv`"))).hasSize(3).endsWith("[null,null]");
    }

    @Test
    void marksRowsOfNullsInAColumnThatShowsItsType() {
        sql("COPY (VALUES (NULL::int, NULL, NULL), (NULL, 'a', 1) AS t(x, y, z)) TO '$/a.csv'");
        assertThat(rows(sql("FROM '$/a.csv'"))).containsExactly("[null,null,null]", "[null,a,1]");
    }

    @Test
    void aPartThatStartsWithNullHasNoHeader() {
        DataFrame parts = sql("VALUES (1, 'b'), (NULL, 'd'), (3, 'e')");
        parts.write().option("maxRecordsPerFile", 1).csv(out);
        assertThat(rows(sql("FROM '$/out'"))).isEqualTo(rows(parts));
    }

    @Test
    void intervalsSurviveCsv() {
        DataFrame spans = sql("SELECT INTERVAL '-1-2' YEAR TO MONTH AS m, INTERVAL '3 04:05:06.7' DAY TO SECOND AS d");
        spans.write().csv(out);
        assertThat(rows(session.read().schema(spans.schema()).csv(out))).isEqualTo(rows(spans));
    }

    @Test
    void cachesFollowWritesToTheirFiles() {
        sql("CREATE TABLE t USING parquet LOCATION '$/out' AS SELECT 1L AS id");
        sql("CACHE TABLE t");
        sql("CACHE TABLE total AS SELECT sum(id) FROM t");
        DataFrame glob = session.read().parquet(root + "/o*/*.parquet").cache();
        assertThat(rows(glob)).containsExactly("[1]");
        sql("INSERT INTO t SELECT id + 1 FROM t");
        sql("INSERT OVERWRITE t SELECT id * 10 FROM t");
        assertThat(rows(sql("TABLE t"))).containsExactlyInAnyOrder("[10]", "[20]");
        assertThat(rows(glob)).containsExactlyInAnyOrder("[10]", "[20]");
        try (Session other = session.newSession()) {
            other.range(5, 6).write().mode("append").parquet(out);
        }
        assertThat(rows(sql("TABLE total"))).containsExactly("[35]");
        sql("COPY t TO '$/a.csv'");
        sql("CACHE TABLE copied AS FROM '$/a.csv'");
        sql("COPY (SELECT 7 AS id) TO '$/a.csv' (OVERWRITE)");
        assertThat(rows(sql("TABLE copied"))).containsExactly("[7]");
    }

    @Test
    void copiesToOneFile() {
        sql("COPY (SELECT 'a\"b' AS `x,y`, '' AS e, NULL AS n, 1.50 AS d, TIMESTAMP'2024-01-02 03:04:05.00001' AS t,"
                + " TIMESTAMP_NTZ'2024-01-02' AS z) TO '$/a.csv'");
        assertThat(root.resolve("a.csv"))
                .hasContent(
                        "\"x,y\",e,n,d,t,z\n\"a\"\"b\",\"\",,1.50,2024-01-02T03:04:05.000010+01:00,2024-01-02T00:00:00.000");
        assertFails("42K04", "OVERWRITE", () -> sql("COPY (SELECT 1) TO '$/a.csv'"));
        sql("COPY (SELECT 1, 2) TO '$/a.csv' (OVERWRITE, HEADER false, DELIMITER ';')");
        assertThat(root.resolve("a.csv")).hasContent("1;2");
        for (String name : List.of("b.tsv", "b.csv.gz", "b.json", "b.jsonl.gz", "b.parquet")) {
            sql("COPY (SELECT id, 'x' AS s FROM range(3) ORDER BY id DESC) TO '$/" + name + "'");
            assertThat(rows(sql("SELECT * FROM '$/" + name + "'"))).containsExactly("[2,x]", "[1,x]", "[0,x]");
        }
        assertFails("42616", "format", () -> sql("COPY (SELECT 1) TO '$/a.xyz'"));
        assertFails("22021", "lacks", () -> sql("COPY (SELECT '€') TO '$/c.csv' (encoding 'ISO-8859-1')"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "OPTIONS (compression 'gzip') LOCATION '$/out'"})
    void insertsIntoPartitions(String place) {
        sql("CREATE TABLE t (p INT, v STRING NOT NULL) USING json PARTITIONED BY (p) " + place);
        sql("INSERT INTO t VALUES ('a', 1), ('b', 2), ('n', NULL)");
        sql("INSERT INTO t PARTITION (p = '3') VALUES ('c')");
        sql("INSERT OVERWRITE t PARTITION (p = 1) SELECT upper(v) FROM t WHERE p = 1");
        assertThat(rows(sql("TABLE t"))).containsExactlyInAnyOrder("[A,1]", "[b,2]", "[c,3]", "[n,null]");
        sql("SELECT 'N', NULL")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .insertInto("t");
        assertThat(rows(sql("TABLE t"))).containsExactlyInAnyOrder("[A,1]", "[b,2]", "[c,3]", "[N,null]");
        assertFails("23502", "`v`", () -> sql("INSERT OVERWRITE t VALUES (NULL, 1)"));
        sql("INSERT OVERWRITE TABLE t PARTITION (p) VALUES ('z', 9)");
        sql("SELECT 8 AS p, 'y' AS v").write().mode("append").saveAsTable("t");
        sql("FROM range(1) INSERT INTO t PARTITION (p = 6) SELECT 'w' INSERT INTO t SELECT 'x', 7");
        assertThat(rows(sql("TABLE t ORDER BY p"))).containsExactly("[w,6]", "[x,7]", "[y,8]", "[z,9]");
    }

    @Test
    void tablesLeaveTheirFiles() {
        sql("CREATE TABLE t USING parquet PARTITIONED BY (p) LOCATION '$/out' AS SELECT 1 AS p, 'a' AS v");
        sql("DROP TABLE t");
        assertFails("42K04", "exists", () -> sql("CREATE TABLE t USING parquet LOCATION '$/out' AS SELECT 1 AS a"));
        sql("SELECT 2 AS p, 'b' AS v")
                .write()
                .mode("append")
                .option("path", out.toString())
                .partitionBy("p")
                .saveAsTable("u");
        assertThat(rows(session.table("u"))).containsExactly("[a,1]", "[b,2]");
        assertFails("42P07", "exists", () -> sql("SELECT 1").write().saveAsTable("u"));
        sql("INSERT OVERWRITE DIRECTORY '$/copy' USING json SELECT * FROM u");
        assertThat(session.read().json(root.resolve("copy")).count()).isEqualTo(2);
        sql("SELECT id FROM range(0)").write().mode("overwrite").parquet(out);
        assertThat(session.read().parquet(out).columns()).containsExactly("id");
    }

    @Test
    void aCancelledWriteLeavesTheOldData() throws IOException {
        sql("SELECT 1L AS id").write().json(out);
        sql("SET query_timeout = 50ms");
        DataFrame endless = sql("SELECT * FROM range(100000000000)").coalesce(1);
        assertFails("57014", "timeout", () -> endless.write().mode("overwrite").json(out));
        sql("RESET query_timeout");
        assertThat(rows(read("json"))).containsExactly("[1]");
        assertThat(files(root)).hasSize(2);
    }

    @Test
    void writesToAnyFileSystem() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("data.zip"), Map.of("create", "true"))) {
            Path folder = zip.getPath("/data");
            sql("SELECT 1 AS id, 1 AS p").write().partitionBy("p").parquet(folder);
            sql("SELECT 2 AS id, 2 AS p")
                    .write()
                    .mode("overwrite")
                    .partitionBy("p")
                    .parquet(folder);
            assertThat(rows(session.read().parquet(folder))).containsExactly("[2,2]");
        }
    }
}
