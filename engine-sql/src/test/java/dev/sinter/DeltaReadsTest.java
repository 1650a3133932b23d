package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Spark 4.2 wrote with Delta Lake 4.4, and the rows that it reads from them. */
class DeltaReadsTest {
    private final Session session = Session.create();

    @TempDir
    Path root;

    @BeforeEach
    void useUtc() {
        session.sql("SET spark.sql.session.timeZone=UTC");
    }

    @AfterEach
    void close() {
        session.close();
    }

    /** Copies a table, and gives its name in SQL. */
    private String table(String name) throws IOException {
        Path source = Path.of("src/test/resources/delta", name);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, root.resolve(name).resolve(source.relativize(file)));
            }
        }
        return "delta.`" + root.resolve(name) + "`";
    }

    private void deleteCommits(String name, int upTo) throws IOException {
        for (int version = 0; version <= upTo; version++) {
            Files.delete(root.resolve(name).resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version)));
        }
    }

    private static List<String> rows(DataFrame frame) {
        return frame.selectExpr("cast(struct(*) AS string)").stream()
                .map(row -> row.getString(0))
                .toList();
    }

    /** The rows of a query, which gives the same once it is printed and parsed again. */
    private List<String> rows(String sql) {
        DataFrame frame = session.sql(sql);
        assertThat(rows(session.sql(frame.toSql()))).as(frame.toSql()).isEqualTo(rows(frame));
        return rows(frame);
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "strict", "off"})
    void deletionVectorsOfRunsBitsAndLists(String codegen) throws IOException {
        session.sql("SET codegen=" + codegen);
        String runs = table("runs");
        deleteCommits("runs", 1);
        assertThat(rows("SELECT count(*), sum(k), count_if(third), count_if(rare) FROM " + runs))
                .containsExactly("{241742, 34482093, 69248, 226}");
        assertThat(rows("SELECT count(*) FROM " + runs)).containsExactly("{241742}");
        assertThat(rows("SELECT count(*), min(_metadata.row_index) FROM " + runs + " WHERE k IN (15, 72)"))
                .containsExactly("{666, 72001}");
        assertThat(rows("SELECT * FROM " + table("vectors") + " WHERE id BETWEEN 107 AND 109 ORDER BY id"))
                .containsExactly("{107, -1}", "{109, -1}");
    }

    @Test
    void columnsThatWereRenamedDroppedAddedAndWidened() throws IOException {
        String mapped = table("mapped");
        deleteCommits("mapped", 4);
        assertThat(rows("SELECT * FROM " + mapped + " WHERE id >= 3 ORDER BY id"))
                .containsExactly(
                        "{3, p 1, {3.0999999046325684, null}, [{3}], {m -> {3, null}}, 2024-02-29 00:00:00, 3.0000, null}",
                        "{5000000000, p 0, {0.5, new}, [{9}], {m -> {1, 2}}, 2025-01-01 01:02:03.456789, 1.2345, e}");
        assertThat(rows("SELECT l[0].kk, s.b FROM " + mapped + " WHERE n = 2 AND d < '2025-01-01' AND `p q` = 'p 0'"))
                .containsExactly("{2, null}");
        assertThat(rows("SELECT doubled, s.x FROM " + table("renamed") + " WHERE doubled = 6"))
                .containsExactly("{6, 3}");
    }

    @Test
    void partitionValuesOfEachTypeAndStatisticsThatAreCutShort() throws IOException {
        String typed = table("typed");
        String cut = "a".repeat(32) + "😀z";
        for (boolean fromCheckpoint : List.of(true, false)) {
            assertThat(rows("SELECT * FROM " + typed + " ORDER BY id"))
                    .containsExactly(
                            "{1, true, 2024-01-02 03:04:05.678901, 2024-01-02 03:04:05.5, -12.500, 1.0E30, ab, a%b+c=d, x  , "
                                    + cut + ", {\"a\":[1,2]}, NaN, 2024-01-01 00:00:00.000999}",
                            "{2, null, null, null, null, null, null, null, null, b, null, 1.5, 2020-01-01 00:00:00}");
            for (String condition : List.of(
                    "vc = '" + cut + "'", "x > 2", "t > '2024-01-01 00:00:00.0005'", "c = 'x'", "s LIKE 'a%'")) {
                assertThat(rows("SELECT id FROM " + typed + " WHERE " + condition))
                        .as(condition)
                        .containsExactly("{1}");
            }
            assertThat(rows("EXPLAIN SELECT id FROM " + typed + " WHERE t < '2021-01-01'")
                            .toString())
                    .contains("Files: 1 of 2");
            if (fromCheckpoint) {
                Files.delete(root.resolve("typed/_delta_log/00000000000000000001.checkpoint.parquet"));
                Files.setLastModifiedTime(
                        root.resolve("typed/_delta_log/00000000000000000001.json"), FileTime.fromMillis(0));
            }
        }
        assertThat(rows("SELECT id FROM " + table("parts") + " WHERE place = 'a b/c' OR day IS NULL ORDER BY id"))
                .containsExactly("{2}", "{3}");
    }

    @Test
    void aCheckpointInPartsCountsOnlyWhenWhole() throws IOException {
        String typed = table("typed");
        Path log = root.resolve("typed/_delta_log");
        Path whole = Files.move(log.resolve("00000000000000000001.checkpoint.parquet"), root.resolve("whole.parquet"));
        deleteCommits("typed", 0);
        for (int part = 1; part <= 2; part++) {
            assertThatThrownBy(() -> rows("TABLE " + typed)).hasMessageContainingAll("58030", "gap", "00000.json");
            Path file = root.resolve(part + ".parquet");
            session.sql("COPY (FROM '" + whole.toUri() + "' WHERE add IS " + (part == 1 ? "NOT" : "") + " NULL) TO '"
                    + file.toUri() + "'");
            Files.move(file, log.resolve("00000000000000000001.checkpoint.000000000" + part + ".0000000002.parquet"));
        }
        assertThat(rows("SELECT sum(id) FROM " + typed)).containsExactly("{3}");
    }

    @Test
    void aTornCheckpointIsPassedOverWhileItsCommitsAreThere() throws IOException {
        String typed = table("typed");
        Path checkpoint = root.resolve("typed/_delta_log/00000000000000000001.checkpoint.parquet");
        Files.write(checkpoint, Arrays.copyOf(Files.readAllBytes(checkpoint), 1000));
        assertThat(rows("SELECT sum(id) FROM " + typed)).containsExactly("{3}");
        deleteCommits("typed", 1);
        assertThatThrownBy(() -> rows("TABLE " + typed))
                .hasMessageContaining(checkpoint.getFileName().toString());
    }

    @Test
    void aCommitThatHasLostWholeLinesIsAnError() throws IOException {
        String mapped = table("mapped");
        Path commit = root.resolve("mapped/_delta_log/00000000000000000007.json");
        Files.write(commit, Files.readAllLines(commit).subList(0, 1));
        assertThatThrownBy(() -> rows("TABLE " + mapped)).hasMessageContainingAll("58030", "00007.json", "damaged");
    }

    @Test
    void everyWayToNameATableAndAVersion() throws IOException {
        String history = table("history");
        Path path = root.resolve("history");
        session.sql("CREATE TABLE h USING delta LOCATION '" + path.toUri() + "'");
        session.sql("CREATE VIEW first AS FROM h VERSION AS OF 0");
        for (String newest : List.of(history, "h", "'" + path.toUri() + "'")) {
            assertThat(rows("SELECT count(*), sum(amount), count(note) FROM " + newest))
                    .containsExactly("{87, 7207.75, 1}");
        }
        for (String older : List.of(
                history + " VERSION AS OF 1",
                "h FOR SYSTEM_VERSION AS OF '1' AS x",
                "h@v1 x",
                "delta.`" + path + "@v1`",
                history + " WITH (versionAsOf = 1)",
                "'" + path.toUri() + "' VERSION AS OF 1")) {
            assertThat(rows("SELECT count(*), sum(amount) FROM " + older))
                    .as(older)
                    .containsExactly("{100, 8425.00}");
        }
        assertThat(rows("SELECT sum(h.amount - first.amount) FROM h@v1 JOIN first USING (id)"))
                .containsExactly("{1000.00}");
        assertThat(session.read()
                        .format("delta")
                        .option("versionAsOf", 0)
                        .load(path)
                        .columns())
                .doesNotContain("note");
        assertThat(session.read().option("versionAsOf", 0).table("h").count()).isEqualTo(100);
        assertThat(session.read().file(path).count()).isEqualTo(87);
        session.sql("COPY (FROM '" + path.toUri() + "') TO '"
                + root.resolve("copy.csv").toUri() + "'");
        assertThat(session.read().file(root.resolve("copy.csv")).count()).isEqualTo(87);
        assertThatThrownBy(() -> session.read().parquet(path)).hasMessageContainingAll("0A000", "`delta`");
        assertThatThrownBy(() -> rows("FROM h VERSION AS OF 99")).hasMessageContainingAll("22003", "from 0 to");
        assertThatThrownBy(() -> rows("FROM delta.`" + path + "@v1` VERSION AS OF 1"))
                .hasMessageContaining("more than once");
        assertThatThrownBy(() -> rows("FROM first VERSION AS OF 0")).hasMessageContainingAll("0A000", "time travel");
        assertThatThrownBy(() -> session.read()
                        .format("delta")
                        .option("readChangeFeed", true)
                        .load(path))
                .hasMessageContainingAll("0A000", "change data feed");
    }

    @Test
    void timesInTheCommitsGoBeforeThoseOfTheirFiles() throws IOException {
        String mapped = table("mapped");
        String asOf = "SELECT s FROM " + mapped + " TIMESTAMP AS OF timestamp_millis(%d) WHERE id = 0";
        assertThat(rows(asOf.formatted(1798751161799L))).containsExactly("{{0.1, x}}");
        assertThat(rows(asOf.formatted(1798751161800L))).containsExactly("{{0.1}}");
        assertThatThrownBy(() -> rows(asOf.formatted(1798751159930L))).hasMessageContainingAll("42816", "before");
        assertThatThrownBy(() -> rows(asOf.formatted(1798751229145L))).hasMessageContainingAll("42816", "after");
        assertThatThrownBy(() -> rows("FROM " + mapped + " TIMESTAMP AS OF 'x'"))
                .hasMessageContaining("42K0E");
    }

    @Test
    void aTableOnAnotherFileSystem() throws IOException {
        Path source = Path.of("src/test/resources/delta/runs");
        try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows());
                Stream<Path> files = Files.walk(source)) {
            Path table = windows.getPath("C:\\runs");
            for (Path file : files.toList()) {
                Files.copy(file, table.resolve(source.relativize(file).toString()));
            }
            assertThat(session.read().file(table).count()).isEqualTo(241742);
        }
    }

    @Test
    void historyAndDetail() throws IOException {
        String mapped = table("mapped");
        assertThat(rows("DESCRIBE HISTORY " + mapped + " LIMIT 1"))
                .containsExactly(
                        "{7, 2026-12-31 21:07:09.144, null, null, WRITE, {mode -> Append, partitionBy -> []}, null, null,"
                                + " null, 6, Serializable, true, {numFiles -> 1, numOutputRows -> 1, numOutputBytes -> 6980}, null,"
                                + " Apache-Spark/4.2.0 Delta-Lake/4.4.1}");
        assertThat(rows("SELECT format, partitionColumns, numFiles, sizeInBytes, properties['delta.checkpointPolicy'],"
                        + " minReaderVersion, tableFeatures FROM (DESC DETAIL " + mapped + ")"))
                .containsExactly(
                        "{delta, [p q], 3, 18376, v2, 3, [appendOnly, columnMapping, inCommitTimestamp, invariants,"
                                + " timestampNtz, typeWidening, v2Checkpoint]}");
    }

    @Test
    void theManualsHistory() throws Exception {
        table("history");
        List<ManualPage.Block> blocks = ManualPage.read("docs/delta.md").blocks();
        String sql = blocks.get(0)
                .body()
                .replace("'sales'", "'" + root.resolve("history").toUri() + "'");
        assertThat(StandardOutput.of(() -> session.sql(sql).show(20, 30)))
                .isEqualTo(blocks.get(1).body().strip());
    }
}
