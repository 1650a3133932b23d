package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table's files stay for as long as anyone reads them, and no longer. */
class VanishingFilesTest {
    @TempDir
    Path folder;

    private List<Path> dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
    }

    /** A scalar subquery runs after the snapshots are taken, and before the other scans are planned. */
    @ParameterizedTest
    @ValueSource(strings = {"", "INSERT INTO answer "})
    void aTableIsDroppedBeforeItsScanBegins(String target) throws IOException {
        try (Session session = Session.open(folder);
                Session other = session.newSession()) {
            session.sql("CREATE TEMPORARY TABLE answer (a BIGINT, b BIGINT)");
            session.sql("CREATE TABLE t (id BIGINT)");
            session.sql("INSERT INTO t SELECT id FROM range(1000)");
            session.sql("CHECKPOINT");
            session.udf().register("meanwhile", (LongUnaryOperator) value -> {
                other.sql("DROP TABLE IF EXISTS t");
                return value;
            });
            String query = "SELECT (SELECT max(meanwhile(id)) FROM range(3)), (SELECT sum(id * id) FROM t)";
            Object rows = session.sql(target + query).collectAsList();
            assertThat(target.isEmpty() ? rows : session.table("answer").collectAsList())
                    .hasToString("[[2,332833500]]");
            session.sql("CHECKPOINT");
            assertThat(dataFiles()).isEmpty();
        }
    }

    @Test
    void aResultOutlastsTheRollbackOfItsRows() throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:" + folder + ";threads=1");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id BIGINT, s STRING)");
            // The first load of an empty table would stay in memory.
            statement.execute("INSERT INTO t VALUES (0, '')");
            connection.setAutoCommit(false);
            for (int load = 0; load < 3; load++) {
                statement.execute("INSERT INTO t SELECT id, repeat('x', 100) FROM range(100000)");
            }
            assertThat(dataFiles()).hasSizeGreaterThan(2);
            long count = 0;
            try (ResultSet rows = statement.executeQuery("SELECT id, s FROM t")) {
                connection.rollback();
                while (rows.next()) {
                    count++;
                }
            }
            assertThat(count).isEqualTo(300_001);
            assertThat(dataFiles()).isEmpty();
        }
    }

    @Test
    void backupsAndPurgesGoOnWhileATableIsReplaced(@TempDir Path backups) {
        try (Session session = Session.open(folder)) {
            session.sql("CREATE TABLE t AS SELECT id FROM range(10)");
            CompletableFuture<Void> upkeep = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 8; i++) {
                    Path backup = backups.resolve("b" + i);
                    session.sql("BACKUP DATABASE TO '" + backup + "'");
                    session.sql("CHECKPOINT PURGE");
                    try (Session restored = Session.open(backup)) {
                        assertThat(restored.table("t").count()).isEqualTo(10);
                    }
                }
            });
            for (int i = 0; i < 500 && !upkeep.isDone(); i++) {
                session.sql("CREATE OR REPLACE TABLE t AS SELECT id FROM t");
            }
            upkeep.join();
        }
    }

    @Test
    void aPurgeRemovesAFileThatALongTransactionFilledAndEmptied() throws IOException {
        try (Session session = Session.open(folder)) {
            session.sql("CREATE TABLE t (id BIGINT, s STRING)");
            session.sql("BEGIN");
            session.sql("INSERT INTO t SELECT id, repeat('x', 100) FROM range(100000)");
            List<Path> emptied = dataFiles();
            session.sql("DELETE FROM t");
            while (dataFiles().size() == emptied.size()) {
                session.sql("INSERT INTO t SELECT id, repeat('y', 1000) FROM range(1000)");
            }
            session.sql("COMMIT");
            session.sql("CHECKPOINT PURGE");
            assertThat(dataFiles()).doesNotContainAnyElementsOf(emptied);
        }
    }

    @Test
    void aPurgeRemovesATableThatOneTransactionMadeAndDropped() throws IOException {
        try (Session session = Session.open(folder)) {
            session.transaction(() -> {
                session.sql("CREATE TABLE scratch AS SELECT id, repeat('x', 100) AS s FROM range(100000)");
                session.sql("DROP TABLE scratch");
            });
            session.sql("CHECKPOINT PURGE");
            assertThat(dataFiles()).isEmpty();
        }
    }
}
