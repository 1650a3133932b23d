package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Two transactions and an onlooker under auto-commit, step by step: the classic anomalies, and JDBC's rules. */
@ParameterizedClass
@EnumSource(Place.class)
class TransactionTest {
    private static final String ALL = "SELECT * FROM t ORDER BY id";

    @Parameter
    Place place;

    private Session session;
    private Connection first;
    private Connection second;
    private Connection onlooker;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        session = place.open(folder);
        first = session.dataSource().getConnection();
        second = session.dataSource().getConnection();
        onlooker = session.dataSource().getConnection();
        run(
                onlooker,
                "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
                "INSERT INTO t VALUES (1, 10), (2, 20)",
                "CREATE TABLE u AS SELECT 0 AS n");
        first.setAutoCommit(false);
        second.setAutoCommit(false);
    }

    @AfterEach
    void close() throws SQLException {
        first.close();
        second.close();
        onlooker.close();
        session.close();
    }

    private static void assertLoses(Connection connection) {
        assertThatThrownBy(connection::commit)
                .isInstanceOfSatisfying(
                        SQLTransactionRollbackException.class,
                        e -> assertThat(e.getSQLState()).isEqualTo("40001"));
    }

    @Test
    void nobodyReadsWhatIsNotCommitted() throws SQLException {
        run(first, "UPDATE t SET n = 11 WHERE id = 1", "INSERT INTO t VALUES (3, 30)");
        assertThat(query(first, ALL)).containsExactly("1|11", "2|20", "3|30");
        assertThat(query(second, ALL)).containsExactly("1|10", "2|20");
        assertThat(query(onlooker, ALL)).containsExactly("1|10", "2|20");
        first.commit();
        assertThat(query(onlooker, ALL)).containsExactly("1|11", "2|20", "3|30");
    }

    @Test
    void theSnapshotHoldsForTablesThatAreFirstReadLater() throws SQLException {
        assertThat(query(first, ALL)).hasSize(2);
        run(onlooker, "INSERT INTO t VALUES (3, 30)", "UPDATE u SET n = 1", "CREATE TABLE v (a INT)");
        assertThat(query(first, ALL)).hasSize(2);
        assertThat(query(first, "SELECT * FROM u")).containsExactly("0");
        assertFails("42P01", () -> query(first, "SELECT * FROM v"));
        first.commit();
        assertThat(query(first, "SELECT * FROM u")).containsExactly("1");
    }

    @Test
    void aSnapshotOutlastsItsTables() throws SQLException {
        query(first, ALL);
        run(onlooker, "CREATE OR REPLACE TABLE t AS SELECT 'new' AS s", "DROP TABLE u");
        assertThat(query(first, "SELECT sum(t.n), count(u.n) FROM t, u")).containsExactly("30|2");
        run(first, "INSERT INTO u VALUES (5)");
        assertLoses(first);
        assertThat(query(first, "SELECT * FROM t")).containsExactly("new");
    }

    @Test
    void noUpdateIsLost() throws SQLException {
        run(first, "UPDATE t SET n = n + 1 WHERE id = 1");
        run(second, "UPDATE u SET n = 7", "UPDATE t SET n = n + 5 WHERE id = 1");
        first.commit();
        assertLoses(second);
        second.rollback();
        assertThat(query(second, "SELECT t.n, u.n FROM t, u WHERE id = 1")).containsExactly("11|0");

        run(second, "DELETE FROM t WHERE id = 2");
        run(onlooker, "UPDATE t SET n = 0 WHERE id = 2");
        assertLoses(second);
    }

    @Test
    void writersOfDifferentRowsBothCommit() throws SQLException {
        run(first, "UPDATE t SET n = 11 WHERE id = 1", "INSERT INTO t VALUES (3, 30), (5, 50)");
        run(second, "INSERT INTO t VALUES (4, 40), (6, 60)", "UPDATE t SET n = n + 1 WHERE id % 2 = 0");
        run(second, "DELETE FROM t WHERE id = 6");
        first.commit();
        second.commit();
        assertThat(query(onlooker, ALL)).containsExactly("1|11", "2|21", "3|30", "4|41", "5|50");
    }

    @Test
    void aKeyThatAnotherTookIsAConflictAndOneThatIsSeenAViolation() throws SQLException {
        run(first, "INSERT INTO t VALUES (3, 1)");
        run(second, "INSERT INTO t VALUES (3, 2)");
        assertFails("23505", () -> run(first, "INSERT INTO t VALUES (4, 0), (3, 0)"));
        first.commit();
        assertLoses(second);
        assertThat(query(onlooker, ALL)).containsExactly("1|10", "2|20", "3|1");
    }

    @Test
    void onlySerializableTransactionsPreventWriteSkew() throws SQLException {
        for (int level : new int[] {Connection.TRANSACTION_REPEATABLE_READ, Connection.TRANSACTION_SERIALIZABLE}) {
            first.setTransactionIsolation(level);
            second.setTransactionIsolation(level);
            run(first, "UPDATE t SET n = (SELECT max(n) FROM u)");
            run(second, "UPDATE u SET n = (SELECT max(n) FROM t)");
            first.commit();
            if (level == Connection.TRANSACTION_SERIALIZABLE) {
                assertLoses(second);
            } else {
                second.commit();
            }
        }
    }

    @Test
    void readCommittedSeesEachCommitUntilItWrites() throws SQLException {
        first.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        assertThat(query(first, "SELECT * FROM u")).containsExactly("0");
        run(onlooker, "UPDATE u SET n = 1", "CREATE TABLE v AS SELECT 2");
        assertThat(query(first, "SELECT * FROM u, v")).containsExactly("1|2");
        run(first, "UPDATE u SET n = n + 1");
        assertThat(query(first, "SELECT * FROM u")).containsExactly("2");
        assertFails("25001", () -> first.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE));
        first.commit();
        assertThat(query(onlooker, "SELECT * FROM u")).containsExactly("2");
    }

    @Test
    void changesOfAWholeTableLoseNoRowsOfOthers() throws SQLException {
        for (String whole : List.of(
                "TRUNCATE TABLE u",
                "INSERT OVERWRITE u VALUES (1)",
                "ALTER TABLE u ADD COLUMN c INT",
                "ALTER TABLE u RENAME TO w",
                "CREATE OR REPLACE TABLE u AS SELECT * FROM u",
                "DROP TABLE u")) {
            run(first, whole);
            run(onlooker, "INSERT INTO u VALUES (1)");
            assertLoses(first);
        }
        assertThat(query(onlooker, "SELECT sum(n) FROM u")).containsExactly("6");
    }

    @Test
    void rowsThatWereWrittenUnderAnOldDefinitionConflict() throws SQLException {
        for (String alter : List.of("ADD CONSTRAINT small CHECK (n < 5)", "ADD COLUMN c INT")) {
            run(first, alter.contains("CHECK") ? "INSERT INTO u VALUES (9)" : "INSERT INTO u VALUES (1)");
            run(onlooker, "ALTER TABLE u " + alter);
            assertLoses(first);
        }
        assertThat(query(onlooker, "SELECT count(*) FROM u")).containsExactly("1");
    }

    @Test
    void definitionsAreSeenAtTheCommitAndConflictByName() throws SQLException {
        run(first, "CREATE SCHEMA s", "CREATE TABLE s.a AS SELECT 1 AS x", "CREATE VIEW v AS SELECT * FROM s.a");
        run(second, "CREATE TABLE b AS SELECT 2 AS x");
        assertThat(lines(first.getMetaData().getTables(null, "s", "%", null), "TABLE_NAME"))
                .containsExactly("a");
        assertThat(lines(onlooker.getMetaData().getTables(null, "s", "%", null)))
                .isEmpty();
        second.commit();
        first.commit();
        assertThat(query(onlooker, "SELECT * FROM v, b")).containsExactly("1|2");

        run(first, "CREATE TABLE c (x INT)");
        run(second, "CREATE VIEW c AS SELECT 1");
        first.commit();
        assertLoses(second);

        run(first, "DROP SCHEMA s CASCADE");
        run(onlooker, "CREATE TABLE s.late (x INT)");
        assertLoses(first);
        run(first, "CREATE TABLE s.orphan (x INT)");
        run(onlooker, "DROP SCHEMA s CASCADE");
        assertLoses(first);
    }

    @Test
    void aSharedCacheShowsEachReaderItsOwnRows() throws SQLException {
        run(first, "CREATE VIEW total AS SELECT sum(n) AS s FROM t", "CACHE TABLE total", "COMMIT");
        assertThat(query(second, "SELECT * FROM total")).containsExactly("30");
        run(onlooker, "INSERT INTO t VALUES (3, 1)");
        run(first, "CREATE OR REPLACE TABLE t AS SELECT 1 AS id, 99 AS n");
        for (int i = 0; i < 2; i++) {
            assertThat(query(first, "SELECT * FROM total")).containsExactly("99");
            assertThat(query(second, "SELECT * FROM total")).containsExactly("30");
            assertThat(query(onlooker, "SELECT * FROM total")).containsExactly("31");
        }
    }

    @Test
    void noCacheOutlivesTheViewThatItRead() throws SQLException {
        run(onlooker, "CREATE VIEW base AS SELECT 1 AS x", "CREATE VIEW top AS SELECT * FROM base");
        run(first, "CREATE OR REPLACE VIEW base AS SELECT 2 AS x");
        run(onlooker, "CACHE TABLE top");
        run(second, "CACHE TABLE mine AS SELECT * FROM base");
        first.commit();
        second.commit();
        assertThat(query(onlooker, "SELECT * FROM top")).containsExactly("2");
        assertThat(query(second, "SELECT * FROM mine")).containsExactly("2");
    }

    @Test
    void preparedStatementsFollowARollback() throws SQLException {
        PreparedStatement read = first.prepareStatement("SELECT * FROM u");
        PreparedStatement write = first.prepareStatement("UPDATE u SET n = n + 1");
        for (int round = 0; round < 2; round++) {
            run(first, "CREATE OR REPLACE TABLE u AS SELECT 'x' AS s, 100 AS n");
            for (int i = 1; i <= 3; i++) {
                write.executeUpdate();
                assertThat(lines(read.executeQuery())).containsExactly("x|" + (100 + i));
            }
            first.rollback();
            for (int i = 1; i <= 3; i++) {
                write.executeUpdate();
                assertThat(lines(read.executeQuery())).containsExactly(String.valueOf(3 * round + i));
            }
            first.commit();
        }
    }

    @Test
    void batchesAreAPartOfTheTransaction() throws SQLException {
        PreparedStatement insert = first.prepareStatement("INSERT INTO t VALUES (?, 0 + ?)");
        for (int id : new int[] {3, 4, 3}) {
            insert.setInt(1, id);
            insert.setInt(2, id);
            insert.addBatch();
        }
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(1, 1));
        PreparedStatement plain = first.prepareStatement("INSERT INTO u VALUES (?)");
        plain.setInt(1, 1);
        plain.addBatch();
        plain.executeBatch();
        assertThat(query(first, "SELECT count(*) FROM t, u")).containsExactly("8");
        first.rollback();
        assertThat(query(first, "SELECT count(*) FROM t, u")).containsExactly("2");
    }

    @Test
    void savepointsUndoAPart() throws SQLException {
        Savepoint start = first.setSavepoint();
        run(first, "INSERT INTO t VALUES (3, 30)");
        Savepoint named = first.setSavepoint("named");
        run(first, "UPDATE t SET n = 0", "DROP TABLE u");
        run(onlooker, "UPDATE t SET n = 21 WHERE id = 2", "INSERT INTO u VALUES (1)");
        first.rollback(named);
        first.releaseSavepoint(named);
        assertFails("3B001", () -> first.rollback(named));
        assertFails("3B001", () -> second.rollback(start));
        assertFails("25000", onlooker::setSavepoint);
        assertThat(named.getSavepointName()).isEqualTo("named");
        assertThat(start.getSavepointId()).isPositive();
        // What was undone conflicts with nobody.
        first.commit();
        assertFails("3B001", () -> first.rollback(start));
        assertThat(query(onlooker, ALL)).containsExactly("1|10", "2|21", "3|30");
    }

    @Test
    void resultsStayOpenAcrossTheEnd() throws SQLException {
        run(first, "CREATE TABLE big AS SELECT id FROM range(300000)");
        ResultSet rows = first.createStatement().executeQuery("SELECT id FROM big");
        assertThat(rows.next()).isTrue();
        first.rollback();
        assertThat(lines(rows)).hasSize(299_999);
    }

    @Test
    void closingRollsBackAndAutoCommitCommits() throws SQLException {
        run(first, "DELETE FROM t WHERE id = 1");
        run(second, "BEGIN", "DELETE FROM t WHERE id = 2");
        first.close();
        second.setAutoCommit(true);
        assertThat(query(onlooker, ALL)).containsExactly("1|10");

        run(second, "BEGIN", "DELETE FROM t");
        second.rollback();
        run(second, "BEGIN", "DELETE FROM t");
        second.endRequest();
        assertThat(query(second, ALL)).containsExactly("1|10");
    }
}
