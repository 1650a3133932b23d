package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.Protocol;
import dev.sinter.files.delta.log.RowBitmap;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.write.DeletionVectorFile;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs that are written here line by line, as other programs might write, change or damage them. */
class DeltaLogsTest {
    private static final Protocol PLAIN = new Protocol(1, 2, List.of(), List.of());

    private final Session session = Session.create();
    private Path table;
    private String name;

    @TempDir
    Path root;

    @BeforeEach
    void nameTheTable() throws IOException {
        table = Files.createDirectories(root.resolve("t"));
        name = "delta.`" + table + "`";
    }

    @AfterEach
    void close() {
        session.close();
    }

    private static TableMetadata columns(String ddl, String... partitioning) {
        DeltaType.Struct schema = DeltaType.Struct.of(StructType.fromDDL(ddl).toSchema());
        return new TableMetadata("id", null, null, schema, List.of(partitioning), Map.of(), null);
    }

    private Path commit(long version, LogAction... actions) throws IOException {
        Path file = new DeltaLog(table, FileAccess.ALL).commitFile(version);
        Files.createDirectories(file.getParent());
        return Files.write(file, Stream.of(actions).map(LogAction::json).toList());
    }

    private AddFile file(String relative, String query) throws IOException {
        Path scratch = root.resolve(UUID.randomUUID() + ".parquet");
        session.sql("COPY (" + query + ") TO '" + scratch.toUri() + "'");
        Path path = Files.move(scratch, table.resolve(relative));
        return new AddFile(LogPaths.encode(relative), Map.of(), Files.size(path), 0, true, null);
    }

    private List<String> rows(String sql) {
        return session.sql(sql).stream().map(Row::toString).sorted().toList();
    }

    @Test
    void boundsThatLeaveOutNaNHideNone() throws IOException {
        String stats = "{\"numRecords\":2,\"minValues\":{\"x\":1.0},\"maxValues\":{\"x\":1.0}}";
        commit(
                0,
                PLAIN,
                columns("x DOUBLE"),
                file("a.parquet", "VALUES (1D), (double('NaN')) AS v(x)").with(null, stats, true));
        for (String test : List.of("x > 5", "x BETWEEN 5 AND double('NaN')", "x = double('NaN')")) {
            assertThat(rows("SELECT x FROM " + name + " WHERE " + test)).containsExactly("[NaN]");
        }
    }

    @Test
    void eachQuerySeesTheNewestCommitAndItsColumns() throws IOException {
        AddFile first = file("a +%.parquet", "SELECT 1 AS a");
        commit(0, PLAIN, columns("a INT"), first);
        session.sql("CREATE TABLE t USING delta LOCATION '" + table.toUri() + "'");
        DataFrame before = session.table("t");
        for (int run = 0; run < 3; run++) {
            assertThat(rows("SELECT * FROM t")).containsExactly("[1]");
            assertThat(rows("SELECT max(version) FROM (DESCRIBE HISTORY t)")).containsExactly("[0]");
        }
        commit(1, columns("b STRING, a INT"), file("b.parquet", "SELECT 2 AS a, 'x' AS b"));
        assertThat(rows("SELECT * FROM t")).containsExactly("[null,1]", "[x,2]");
        assertThat(rows("SELECT max(version) FROM (DESCRIBE HISTORY t)")).containsExactly("[1]");
        assertThat(rows("DESCRIBE t").toString()).contains("[b,string");
        assertThat(before.stream().map(Row::toString)).containsExactly("[1]", "[2]");
        commit(2, columns("b STRING"), first.removed(0, true));
        assertThat(rows("SELECT * FROM t")).containsExactly("[x]");
        assertThatThrownBy(before::count).hasMessageContainingAll("51024", "`a`");
    }

    @Test
    void aCacheFollowsTheLog() throws IOException {
        commit(0, PLAIN, columns("a INT"), file("a.parquet", "SELECT 1 AS a"));
        session.sql("CREATE TABLE t USING delta LOCATION '" + table.toUri() + "'");
        session.sql("CACHE TABLE t");
        commit(1, file("b.parquet", "SELECT 2 AS a"));
        assertThat(rows("TABLE t")).containsExactly("[1]", "[2]");
    }

    @Test
    void aRepeatedQueryReadsOnlyNewCommitsYetNoticesAnotherTable() throws IOException {
        Path oldest = commit(0, PLAIN, columns("a INT"));
        Path newest = commit(1, file("a.parquet", "SELECT 1 AS a"));
        assertThat(rows("TABLE " + name)).containsExactly("[1]");
        FileTime time = Files.getLastModifiedTime(newest);
        commit(1, file("b.parquet", "SELECT 2 AS a"));
        Files.setLastModifiedTime(newest, time);
        assertThat(rows("TABLE " + name)).containsExactly("[2]");
        Files.writeString(oldest, "not read again");
        commit(2, file("c.parquet", "SELECT 3 AS a"));
        assertThat(rows("TABLE " + name)).containsExactly("[2]", "[3]");
    }

