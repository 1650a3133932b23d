package dev.sinter.database.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTableTest {
    @TempDir
    Path root;

    private Path folder;
    private Session session;
    private int copies;

    @BeforeEach
    void open() {
        folder = root.resolve("db");
        session = Session.open(folder);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everyTypeAndNameComesBackFromTheLogAndFromFiles() throws IOException {
        String row = """
                SELECT true AS `a b`, -128Y AS `x.y`, -32768S AS `ü,;{}()=`, -2147483648 AS `col-1`,
                  -9223372036854775808L AS _row_id, float('nan') AS f, -0.0D AS d, -1.5BD AS small,
                  -99999999999999999999999999999999999.999BD AS wide, 'é' AS s, X'00FF' AS b, DATE '0001-01-01' AS day,
                  TIMESTAMP '1500-02-03 04:05:06.789012' AS ts, TIMESTAMP_NTZ '9999-12-31 23:59:59' AS ntz,
                  TIME '23:59:58.123456' AS tm, INTERVAL '-3-4' YEAR TO MONTH AS ym, INTERVAL '5 06:07' DAY TO MINUTE AS dt,
                  NULL AS nothing, parse_json('{"a": [1, null]}') AS v, CAST('ab' AS CHAR(4)) AS c,
                  named_struct('t x', array(TIME '01:02:03', NULL), 'n', NULL, 'f', array(1.5F),
                    'm', map(INTERVAL 1 DAY, named_struct('w', 1234567890123456789012.5BD))) AS nested""";
        String expected = rows(row + " UNION ALL SELECT " + "NULL, ".repeat(20) + "NULL");
        run("CREATE TABLE t AS " + row, "INSERT INTO t (s) VALUES (NULL)");
        for (int turn = 0; turn < 2; turn++) {
            assertThat(rows("SELECT * FROM t")).isEqualTo(expected);
            recover();
            assertThat(rows("SELECT * FROM t")).isEqualTo(expected);
            run("CHECKPOINT");
        }
        run("UPDATE t SET s = 'e' WHERE tm > TIME '12:00:00' AND _row_id < 0 AND ym < INTERVAL 0 MONTH");
        assertThat(rows("SELECT s FROM t WHERE `a b`")).isEqualTo("[[e]]");
    }

    @Test
    void whatDeltaCannotHoldIsRefusedByName() {
        assertThatThrownBy(() -> run("CREATE TABLE t AS SELECT array(make_interval(1, 2, 3)) AS span"))
                .hasMessageContainingAll("`span`", "interval", "0A000");
        assertThatThrownBy(() -> run("CREATE TABLE t AS SELECT named_struct('a', 1, 'A', 2) AS s"))
                .hasMessageContaining("42711");
    }

    @Test
    void columnsChangeWithoutARewrite() throws IOException {
        run(
                "CREATE TABLE t (a TINYINT, f FLOAT, d DECIMAL(5, 2), gone STRING)",
                "INSERT INTO t VALUES (1, 0.5, -1.25, 'old')",
                "CHECKPOINT",
                "INSERT INTO t VALUES (2, 1.5, -2.25, 'old')");
        List<Path> before = dataFiles();
        run(
                "ALTER TABLE t ALTER COLUMN a TYPE BIGINT",
                "ALTER TABLE t ALTER COLUMN f TYPE DOUBLE",
                "ALTER TABLE t ALTER COLUMN d TYPE DECIMAL(30, 2)",
                "ALTER TABLE t DROP COLUMN gone",
                "ALTER TABLE t ADD COLUMN gone STRING",
                "ALTER TABLE t RENAME COLUMN a TO b",
                "INSERT INTO t VALUES (9000000000, 0.1, 1e25, 'new')");
        assertThat(dataFiles()).isEqualTo(before);
        String expected = "[[1,0.5,-1.25,null], [2,1.5,-2.25,null], [9000000000,0.1,1" + "0".repeat(25) + ".00,new]]";
        assertThat(rows("SELECT * FROM t")).isEqualTo(expected);
        recover();
        assertThat(rows("SELECT * FROM t")).isEqualTo(expected);
        run("CHECKPOINT");
        assertThat(rows("SELECT b, f, d, gone FROM delta.`" + table() + "` ORDER BY b"))
                .isEqualTo(expected);
    }

    @Test
    void aFieldThatIsDroppedAndAddedAgainIsEmpty() {
        run(
                "CREATE TABLE t AS SELECT named_struct('a', 1, 'b', 2) AS s",
                "ALTER TABLE t DROP COLUMN s.b",
                "ALTER TABLE t ADD COLUMN s.b INT");
        assertThat(rows("SELECT s.a, s.b FROM t")).isEqualTo("[[1,null]]");
    }

    @Test
    void anAlterationThatIsRolledBackLeavesTheRows() throws IOException {
        run(
                "CREATE TABLE t AS SELECT 1 AS a",
                "BEGIN",
                "ALTER TABLE t ADD COLUMN b INT",
                "INSERT INTO t VALUES (2, 2)");
        assertThat(rows("SELECT * FROM t")).isEqualTo("[[1,null], [2,2]]");
        run("ROLLBACK", "BEGIN", "INSERT INTO t VALUES (3)", "ALTER TABLE t RENAME COLUMN a TO c", "COMMIT");
        recover();
        assertThat(rows("SELECT c FROM t")).isEqualTo("[[1], [3]]");
    }

    @Test
    void columnsAreLoadedWhenWantedAgainAndGivenBack() {
        run("CREATE TABLE t AS SELECT id, id % 9 AS n, string(id) AS s FROM range(200000)");
        String query = "EXPLAIN CODEGEN SELECT sum(id * n) FROM t";
        assertThat(rows("EXPLAIN SELECT * FROM t")).as("kept from the load").contains("InMemoryScan");
        run("DELETE FROM t WHERE n = 1", "CHECKPOINT");
        assertThat(rows("EXPLAIN SELECT * FROM t"))
                .as("kept across a checkpoint")
                .contains("InMemoryScan");
        long whole = MemoryPool.process().stored();
        evict();
        long empty = MemoryPool.process().stored();
        assertThat(rows(query)).contains("multiplyLong");
        assertThat(rows(query)).doesNotContain("multiplyLong");
        assertThat(MemoryPool.process().stored() - empty).isPositive().isLessThan((whole - empty) / 2);
        MemoryPool pool = MemoryPool.process();
        try (MemoryBudget budget = new MemoryBudget(pool, Long.MAX_VALUE, 1, new Cancellation())) {
            budget.storage("a table that needs all the room").grow(pool.storageLimit() - empty);
            assertThat(rows("EXPLAIN SELECT sum(id) FROM t")).contains("FileScan");
            assertThat(rows("SELECT count(n) FROM t")).isEqualTo("[[177777]]");
        }
    }

    @Test
    void readersSeeWholeCommitsWhileCheckpointsAndEvictionsGoOn() throws Exception {
        run(
                "CREATE TABLE t (id BIGINT PRIMARY KEY, n BIGINT, s STRING)",
                "INSERT INTO t SELECT id, 0, string(id) FROM range(500)");
        List<Consumer<Session>> roles = List.of(
                own -> own.sql("UPDATE t SET n = n + IF(id = 1, 5, -5) WHERE id IN (1, 2)"),
                own -> {
                    own.sql("BEGIN");
                    own.sql("INSERT INTO t SELECT max(id) + 1, 7, 'new' FROM t");
                    own.sql("UPDATE t SET n = n - 7 WHERE id = 9");
                    own.sql("COMMIT");
                },
                own -> assertThat(own.sql("SELECT sum(n), count(*) - max(id) FROM t")
                                .first())
                        .hasToString("[0,1]"),
                own -> assertThat(own.sql("SELECT sum(n) FROM t WHERE s IS NOT NULL")
                                .first())
                        .hasToString("[0]"),
                own -> own.sql("OPTIMIZE t"),
                own -> {
                    evict();
                    own.sql("CHECKPOINT");
                });
        ExecutorService threads = Executors.newFixedThreadPool(roles.size());
        List<Future<?>> work = new ArrayList<>();
        for (Consumer<Session> role : roles) {
            work.add(threads.submit(() -> {
                try (Session own = Session.open(folder)) {
                    for (int i = 0; i < (roles.indexOf(role) < 4 ? 150 : 25); i++) {
                        role.accept(own);
                    }
                }
            }));
        }
        threads.shutdown();
        for (Future<?> each : work) {
            each.get();
        }
        recover();
        assertThat(rows("SELECT count(*), min(n), max(n) FROM t")).isEqualTo("[[650,-1050,750]]");
    }

    @Test
    void aTransactionCommitsAcrossOtherCommitsAndCompaction() throws IOException {
        run(
                "CREATE TABLE t (id BIGINT PRIMARY KEY, n INT)",
                "INSERT INTO t SELECT id, 0 FROM range(100)",
                "CHECKPOINT");
        try (Session other = Session.open(folder)) {
            run(
                    "BEGIN",
                    "INSERT INTO t SELECT id, 1 FROM range(1000, 500000)",
                    "INSERT INTO t VALUES (200, 1), (201, 1)",
                    "DELETE FROM t WHERE id IN (7, 200) OR id > 1001");
            other.sql("DELETE FROM t WHERE id % 2 = 0");
            other.sql("INSERT INTO t VALUES (300, 2)");
            other.sql("OPTIMIZE t");
            evict();
            assertThat(rows("SELECT count(*), sum(n) FROM t")).isEqualTo("[[102,3]]");
            run("COMMIT", "DELETE FROM t WHERE id = 1000", "BEGIN", "UPDATE t SET n = 5 WHERE id = 9");
            other.sql("DELETE FROM t WHERE id = 9");
            other.sql("OPTIMIZE t");
            assertThatThrownBy(() -> run("COMMIT")).hasMessageContaining("40001");
            run("BEGIN", "INSERT INTO t VALUES (400, 0)");
            other.sql("INSERT INTO t VALUES (400, 0)");
            assertThatThrownBy(() -> run("COMMIT")).hasMessageContaining("40001");
        }
        recover();
        assertThat(rows("SELECT id FROM t WHERE id < 12 OR id > 97 ORDER BY id"))
                .isEqualTo("[[1], [3], [5], [11], [99], [201], [300], [400], [1001]]");
    }

    @Test
    void theFilesOfAWriteThatFailsOrIsRolledBackGo() throws IOException {
        run("CREATE TABLE t (id BIGINT PRIMARY KEY)", "CHECKPOINT");
        assertThatThrownBy(() -> run("INSERT INTO t SELECT id % 999999 FROM range(1000000)"))
                .hasMessageContaining("23505");
        run("BEGIN", "INSERT INTO t SELECT * FROM range(1000000)");
        assertThat(dataFiles()).isNotEmpty();
        run("ROLLBACK");
        assertThat(dataFiles()).isEmpty();
    }

    @Test
    void filesStayFew() throws IOException {
        run("CREATE TABLE t (id INT)", "SET spark.databricks.delta.retentionDurationCheck.enabled = false");
        for (int i = 0; i < 30; i++) {
            run(
                    "INSERT INTO t VALUES (" + i + "), (" + (100 + i) + ")",
                    "DELETE FROM t WHERE id = " + (90 + i),
                    "CHECKPOINT");
        }
        assertThat(session.sql("DESCRIBE DETAIL t").select("numFiles").first().getLong(0))
                .isLessThan(10);
        assertThat(dataFiles()).as("outside readers have an hour").hasSize(30);
        run("OPTIMIZE t", "VACUUM t RETAIN 0 HOURS");
        assertThat(dataFiles()).hasSize(1);
        recover();
        assertThat(rows("SELECT count(*), sum(id) FROM t")).isEqualTo("[[40,1680]]");
    }

    @Test
    void aFileStaysWhileATransactionCanReadIt() throws IOException {
        run("CREATE TABLE t AS SELECT * FROM range(10)", "CHECKPOINT", "BEGIN", "SELECT count(*) FROM t");
        try (Session other = Session.open(folder)) {
            other.sql("SET spark.databricks.delta.retentionDurationCheck.enabled = false");
            other.sql("TRUNCATE TABLE t");
            other.sql("VACUUM t RETAIN 0 HOURS");
            evict();
            assertThat(rows("SELECT sum(id) FROM t")).isEqualTo("[[45]]");
            run("COMMIT");
            other.sql("VACUUM t RETAIN 0 HOURS");
            assertThat(dataFiles()).isEmpty();
        }
    }

    @Test
    void aLostCommitIsAnErrorAndNotFewerRows() throws IOException {
        run("CREATE TABLE t AS SELECT 1 AS a", "CHECKPOINT", "INSERT INTO t VALUES (2)");
        session.close();
        Path commit = table().resolve("_delta_log/00000000000000000001.json");
        Files.move(commit, root.resolve("commit"));
        assertThatThrownBy(() -> Session.open(folder)).hasMessageContainingAll("t-1", "commit 1 is missing", "XX001");
        Files.move(root.resolve("commit"), commit);
        session = Session.open(folder);
        assertThat(rows("SELECT * FROM t")).isEqualTo("[[1], [2]]");
    }

    @Test
    void aLongTransactionKeepsItsRowsInFiles() throws IOException {
        run("CREATE TABLE t (id BIGINT, s STRING)", "BEGIN");
        for (int i = 0; i < 50; i++) {
            run("INSERT INTO t SELECT id, repeat('x', 1000) FROM range(1500)", "DELETE FROM t WHERE id = 7");
        }
        assertThat(dataFiles()).isNotEmpty();
        try (Session other = Session.open(folder)) {
            other.sql("INSERT INTO t VALUES (7, 'first')");
        }
        run("COMMIT");
        recover();
        assertThat(rows("SELECT count(*), count_if(id = 7), sum(length(s)) FROM t"))
                .isEqualTo("[[74951,1,74950005]]");
    }

    @Test
    void partitionsAreReplacedAndListed() throws IOException {
        run(
                "CREATE TABLE t (n INT, p STRING) PARTITIONED BY (p)",
                "INSERT INTO t VALUES (1, 'a'), (2, ''), (3, NULL), (4, 'b')",
                "CHECKPOINT",
                "INSERT OVERWRITE t PARTITION (p = 'a') VALUES (5)",
                "ALTER TABLE t DROP PARTITION (p = 'b')");
        recover();
        assertThat(rows("SELECT * FROM t ORDER BY n")).isEqualTo("[[2,], [3,null], [5,a]]");
        assertThat(rows("SHOW PARTITIONS t")).contains("p=a").doesNotContain("p=b");
    }

    @Test
    void aSessionWithoutFileAccessStillWritesAndReadsLargeTables() {
        try (Session confined =
                Session.builder().database(folder).restrictFilesTo().build()) {
            confined.sql("CREATE TABLE t AS SELECT * FROM range(1000000)");
            evict();
            assertThat(confined.sql("SELECT max(id) FROM t").first().getLong(0)).isEqualTo(999_999);
        }
    }

    @Test
    void checkpointsAreTheVersions() {
        run("CREATE TABLE t AS SELECT 1 AS a", "CHECKPOINT", "UPDATE t SET a = 2", "UPDATE t SET a = 3");
        assertThat(session.sql("DESCRIBE HISTORY t").select("version").collectAsList())
                .hasToString("[[1], [0]]");
        run("INSERT OVERWRITE t SELECT * FROM t VERSION AS OF 0");
        assertThat(rows("SELECT * FROM t")).isEqualTo("[[1]]");
        assertThatThrownBy(() -> run("RESTORE t TO VERSION AS OF 0")).hasMessageContainingAll("RESTORE", "0A000");
        assertThatThrownBy(() -> run("OPTIMIZE t ZORDER BY a")).hasMessageContainingAll("ZORDER", "0A000");
        assertThatThrownBy(() -> run("VACUUM t RETAIN 0 HOURS")).hasMessageContaining("22003");
    }

    @Test
    void anotherProgramsCommitsAreTakenInBesideChangesToOtherRows() throws IOException {
        run("CREATE TABLE t AS SELECT id, 'ours' AS s FROM range(5)", "CHECKPOINT", "DELETE FROM t WHERE id = 0");
        elsewhere("INSERT INTO $T VALUES (7, 'theirs'), (8, 'theirs')", "UPDATE $T SET s = 'theirs' WHERE id = 1");
        recover();
        run("DELETE FROM t WHERE id = 8");
        String expected = "[[1,theirs], [2,ours], [3,ours], [4,ours], [7,theirs]]";
        for (int turn = 0; turn < 2; turn++) {
            recover();
            assertThat(rows("SELECT * FROM t ORDER BY id")).isEqualTo(expected);
            run("CHECKPOINT");
        }
        assertThat(rows("SELECT * FROM delta.`" + table() + "` ORDER BY id")).isEqualTo(expected);
        elsewhere("RESTORE $T TO VERSION AS OF 0");
        run("REFRESH TABLE t");
        assertThat(rows("SELECT count(*), sum(id) FROM t")).isEqualTo("[[5,10]]");
        run("CHECKPOINT");
        recover();
        assertThat(rows("SELECT count(*), sum(id) FROM t")).isEqualTo("[[5,10]]");
    }

    @Test
    void aCommitThatClashesFailsTheCheckpointAndLosesNothing() throws IOException {
        run("CREATE TABLE t AS SELECT id, 0 AS n FROM range(3)", "CHECKPOINT", "UPDATE t SET n = 1 WHERE id = 0");
        elsewhere("UPDATE $T SET n = 2 WHERE id = 0");
        assertThatThrownBy(() -> run("CHECKPOINT")).hasMessageContainingAll("Another program", "version 0", "40001");
        session.close();
        session = Session.open(folder);
        assertThat(rows("SELECT sum(n) FROM t")).isEqualTo("[[1]]");
        assertThat(rows("SELECT sum(n) FROM delta.`" + table() + "`")).isEqualTo("[[2]]");
        elsewhere("RESTORE $T TO VERSION AS OF 0");
        run("CHECKPOINT");
        assertThat(rows("SELECT sum(n) FROM delta.`" + table() + "`")).isEqualTo("[[1]]");
    }

    @Test
    void aCommitThatRepeatsAKeyOrChangesTheColumnsIsNotTakenIn() throws IOException {
        run("CREATE TABLE t (id INT UNIQUE)", "INSERT INTO t VALUES (1)", "CHECKPOINT");
        elsewhere("INSERT INTO $T VALUES (1)");
        assertThatThrownBy(() -> run("CHECKPOINT")).hasMessageContainingAll("repeated a key", "40001");
        elsewhere("ALTER TABLE $T ADD COLUMN n INT");
        assertThatThrownBy(() -> run("CHECKPOINT")).hasMessageContainingAll("changed its columns", "40001");
        run("CREATE OR REPLACE TABLE t AS SELECT * FROM t", "CHECKPOINT");
        assertThat(rows("SELECT * FROM t")).isEqualTo("[[1]]");
    }

    /** Commits as another program would. Sinter writes into no database by path, so it works on a copy of the table. */
    private void elsewhere(String... statements) throws IOException {
        Path copy = root.resolve("elsewhere" + copies++);
        copyNew(table(), copy);
        try (Session other = Session.create()) {
            for (String sql : statements) {
                other.sql(sql.replace("$T", "delta.`" + copy + "`"));
            }
        }
        copyNew(copy, table());
    }

    /** Goes on with what a kill would leave. */
    private void recover() throws IOException {
        Path copy = root.resolve("db" + copies++);
        copyNew(folder, copy);
        session.close();
        folder = copy;
        session = Session.open(folder);
    }

    static void copyNew(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Path target = to.resolve(from.relativize(file).toString());
                if (!Files.exists(target)) {
                    Files.copy(file, target);
                }
            }
        }
    }

    static void evict() {
        while (MemoryPool.process().evictIdle(0, null)) {
            // Each turn evicts a table.
        }
    }

    private Path table() {
        return folder.resolve("tables/t-1");
    }

    private List<Path> dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(table())) {
            return files.filter(file -> file.toString().endsWith(".snappy.parquet"))
                    .sorted()
                    .toList();
        }
    }

    private void run(String... statements) {
        for (String sql : statements) {
            session.sql(sql).collectAsList();
        }
    }

    private String rows(String sql) {
        return session.sql(sql).collectAsList().toString();
    }
}
