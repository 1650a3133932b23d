package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JdbcTest {
    private static final String ENDLESS = "SELECT id FROM range(9000000000000000000)";

    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sinter:time_zone=Asia/Tokyo; threads=2;", "anyone", "");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private ResultSet firstRow(String sql) throws SQLException {
        ResultSet rows = statement.executeQuery(sql);
        assertThat(rows.next()).isTrue();
        return rows;
    }

    private static void assertFails(String sqlState, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getSQLState()).as(e.getMessage()).startsWith(sqlState));
    }

    private static void drain(ResultSet rows) throws SQLException {
        while (rows.next()) {
            rows.getLong(1);
        }
    }

    @Test
    void checksTheUrl() throws SQLException {
        assertThat(new SinterDriver().connect("jdbc:other:", null)).isNull();
        assertFails("08001", () -> DriverManager.getConnection("jdbc:sinter:threads"));
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:treads=2"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("treads");
    }

    @Test
    void tellsCommandsFromQueries() throws SQLException {
        assertThat(statement.execute("CREATE TABLE t (a INT)")).isFalse();
        assertThat(statement.getResultSet()).isNull();
        assertThat(statement.getUpdateCount()).isZero();
        statement.executeUpdate("INSERT INTO t VALUES (5)");
        assertThat(statement.execute("SELECT a FROM t")).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        ResultSet rows = statement.getResultSet();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(rows.isClosed()).isTrue();
        assertFails("07003", () -> statement.executeUpdate("SELECT a FROM t"));
        try (Connection other = DriverManager.getConnection("jdbc:sinter:")) {
            assertFails("42", () -> other.createStatement().execute("SELECT a FROM t"));
        }
    }

    @Test
    void streamsAcrossBatches() throws SQLException {
        ResultSet rows = statement.executeQuery(ENDLESS);
        assertFails("24000", () -> rows.getLong(1));
        for (long expected = 0; expected < 10_000; expected++) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getLong("ID")).isEqualTo(expected);
        }
        assertThat(rows.getRow()).isEqualTo(10_000);
        assertFails("07009", () -> rows.getString(2));
        assertFails("42703", () -> rows.getString("other"));
    }

    @Test
    void describesAndPrintsAsSparkDoes() throws SQLException {
        ResultSet rows = firstRow("SELECT CAST(1.5 AS DECIMAL(15, 2)) AS d, array('a', NULL) AS a, 1e10 AS x");
        ResultSetMetaData columns = rows.getMetaData();
        assertThat(columns.getColumnTypeName(1)).isEqualTo("decimal(15,2)");
        assertThat(columns.getColumnTypeName(2)).isEqualTo("array<string>");
        assertThat(columns.getColumnType(1)).isEqualTo(Types.DECIMAL);
        assertThat(columns.getScale(1)).isEqualTo(2);
        assertThat(columns.getColumnLabel(3)).isEqualTo("x");
        assertThat(List.of(rows.getString(1), rows.getString(2), rows.getString(3)))
                .containsExactly("1.50", "[\"a\",null]", "1.0E10");
    }

    @Test
    void givesObjectsOfTheDeclaredClass() throws Exception {
        ResultSet rows = firstRow("SELECT true, 1Y, 1S, 1, 1L, 1F, 1D, 1.0, 'a', X'00', DATE '2020-01-02',"
                + " TIMESTAMP '2020-01-02 09:00:00', INTERVAL '1' DAY, INTERVAL '1' YEAR, array(1)");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            assertThat(rows.getObject(i))
                    .isInstanceOf(Class.forName(rows.getMetaData().getColumnClassName(i)));
        }
        assertThat(rows.getDate(11).toLocalDate()).isEqualTo(LocalDate.of(2020, 1, 2));
        assertThat(rows.getTimestamp(12).toInstant()).isEqualTo(Instant.parse("2020-01-02T00:00:00Z"));
        assertThat(rows.getObject(12, LocalDateTime.class)).isEqualTo(LocalDateTime.of(2020, 1, 2, 9, 0));
    }

    @Test
    void marksNulls() throws SQLException {
        ResultSet rows = firstRow("SELECT CAST(NULL AS INT), 0");
        assertThat(rows.getInt(1)).isZero();
        assertThat(rows.wasNull()).isTrue();
        assertThat(rows.getString(2)).isEqualTo("0");
        assertThat(rows.wasNull()).isFalse();
        assertThat(rows.getBigDecimal(1)).isNull();
        assertThat(rows.wasNull()).isTrue();
    }

    @Test
    void reportsFailuresFromExecuteAndStaysUsable() throws SQLException {
        assertFails("42601", () -> statement.execute("SELEC 1"));
        assertFails("22012", () -> statement.execute("SELECT 1 / id FROM range(3)"));
        assertThat(firstRow("SELECT 1").getInt(1)).isOne();
    }

    @Test
    void neverEndsAFailedResultQuietly() throws SQLException {
        ResultSet rows = firstRow(ENDLESS);
        statement.cancel();
        assertFails("57014", () -> drain(rows));
        assertFails("57014", rows::next);
        assertThat(firstRow("SELECT 1").getInt(1)).isOne();
    }

    @Test
    void timesOut() throws SQLException {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> drain(statement.executeQuery(ENDLESS))).isInstanceOf(SQLTimeoutException.class);
    }

    @Test
    void closesWhatAConnectionOpened() throws SQLException {
        ResultSet rows = firstRow(ENDLESS);
        connection.close();
        assertThat(statement.isClosed()).isTrue();
        assertFails("24000", rows::next);
        assertFails("08003", connection::createStatement);
    }

    @Test
    void refusesByName() {
        assertThatThrownBy(() -> connection.prepareCall("x"))
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageContaining("Connection.prepareCall");
        assertFails("0A000", () -> connection.createBlob());
    }
}