    @Test
    void damageIsAnErrorThatNamesTheFile() throws IOException {
        assertThatThrownBy(() -> rows("TABLE " + name)).hasMessageContainingAll("42P01", "not a Delta table");
        AddFile data = file("a.parquet", "SELECT 1 AS a");
        commit(0, PLAIN, columns("a INT"));
        assertThat(rows("TABLE " + name)).isEmpty();
        commit(2, data);
        assertThatThrownBy(() -> rows("TABLE " + name)).hasMessageContainingAll("58030", "gap", "00001.json");
        for (String text : List.of("", data.json().substring(0, 30), "{\"add\":{\"size\":1}}", "{\"add\":1}", "[]")) {
            Files.writeString(commit(1), text);
            assertThatThrownBy(() -> rows("TABLE " + name))
                    .as(text)
                    .hasMessageContainingAll("58030", "damaged", "00001.json");
        }
        Files.writeString(commit(1), "{\"later\":{\"a\":1}}\n");
        Files.writeString(table.resolve("_delta_log/00000000000000000000.00000000000000000001.compacted.json"), "?");
        Files.writeString(table.resolve("_delta_log/_last_checkpoint"), "{\"vers");
        assertThat(rows("TABLE " + name)).containsExactly("[1]");
        Files.delete(table.resolve("a.parquet"));
        assertThatThrownBy(() -> rows("SELECT count(*) FROM " + name))
                .hasMessageContainingAll("58030", "a.parquet", "missing");
    }

    @Test
    void aReaderFeatureThatIsLackingIsRefusedByName() throws IOException {
        commit(0, new Protocol(3, 7, List.of(), List.of("onlyForWriters")), columns("a INT"));
        assertThat(rows("TABLE " + name)).isEmpty();
        commit(1, new Protocol(3, 7, List.of("catalogManaged"), List.of("catalogManaged")));
        assertThatThrownBy(() -> rows("TABLE " + name)).hasMessageContainingAll("0A000", "catalogManaged");
        commit(2, new Protocol(4, 7, List.of(), List.of()));
        assertThatThrownBy(() -> rows("TABLE " + name)).hasMessageContainingAll("0A000", "reader version 4");
    }

    @Test
    void vectorsInTheLogAndAtAbsolutePathsWithTheirChecksums() throws IOException {
        AddFile data = file("a.parquet", "FROM range(5)");
        AddFile inline = data.with(DeletionVector.inline(RowBitmap.of(0, 3)), null, true);
        commit(0, PLAIN, columns("id BIGINT"), inline);
        assertThat(rows("TABLE " + name)).containsExactly("[1]", "[2]", "[4]");
        DeletionVector written =
                DeletionVectorFile.write(table, List.of(RowBitmap.of(1, 2, 3))).get(0);
        Path moved = Files.move(Objects.requireNonNull(written.file(table)), root.resolve("deleted rows.bin"));
        DeletionVector absolute =
                new DeletionVector("p", moved.toUri().toString(), written.offset(), written.sizeInBytes(), 3);
        commit(1, data.with(absolute, null, true), inline.removed(0, true));
        assertThat(rows("TABLE " + name)).containsExactly("[0]", "[4]");
        assertOnlyTheFolderIsRead();
        byte[] bytes = Files.readAllBytes(moved);
        bytes[bytes.length - 6] ^= 7;
        Files.write(moved, bytes);
        assertThatThrownBy(() -> rows("TABLE " + name))
                .hasMessageContainingAll("58030", "deleted rows.bin", "checksum");
    }

    @Test
    void aFileAtAnAbsolutePathObeysFileAccess() throws IOException {
        AddFile data = file("../far away.parquet", "SELECT 1 AS a");
        String uri = root.resolve("far away.parquet").toUri().toString();
        commit(0, PLAIN, columns("a INT"), new AddFile(uri, Map.of(), data.size(), 0, true, null));
        assertThat(rows("TABLE " + name)).containsExactly("[1]");
        assertOnlyTheFolderIsRead();
        commit(1, new AddFile("s3://bucket/a.parquet", Map.of(), 1, 0, true, null));
        assertThatThrownBy(() -> rows("TABLE " + name)).hasMessageContainingAll("0A000", "another file system");
    }

    private void assertOnlyTheFolderIsRead() {
        try (Session confined =
                Session.builder().config("file_access", table.toString()).build()) {
            assertThat(confined.sql("DESCRIBE DETAIL " + name).count()).isEqualTo(1);
            assertThatThrownBy(() -> confined.sql("TABLE " + name).collectAsList())
                    .hasMessageContaining("42501");
        }
        try (Session confined = Session.builder().config("file_access", "none").build()) {
            assertThatThrownBy(() -> confined.sql("DESCRIBE HISTORY " + name).count())
                    .hasMessageContaining("42501");
        }
    }

