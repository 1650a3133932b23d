package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What all formats share: paths, partitions, and files that change. In SQL, {@code @} is the test's folder. */
class FileTablesTest {
    private final Session session =
            Session.builder().config("codegen", "strict").build();

    @TempDir
    Path root;

    @AfterEach
    void close() {
        session.close();
    }

    private Path write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text.replace('\'', '"'));
    }

    private void numbered(String... names) throws IOException {
        for (int i = 0; i < names.length; i++) {
            write(names[i], "{'n':" + (i + 1) + "}\n");
        }
    }

    private DataFrame sql(String text) {
        return session.sql(text.replace("@", root.toString()));
    }

    private String rows(String text) {
        return rows(sql(text));
    }

    private static String rows(DataFrame frame) {
        return String.join("", frame.collectAsList().stream().map(Row::toString).toList());
    }

    private void fails(String text, String... parts) {
        assertThatThrownBy(() -> rows(text)).isInstanceOf(SinterException.class).hasMessageContainingAll(parts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*.json|[1][2][3][4]",
                "a?.json|[1][2]",
                "a[2-9].json|[2]",
                "a[^2].json|[1]",
                "{b,sub/c}.json|[3][5]",
                "{a{1,2},a1}.json|[1][2]",
                "**/*.json|[1][2][3][4][5][6]",
                "sub/**|[5][6]",
                "x[1].json|[4]",
                "*/c.json|[5]",
                "*1*.js*n|[1][4]",
                "_hidden.json|[7]",
                "sub|[5][6]"
            })
    void globsChooseFiles(String glob, String expected) throws IOException {
        numbered("a1.json", "a2.json", "b.json", "x[1].json", "sub/c.json", "sub/deep/d.json", "_hidden.json");
        write("sub/_SUCCESS", "x");
        write("sub/.c.json.crc", "x");
        write("sub/_temporary/e.json", "x");
        assertThat(rows("SELECT n FROM '@/" + glob + "' ORDER BY n")).isEqualTo(expected);
    }

    @Test
    void pathsAreTextUrisOrOnAnyFileSystem() throws IOException {
        numbered("a b.json", "c.json");
        Path first = root.resolve("a b.json");
        assertThat(rows(session.read().json(first.toUri().toString(), "file:" + root + "/c.json")))
                .isEqualTo("[1][2]");
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("x.zip"), Map.of("create", "true"))) {
            Files.copy(first, Files.createDirectories(zip.getPath("/t/k=7")).resolve("a.json"));
            assertThat(rows(session.read().json(zip.getPath("t")))).isEqualTo("[1,7]");
            assertThat(rows(session.read().file(zip.getPath("/t/*/*.json")))).isEqualTo("[1,7]");
        }
        fails("FROM '@/none.json'", "none.json", "58030");
        fails("FROM '@/none*'", "no file or folder matches");
        fails("FROM 's3://bucket/x.csv'", "0A000");
        fails("FROM '@/c.json' WITH (colour = 'red')", "`colour` is unknown");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1|2|int|[1][2]",
                "007|12|int|[007][12]",
                "1|3000000000|bigint|[1][3000000000]",
                "1|12345678901234567890|decimal(20,0)|[1][12345678901234567890]",
                "1.5|2|double|[1.5][2.0]",
                "1.1|1.10|double|[1.1][1.10]",
                "0.12345678901234567891|1|double|[0.12345678901234567891][1]",
                "2025-01-02|2025-02-03|date|[2025-01-02][2025-02-03]",
                "2025-02-30|1d|string|[2025-02-30][1d]",
                "a%2Fb%3D|%C3%A9 5%|string|[a/b=][é 5%]",
                "__HIVE_DEFAULT_PARTITION__|4|int|[null][4]"
            })
    void foldersBecomeColumns(String first, String second, String type, String values) throws IOException {
        numbered("k=" + first + "/a.json", "k=" + second + "/a.json");
        assertThat(rows("SELECT DISTINCT typeof(k) FROM json.`@`")).isEqualTo("[" + type + "]");
        assertThat(rows("SELECT k FROM '@' ORDER BY n")).isEqualTo(values);
    }

    @Test
    void prunedFilesAreNotRead() throws IOException {
        numbered("y=1/c=a/f.json", "y=2/c=a/f.json", "y=2/c=b/f.json");
        write("y=3/c=a/f.json", "{'n':");
        assertThat(rows("SELECT sum(n) FROM '@' WHERE y % 2 = 0 AND upper(c) = 'B'"))
                .isEqualTo("[3]");
        assertThat(rows("SELECT n FROM '@' WHERE (y = 1 AND n = 1) OR (y = 2 AND n = 3)"))
                .isEqualTo("[1][3]");
        assertThat(rows("SELECT count(*) FROM '@' WHERE y > 9")).isEqualTo("[0]");
        assertThat(rows("SELECT n FROM '@' WHERE y < 3 AND n > 1 AND 2 / (y - 1) > 0"))
                .isEqualTo("[2][3]");
        fails("SELECT sum(n) FROM '@'", "y=3");
        assertThat(rows("SELECT sum(n) FROM '@' WITH (ignoreCorruptFiles = true)"))
                .isEqualTo("[6]");
        assertThat(rows("EXPLAIN SELECT c FROM '@' WHERE y = 2 AND n > 2"))
                .contains("FileScan json", "Files: 2 of 4", "PartitionFilters: [(y", "GreaterThan(n,2)")
                .contains("ReadSchema: struct<n:bigint>");
    }

    @Test
    void joinsAndSubqueriesFilterPartitions() throws IOException {
        numbered("y=1/c=a/f.json", "y=2/c=a/f.json", "y=70/c=b/f.json", "y=__HIVE_DEFAULT_PARTITION__/c=b/f.json");
        assertThat(rows("SELECT n FROM '@' WHERE y = (SELECT max(y) FROM '@')")).isEqualTo("[3]");
        assertThat(rows("SELECT n FROM '@' WHERE c = (SELECT min(c) FROM '@')")).isEqualTo("[1][2]");
        assertThat(rows("SELECT n FROM '@' JOIN VALUES 1, 70 AS v(y) USING (y) ORDER BY n"))
                .isEqualTo("[1][3]");
        assertThat(rows("SELECT n FROM '@' ORDER BY y LIMIT 2")).isEqualTo("[4][1]");
        assertThat(rows("SELECT n FROM '@' WHERE y = n")).isEqualTo("[1][2]");
    }

    @Test
    void optionsChooseFilesAndColumns() throws IOException {
        numbered("t/k=1/a.json", "t/k=2/b.json", "u/a.json", "u/more/b.json", "v/k=1/a.json", "v/j=1/a.json");
        assertThat(rows("FROM json.`@/t/k=1`")).isEqualTo("[1]");
        assertThat(rows("FROM '@/t/k=1' WITH (basePath = '@/t')")).isEqualTo("[1,1]");
        assertThat(rows("FROM '@/t' WITH (pathGlobFilter = 'b*', recursiveFileLookup = true)"))
                .isEqualTo("[2]");
        Files.setLastModifiedTime(root.resolve("u/a.json"), FileTime.from(Instant.parse("2001-01-01T00:00:00Z")));
        assertThat(rows("FROM '@/u' WITH (modifiedBefore = '2002-01-01T00:00:00')"))
                .isEqualTo("[3]");
        assertThat(rows("FROM '@/u' WITH (modifiedAfter = '2002-01-01T00:00:00')"))
                .isEqualTo("[4]");
        fails("FROM json.`@/u`", "recursiveFileLookup");
        fails("FROM '@/v'", "k=1", "j=1");
        fails("FROM '@/t' WITH (basePath = '@/u')", "basePath");
        write("t/k=1/c.csv", "n\n1\n");
        fails("FROM '@/t'", "a.json", "c.csv", "pathGlobFilter");
    }

    @Test
    void tablesHaveDeclaredPartitions() throws IOException {
        sql("CREATE TABLE t (k STRING, n INT) USING json PARTITIONED BY (k) LOCATION '@/t'");
        assertThat(rows("FROM t")).isEmpty();
        numbered("t/k=01/a.json");
        assertThat(rows("FROM t")).isEqualTo("[1,01]");
        sql("CREATE TABLE u (n INT) USING json PARTITIONED BY (k INT) LOCATION '@/t'");
        assertThat(rows("FROM u")).isEqualTo("[1,1]");
        assertThat(rows("DESCRIBE '@/t'")).isEqualTo("[n,bigint,null][k,string,null]");
    }

    @Test
    void changedFilesAreReadAfreshOrRefused() throws IOException {
        write("a.json", "{'n':1}");
        sql("CREATE TEMPORARY VIEW v USING json OPTIONS (path '@')");
        sql("CREATE VIEW w AS FROM '@'");
        write("b.json", "{'n':22}");
        assertThat(rows("FROM v")).isEqualTo("[1][22]");
        write("b.json", "{'n':2.5}");
        fails("FROM v", "b.json", "REFRESH TABLE");
        fails("FROM w", "51024");
        sql("REFRESH TABLE v");
        assertThat(rows("FROM v")).isEqualTo("[1.0][2.5]");
        Files.delete(root.resolve("b.json"));
        write("a.json", "{'other':1}");
        fails("FROM v", "`n` is gone");
        assertThat(rows("SELECT other FROM '@'")).isEqualTo("[1]");
    }

    @Test
    void aNewPartitionValueKeepsItsZeros() throws IOException {
        numbered("k=1/a.json");
        DataFrame frame = session.read().file(root);
        numbered("k=02/a.json");
        assertThatThrownBy(frame::collectAsList).hasMessageContainingAll("'02'", "51024");
    }

    private void parquet(String name, String columns) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (SELECT " + columns + ") TO '" + root.resolve(name) + "'");
        }
    }

    @Test
    void columnsAreMatchedByNameAndWidened() throws SQLException {
        parquet("a.parquet", "1 AS n, [{'x': 1}] AS s, 1.5 AS d, 1.5::float AS f, DATE '2025-01-02' AS t");
        parquet(
                "b.parquet",
                "2 AS f, 300 AS d, 'only' AS b, [{'y': 'z', 'x': 5000000000}] AS s, 6000000000 AS N,"
                        + " TIMESTAMP '2025-01-02 03:04:05' AS t");
        assertThat(rows("SELECT n, string(s), d, f, string(t), b FROM '@'"))
                .isEqualTo("[1,[{1, null}],1.5,1.5,2025-01-02 00:00:00,null]"
                        + "[6000000000,[{5000000000, z}],300.0,2.0,2025-01-02 03:04:05,only]");
        assertThat(rows("SELECT n FROM '@' WHERE d > 2 AND b = 'only'")).isEqualTo("[6000000000]");
        assertThat(rows("SELECT n FROM '@' WHERE b IS NULL AND f < 2")).isEqualTo("[1]");
        parquet("c.parquet", "'text' AS n");
        fails("FROM '@'", "`n`", "a.parquet", "c.parquet");
    }

    @Test
    void aMissingFileIsPassedOverOnlyIfAsked() throws IOException {
        session.sql("SET threads = 1");
        session.udf()
                .register(
                        "remove",
                        (UDF1<Long, Boolean>)
                                n -> root.resolve("b.json").toFile().delete() || n > 0,
                        DataTypes.BooleanType);
        numbered("a.json", "b.json");
        fails("SELECT n FROM '@' WHERE remove(n)", "b.json", "58030");
        numbered("a.json", "b.json");
        assertThat(rows("SELECT n FROM '@' WITH (ignoreMissingFiles = true) WHERE remove(n)"))
                .isEqualTo("[1]");
    }

    @Test
    void readsThousandsOfFiles() throws IOException {
        for (int i = 0; i < 2000; i++) {
            write("k=" + i % 10 + "/" + i + ".json", "{'n':" + i + "}");
        }
        assertThat(rows("SELECT count(*), sum(n), sum(k) FROM '@'")).isEqualTo("[2000,1999000,9000]");
    }

    @Test
    void readsTextAndStrings() throws IOException {
        assertThat(rows(session.read().text(write("a.log", "\uFEFFone\r\n\ntwo"))))
                .isEqualTo("[one][][two]");
        Dataset<String> records = session.createDataset(List.of("{\"a\":1}", "{\"b\":\"x\"}"), Encoders.STRING());
        assertThat(rows(session.read().json(records))).isEqualTo("[1,null][null,x]");
        assertThat(rows(session.read().file(write("data", "[{'a':1}]")))).isEqualTo("[1]");
    }

    @Test
    void rowsKnowTheirFile() throws IOException {
        numbered("k=1/a.json", "k=2/b.json");
        assertThat(rows("SELECT right(input_file_name(), 6), count(*) FROM '@' GROUP BY 1 ORDER BY 1"))
                .isEqualTo("[a.json,1][b.json,1]");
        assertThat(rows("SELECT * FROM '@' t WHERE input_file_name() LIKE '%b.json'"))
                .isEqualTo("[2,2]");
        assertThat(rows("SELECT input_file_name() FROM (SELECT n FROM '@' WHERE k = 1)"))
                .isEqualTo("[" + root.resolve("k=1/a.json").toUri() + "]");
        fails("SELECT input_file_name() FROM '@' a, '@' b", "0A000");
    }
}
