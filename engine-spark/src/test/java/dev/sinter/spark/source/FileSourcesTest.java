package dev.sinter.spark.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourcesTest {
    private static final String SINTERS_READER = "Read by Sinter on the executors";
    private static final String SPARKS_READER = "FileScan parquet";

    private final BothEngines both = new BothEngines();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        both.close();
    }

    private String file(String name, byte[] content) throws IOException {
        Path path = folder.resolve(name);
        Files.createDirectories(path.getParent());
        try (OutputStream out = Files.newOutputStream(path);
                OutputStream bytes = name.endsWith(".gz") ? new GZIPOutputStream(out) : out) {
            bytes.write(content);
        }
        return "'" + path + "'";
    }

    private String file(String name, String text) throws IOException {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    private String copy(String query, String name, String options) {
        String path = "'" + folder.resolve(name) + "'";
        both.local.sql("COPY (" + query + ") TO " + path + " " + options);
        return path;
    }

    @Test
    void withoutDeltaLakeInSparkADeltaTableIsReadBySinter() {
        String table = "delta.`" + folder.resolve("t") + "`";
        both.local.sql("CREATE TABLE " + table + " USING delta AS SELECT id FROM range(10)");
        both.local.sql("DELETE FROM " + table + " WHERE id < 7");
        assertThat(both.same("SELECT id FROM " + table)).hasSize(3);
        assertThat(both.same("SELECT id, _metadata.file_name FROM " + table + " VERSION AS OF 0"))
                .hasSize(10);
        assertThat(both.same("SELECT version FROM (DESCRIBE HISTORY " + table + ")"))
                .hasSize(2);
        assertThat(both.plan("SELECT id FROM " + table)).doesNotContain(SPARKS_READER);
    }

    @Test
    void alternativesThatAlsoReadOtherColumnsLeaveFilesOut() throws IOException {
        file("t/y=1/f.json", "{\"n\": 1}");
        file("t/y=2/f.json", "{\"n\": 2}");
        file("t/y=3/f.json", "{\"n\": 3}");
        String query = "SELECT n FROM '" + folder.resolve("t") + "' WHERE (y = 1 AND n = 1) OR (y = 2 AND n > 1)";
        assertThat(both.same(query)).hasSize(2);
        assertThat(both.plan(query)).contains("Files: 2 of 3");
    }

    @Test
    void whatWasDetectedOrStatedHoldsOnTheExecutors() throws IOException {
        String text =
                "Sales\r\n\r\ncity;amount;day\r\n\"Os\nlo \"\"x\"\"\";1.234,50;31.01.2025\r\nZürich;;01.02.2025\r\n";
        assertThat(both.same("SELECT * FROM " + file("wide.csv", text.getBytes(StandardCharsets.UTF_16))))
                .hasSize(2);
        assertThat(both.same("SELECT day, city FROM " + file("packed.csv.gz", text)))
                .hasSize(2);
        both.same("SELECT * FROM " + file("dated.csv", "d\n03|04|25\n") + " WITH (dateFormat = 'dd|MM|yy', sep = ',')");
        both.same("SELECT * FROM " + file("array.json", "[{\"a\": {\"b\": [1.50]}},\n{\"t\": \"2025-05-17\"}]"));
        file("lines.txt", "one\r\n\nthree");
        assertThat(both.same(session -> session.read().text(folder.resolve("lines.txt"))))
                .hasSize(3);

        // Only the first file shows that days come first.
        file("days/a.csv", "id,day\n1,31/01/2025\n");
        file("days/b.csv", "day,id\n03/04/2025,2\n");
        assertThat(both.same("SELECT * FROM '" + folder + "/days/*.csv'").toString())
                .contains("2025-04-03");
    }

    @Test
    void largeFilesAreSplitBetweenTasks() throws IOException {
        String rows = "SELECT id, concat(repeat('x\\n', 40), '\"', id) AS text FROM range(100000)";
        both.spark.sql("SET spark.sql.files.maxPartitionBytes = 200k");
        for (String name : List.of("big.csv", "big.json")) {
            String path = copy(rows, name, "");
            both.same("SELECT count(*), sum(id), sum(length(text)) FROM " + path);
        }
        String parquet = copy(
                "SELECT id, array(id) AS a FROM range(100000)",
                "big.parquet",
                "('parquet.block.row.count.limit' 9000)");
        assertThat(both.same("SELECT * FROM " + parquet + " WHERE id >= 8999 AND id < 45001"))
                .hasSize(36002);
    }

    @Test
    void malformedTextFailsAsItDoesLocally() throws IOException {
        file("bad.csv", "1,2\n3,x\n");
        file("bad.json", "{\"a\": 1}\n{\"a\": oops}\n");
        assertThat(both.sameFailure(session -> session.read()
                        .schema("a INT, b INT")
                        .csv(folder.resolve("bad.csv"))
                        .collectAsList()))
                .hasMessageContaining("bad.csv, line 2");
        assertThat(both.sameFailure(session -> session.read()
                        .schema("a INT")
                        .json(folder.resolve("bad.json"))
                        .collectAsList()))
                .hasMessageContaining("bad.json, line 2");
        String ambiguous = file("ambiguous.csv", "id,day\n1,03/04/2025\n");
        assertThat(both.sameFailure(
                        session -> session.sql("SELECT day FROM " + ambiguous).collectAsList()))
                .hasMessageContaining("dateFormat");
        both.same("SELECT id FROM " + ambiguous);
        both.same(session ->
                session.read().schema("a INT, b INT, _corrupt_record STRING").csv(folder.resolve("bad.csv")));
    }

    @Test
    void ordinaryParquetGoesToSparksReader() {
        String flat = copy("SELECT * EXCEPT (y, s) FROM (" + BothEngines.FLAT + ")", "a:b [1].parquet", "");
        assertThat(both.plan("SELECT * FROM " + flat)).contains(SPARKS_READER);
        both.same("SELECT * FROM " + flat);
        both.same("SELECT id FROM " + flat + " WHERE d = 0 AND f > 1 AND day < DATE '1500-01-01'");
    }

    @Test
    void otherParquetGoesToSintersReader() throws IOException {
        Files.createDirectories(folder.resolve("merged"));
        copy("SELECT 1 AS id, 'a' AS Name", "merged/1.parquet", "");
        copy("SELECT 5000000000 AS ID, 2.5 AS price", "merged/2.parquet", "");
        String merged = "SELECT * FROM '" + folder.resolve("merged") + "'";
        assertThat(both.plan(merged)).contains(SINTERS_READER);
        assertThat(both.same(merged)).hasSize(2);

        var writer = LocalSpark.spark().newSession();
        writer.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
        writer.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        writer.sql("SELECT DATE '1000-01-01' AS d, TIMESTAMP '1000-01-01 00:00:00' AS t")
                .write()
                .parquet(folder + "/julian");
        assertThat(both.same("SELECT * FROM '" + folder + "/julian'").toString())
                .contains("1000-01-01");
    }

    @Test
    void corruptParquetFails() throws IOException {
        String path =
                copy("SELECT xxhash64(id) >> 20 AS n FROM range(5000)", "corrupt.parquet", "(compression 'none')");
        byte[] bytes = Files.readAllBytes(folder.resolve("corrupt.parquet"));
        bytes[bytes.length / 2] ^= 1;
        file("corrupt.parquet", bytes);
        assertThat(both.sameFailure(
                        session -> session.sql("SELECT sum(n) FROM " + path).collectAsList()))
                .hasMessageContaining("corrupt.parquet");
        both.same("SELECT sum(n) FROM " + path + " WITH (ignoreCorruptFiles = 'true')");
    }

    @Test
    void aDecimalWithMoreDigitsThanItsTypeFails() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { required int64 d (DECIMAL(10,0)); }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("long.parquet")))
                .withType(schema)
                .build()) {
            writer.write(new SimpleGroup(schema).append("d", -10_000_000_000L));
        }
        both.sameFailure(session ->
                session.read().parquet(folder.resolve("long.parquet")).collectAsList());
    }

    @Test
    void parquetWithoutChecksumsGoesToTheReaderThatChecksItsLevels() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { optional int64 n; }");
        Path path = folder.resolve("unchecked.parquet");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withType(schema)
                .withPageWriteChecksumEnabled(false)
                .build()) {
            writer.write(new SimpleGroup(schema).append("n", 1L));
        }
        assertThat(both.plan("SELECT * FROM '" + path + "'")).contains(SINTERS_READER);
    }

    @Test
    void timeWindowsOverFiles() throws IOException {
        String path =
                copy("SELECT timestamp_seconds(id * id) at, id % 2 k FROM range(20)", "events", "(FORMAT parquet)");
        for (String window : List.of(
                "window(at, '70 seconds', '30 seconds')",
                "window(at::timestamp_ntz, '1 minute')",
                "session_window(at, '1 minute')")) {
            assertThat(both.same("FROM " + path + " |> AGGREGATE count(*) n GROUP BY k, " + window
                            + " AS w |> EXTEND window_time(w) |> ORDER BY k, w"))
                    .hasSizeGreaterThan(3);
        }
    }

    @Test
    void partitionsHaveSintersTypesAndArePruned() throws IOException {
        String rows =
                "SELECT * FROM VALUES (1, '007', DATE '2024-01-02'), (2, 'a/b c', NULL), (3, '9', DATE '2024-01-03') v(id, code, day)";
        for (String format : List.of("parquet", "csv")) {
            String path = copy(rows, format, "(FORMAT " + format + ", PARTITION_BY (code, day))");
            assertThat(both.same("SELECT *, input_file_name() FROM " + path + " ORDER BY id"))
                    .hasSize(3);
            assertThat(both.same("SELECT id, _metadata FROM " + path + " WHERE _metadata.file_size > 0 ORDER BY id"))
                    .hasSize(3);
            both.run("CREATE OR REPLACE TEMPORARY VIEW v (id INT) USING " + format + " OPTIONS (path " + path
                    + (format.equals("csv") ? ", header true)" : ")"));
            assertThat(both.same("SELECT * FROM v WHERE upper(code) LIKE 'A%' AND day IS NULL"))
                    .hasSize(1);
            file(format + "/code=broken/day=2024-01-04/part-9." + format, "id\n\"");
            assertThat(both.same("SELECT id FROM v WHERE length(code) = 3")).hasSize(1);
            both.sameFailure(session -> session.table("v").collectAsList());
        }
    }

    @Test
    void fileAccessHolds() throws IOException {
        String inside = file("allowed/a.csv", "n\n1\n");
        both.spark.sql("CREATE TEMPORARY VIEW outside USING csv OPTIONS (path " + file("other/b.csv", "n\n2\n") + ")");
        Session session = both.spark;
        session.conf().set("file_access", folder.resolve("allowed").toString());
        assertThat(session.sql("SELECT * FROM " + inside).count()).isEqualTo(1);
        assertThat(BothEngines.failure(() -> session.table("outside").count()).sqlState())
                .isEqualTo("42501");
    }

    @Test
    void filesThatOnlyThisProcessCanOpenAreShipped() throws IOException {
        try (var archive = java.nio.file.FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            both.spark.range(3).write().json(archive.getPath("/numbers"));
            assertThat(both.same(session -> session.read().json(archive.getPath("/numbers"))))
                    .hasSize(3);
        }
    }
}