    @Test
    void timesOfFilesAreMadeToAscend() throws IOException {
        Files.setLastModifiedTime(commit(0, PLAIN, columns("a INT")), FileTime.fromMillis(5000));
        Files.setLastModifiedTime(commit(1, file("a.parquet", "SELECT 1 AS a")), FileTime.fromMillis(4000));
        Files.setLastModifiedTime(
                commit(2, file("b.parquet", "SELECT 2 AS a")),
                FileTime.from(Instant.now().plusSeconds(86_400)));
        session.sql("SET spark.sql.session.timeZone=UTC");
        assertThat(rows("FROM " + name + "@19700101000005000")).isEmpty();
        assertThat(rows("FROM " + name + " WITH (timestampAsOf = '1970-01-01 00:00:05.001')"))
                .containsExactly("[1]");
        assertThat(rows("FROM " + name + " TIMESTAMP AS OF current_timestamp() - INTERVAL 1 HOUR"))
                .containsExactly("[1]");
    }

    @Test
    void filesThatStatisticsRuleOutAreNotOpened() throws IOException {
        String stats = """
                {"numRecords":2,"nullCount":{"i":0,"e":2},
                 "minValues":{"i":10,"s":"m","d":"2020-01-01","w":10.5,"x":10.0},
                 "maxValues":{"i":20,"s":"n","d":"2020-12-31","w":20.5,"x":20.0}}""";
        commit(
                0,
                PLAIN,
                columns("i INT, s STRING, d DATE, w DECIMAL(30,1), x DOUBLE, e INT"),
                file("a.parquet", "SELECT int(id) AS i FROM range(100, 100000)"),
                new AddFile("absent.parquet", Map.of(), 1, 0, true, stats));
        for (String skips : List.of(
                "i < 10",
                "i IN (1, 21)",
                "i IS NULL",
                "e = 1",
                "s > 'o'",
                "s LIKE 'a%'",
                "d > '2020-12-31'",
                "w > 21",
                "x BETWEEN 21 AND 22",
                "i = 1 OR s = 'z'")) {
            assertThatCode(() -> rows("SELECT count(*) FROM " + name + " WHERE " + skips))
                    .as(skips)
                    .doesNotThrowAnyException();
        }
        assertThat(rows("SELECT /*+ BROADCAST(k) */ i FROM " + name
                        + " JOIN (SELECT int(id) AS i FROM range(100, 102)) k USING (i)"))
                .containsExactly("[100]", "[101]");
        for (String reads : List.of(
                "i <= 10", "i <> 15", "e IS NULL", "s = 'nz'", "s IS NULL", "w = 20.5", "x > 21", "i = 1 OR s = 'm'")) {
            assertThatThrownBy(() -> rows("SELECT count(*) FROM " + name + " WHERE " + reads))
                    .as(reads)
                    .hasMessageContaining("absent.parquet");
        }
    }

    @Test
    void statisticsOfAColumnSayNothingOfAPropertyWithItsName() throws IOException {
        String stats = "{\"minValues\":{\"row_index\":7},\"maxValues\":{\"row_index\":7}}";
        commit(
                0,
                PLAIN,
                columns("row_index INT"),
                file("a.parquet", "SELECT 7 AS row_index").with(null, stats, true));
        assertThat(rows("FROM " + name + " WHERE _metadata.row_index = 0 OR row_index = 1"))
                .containsExactly("[7]");
    }

    @Test
    void noAnswerIsTakenFromStatistics() throws IOException {
        String wrong = "{\"numRecords\":0,\"nullCount\":{\"a\":0},\"minValues\":{\"a\":1},\"maxValues\":{\"a\":1}}";
        commit(
                0,
                PLAIN,
                columns("a INT"),
                file("a.parquet", "FROM VALUES (2147483647), (NULL) AS t(a)").with(null, wrong, true));
        assertThat(rows("SELECT count(*), count(a), max(a) FROM " + name)).containsExactly("[2,1,2147483647]");
        assertThatThrownBy(() -> rows("SELECT a + 1 FROM " + name)).hasMessageContaining("22003");
    }

    @Test
    void manyFilesInManyCommits() throws IOException {
        AddFile data = file("a.parquet", "FROM range(3)");
        commit(0, PLAIN, columns("p INT, id BIGINT", "p"));
        for (int i = 1; i <= 300; i++) {
            Files.copy(table.resolve("a.parquet"), table.resolve(i + ".parquet"));
            AddFile copy = new AddFile(i + ".parquet", Map.of("p", "" + i), data.size(), 0, true, null);
            commit(i, copy.with(DeletionVector.inline(RowBitmap.of(i % 3)), null, true));
        }
        assertThat(rows("SELECT count(*), sum(id), sum(p) FROM " + name)).containsExactly("[600,600,90300]");
        assertThat(rows("SELECT id, _metadata.file_name FROM " + name + " WHERE p = 7"))
                .containsExactly("[0,7.parquet]", "[2,7.parquet]");
        assertThat(rows("SELECT count(*) FROM (DESCRIBE HISTORY " + name + ")")).containsExactly("[301]");
    }
}
