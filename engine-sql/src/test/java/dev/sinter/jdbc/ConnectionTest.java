package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionTest {
    @Test
    void refusesWritesWhenReadOnly() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:")) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS a");
            assertFails("25000", connection::commit);
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            insert.setInt(1, 2);
            connection.setReadOnly(true);
            assertFails("25006", insert::execute);
            connection.setReadOnly(false);
            assertThat(insert.executeUpdate()).isOne();
        }
    }

    @Test
    void copyRunsInATransactionButNotWhenReadOnly(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("out.csv");
        String copy = "COPY (SELECT * FROM range(3)) TO '" + file.toString().replace('\\', '/') + "'";
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:")) {
            assertThat(connection.prepareStatement(copy).getMetaData()).isNull();
            connection.setReadOnly(true);
            assertFails("25006", () -> run(connection, copy));
            assertFails("25006", () -> run(connection, "EXPLAIN ANALYZE " + copy));
            connection.setReadOnly(false);
            assertThat(file).doesNotExist();
            connection.setAutoCommit(false);
            assertThat(connection.createStatement().executeUpdate(copy)).isEqualTo(3);
            assertThat(file).hasContent("id\n0\n1\n2");
        }
    }

    @Test
    void sharesTablesButNotViewsOrSettings() throws SQLException {
        SinterDataSource source = new SinterDataSource();
        source.setCatalog("connection test");
        try (Connection first =
                DriverManager.getConnection("jdbc:sinter:catalog=connection test;time_zone=Asia/Tokyo")) {
            run(first, "CREATE TABLE t AS SELECT 1 AS a", "CREATE TEMP VIEW v AS SELECT 2");
        }
        try (Connection second = source.getConnection()) {
            assertThat(query(second, "SELECT * FROM t")).containsExactly("1");
            assertFails("42P01", () -> query(second, "SELECT * FROM v"));
            assertThat(query(second, "SELECT current_timezone()")).doesNotContain("Asia/Tokyo");
        }
        assertThat(SinterDriver.dropCatalog("connection test")).isTrue();
        assertFails("08001", () -> DriverManager.getConnection("jdbc:sinter:catalog="));
    }

    @Test
    void limitsRowsAndClosesOnCompletion() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:")) {
            Statement statement = connection.createStatement();
            statement.setMaxRows(2);
            statement.closeOnCompletion();
            assertThat(statement.executeQuery("SELECT 1 WHERE false").isBeforeFirst())
                    .isFalse();
            ResultSet rows = statement.executeQuery("SELECT id FROM range(9000000000000000000)");
            assertThat(rows.isBeforeFirst()).isTrue();
            assertThat(lines(rows)).containsExactly("0", "1");
            assertThat(rows.next()).isFalse();
            assertThat(rows.isAfterLast()).isTrue();
            String text = "a\\'b";
            assertThat(query(
                            connection,
                            "SELECT " + statement.enquoteLiteral(text) + " AS "
                                    + statement.enquoteIdentifier("a`b", false)))
                    .containsExactly(text);
            rows.close();
            assertThat(statement.isClosed()).isTrue();
            connection.abort(Runnable::run);
            assertThat(connection.isValid(0)).isFalse();
            assertThatThrownBy(connection::getSchema).isInstanceOf(SQLNonTransientConnectionException.class);
        }
    }

    @Test
    void readsNestedValuesAndStreams() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:")) {
            ResultSet rows = connection
                    .createStatement()
                    .executeQuery(
                            "SELECT array(1, NULL, 3) AS a, named_struct('d', DATE '2024-01-02'), map('k', 1), 'é', array(array(7L))");
            rows.next();
            assertThat(rows.getArray("a").getArray()).isEqualTo(new Integer[] {1, null, 3});
            assertThat(lines(rows.getArray(1).getResultSet(2, 5))).containsExactly("2|null", "3|3");
            assertThat(rows.getObject(1, Long[].class)).containsExactly(1L, null, 3L);
            assertFails("22004", () -> rows.getObject(1, int[].class));
            assertThat(((Struct) rows.getObject(2)).getAttributes()).containsExactly(Date.valueOf("2024-01-02"));
            assertThat(rows.getObject(3)).isEqualTo(Map.of("k", 1));
            assertThat(rows.getCharacterStream(4).read()).isEqualTo('é');
            assertThat(rows.getBinaryStream(4).readAllBytes()).hasSize(2);
            assertFails("07006", () -> rows.getArray(4));
            assertThat(rows.getObject(5)).isEqualTo(List.of(List.of(7L)));
        }
    }
}
