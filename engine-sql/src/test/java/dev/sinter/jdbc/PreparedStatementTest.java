package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PreparedStatementTest {
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sinter:time_zone=Asia/Tokyo;threads=2");
        run(connection, "CREATE TABLE t (id INT NOT NULL, name VARCHAR(5), price DECIMAL(6, 2))");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private static void add(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        statement.addBatch();
    }

    @Test
    void passesValuesOfEveryKind() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?");
        Object[][] cases = {
            {true, "true"},
            {(byte) 1, "1"},
            {2.5f, "2.5"},
            {new BigDecimal("1E+3"), "1000"},
            {"'; --\\", "'; --\\"},
            {BigInteger.TEN.pow(30), "1" + "0".repeat(30)},
            {Date.valueOf("2024-02-29"), "2024-02-29"},
            {Instant.EPOCH, "1970-01-01 09:00:00"},
            {OffsetDateTime.parse("2024-01-01T00:00+09:00"), "2024-01-01 00:00:00"},
            {TimeUnit.DAYS, "DAYS"},
            {new int[] {1, 2}, "[1,2]"},
            {List.of(1, 5_000_000_000L), "[1,5000000000]"},
            {List.of(), "[]"},
            {Map.of("a", List.of(1.5)), "{\"a\":[1.5]}"},
            {new StringReader("text"), "text"},
            {connection.createArrayOf("VARCHAR", new String[] {"a", null}), "[\"a\",null]"},
            {connection.createStruct("struct<x: int>", new Object[] {1}), "{\"x\":1}"},
            {null, "null"}
        };
        for (Object[] example : cases) {
            echo.setObject(1, example[0]);
            assertThat(lines(echo.executeQuery())).containsExactly((String) example[1]);
        }
        echo.setObject(1, "12.345", Types.DECIMAL, 2);
        assertThat(lines(echo.executeQuery())).containsExactly("12.35");
        echo.setBinaryStream(1, new ByteArrayInputStream(new byte[] {65, 66, 67}), 2);
        assertThat(lines(echo.executeQuery())).containsExactly("AB");
        assertFails("22003", () -> echo.setObject(1, 1.5, Types.INTEGER));
        assertFails("22026", () -> echo.setCharacterStream(1, new StringReader("a"), 2));
        echo.setObject(1, new Object());
        assertFails("0A000", echo::executeQuery);
        echo.setObject(1, Instant.MAX);
        assertFails("22008", echo::executeQuery);
    }

    @Test
    void refusesMisuse() throws SQLException {
        assertFails("42601", () -> connection.prepareStatement("SELEC ?"));
        assertFails("0A000", () -> connection.prepareStatement("SELECT :x"));
        PreparedStatement statement = connection.prepareStatement("SELECT ?, '?' -- ?");
        assertFails("07009", () -> statement.setInt(2, 1));
        assertFails("07001", statement::executeQuery);
        statement.setInt(1, 1);
        assertFails("HY010", () -> statement.executeQuery("SELECT 1"));
        assertFails("07003", statement::executeUpdate);
        statement.clearParameters();
        assertFails("07001", statement::addBatch);
    }

    @Test
    void seesEachChangeAndCountsRows() throws SQLException {
        PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM t WHERE id IN (?)");
        count.setObject(1, List.of(1, 2, 7));
        assertThat(lines(count.executeQuery())).containsExactly("0");
        assertThat(connection.createStatement().executeUpdate("INSERT INTO t (id) SELECT id FROM range(5)"))
                .isEqualTo(5);
        assertThat(lines(count.executeQuery())).containsExactly("2");
        PreparedStatement delete = connection.prepareStatement("DELETE FROM t WHERE id < ?");
        add(delete, 2);
        add(delete, 2);
        add(delete, 3);
        assertThat(delete.executeBatch()).containsExactly(2, 0, 1);
        assertThat(delete.executeBatch()).isEmpty();
    }

    @Test
    void describesItselfBeforeItRuns() throws SQLException {
        PreparedStatement select = connection.prepareStatement(
                "SELECT name, price FROM t WHERE price > ? AND id BETWEEN ? AND 9 AND ? IS NULL LIMIT ?");
        ParameterMetaData parameters = select.getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int i = 1; i <= parameters.getParameterCount(); i++) {
            types.add(parameters.getParameterTypeName(i));
        }
        assertThat(types).containsExactly("decimal(6,2)", "int", "unknown", "int");
        assertThat(select.getMetaData().getColumnTypeName(2)).isEqualTo("decimal(6,2)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t (price, id) VALUES (?, ?)");
        assertThat(insert.getMetaData()).isNull();
        assertThat(insert.getParameterMetaData().getParameterType(2)).isEqualTo(Types.INTEGER);
        assertFails(
                "42P01",
                () -> connection.prepareStatement("SELECT ? FROM missing").getMetaData());
    }

    @Test
    void storesTheSameInABatchAsOneByOne() throws SQLException {
        Object[] numbers = {
            1,
            2L,
            (short) 3,
            4.555,
            5.5f,
            null,
            new BigDecimal("6.125"),
            new BigDecimal("7.1"),
            new BigDecimal("1E+2"),
            new BigDecimal("0.1234567890123456789012")
        };
        run(
                connection,
                "CREATE TABLE single (a INT, b STRING, c DECIMAL(6, 2), d DOUBLE, e ARRAY<BIGINT>)",
                "CREATE TABLE batched AS SELECT * FROM single");
        PreparedStatement single = connection.prepareStatement("INSERT INTO single VALUES (?, ?, ?, ?, ?)");
        PreparedStatement batched = connection.prepareStatement("INSERT INTO batched VALUES (?, ?, ?, ?, ?)");
        Random random = new Random(1);
        for (int row = 0; row < 40; row++) {
            for (int i = 1; i <= 5; i++) {
                Object value = numbers[random.nextInt(numbers.length)];
                single.setObject(i, i == 5 ? Arrays.asList(value) : value);
                batched.setObject(i, i == 5 ? Arrays.asList(value) : value);
            }
            assertThat(single.executeUpdate()).isOne();
            batched.addBatch();
        }
        assertThat(batched.executeBatch()).hasSize(40).containsOnly(1);
        assertThat(query(connection, "SELECT * FROM batched"))
                .hasSize(40)
                .isEqualTo(query(connection, "SELECT * FROM single"));
    }

    @Test
    void insertsLargeBatchesAndRowsOfNulls() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t (name, id) VALUES (?, ?)");
        for (int i = 0; i < 200_000; i++) {
            add(insert, i % 2 == 0 ? null : "n" + i % 100, i);
        }
        insert.executeBatch();
        assertThat(query(connection, "SELECT count(*), count(name), sum(id) FROM t"))
                .containsExactly("200000|100000|19999900000");
        run(connection, "CREATE TABLE n (a INT)");
        PreparedStatement nulls = connection.prepareStatement("INSERT INTO n VALUES (?)");
        add(nulls, (Object) null);
        add(nulls, (Object) null);
        nulls.executeBatch();
        assertThat(query(connection, "SELECT * FROM n")).containsExactly("null", "null");
    }

    @Test
    void publishesNothingOfAFaultyInsertBatch() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)");
        Object[][] faults = {
            {"23502", null, "a", 1},
            {"54006", 1, "too long", 1},
            {"22003", 1, "a", 10_000},
            {"22003", 1L << 40, "a", 1},
            {"42K09", "1", "a", 1},
            {"0A000", 1, new Object(), 1}
        };
        for (Object[] fault : faults) {
            add(insert, 1, "a", 1.5);
            add(insert, Arrays.copyOfRange(fault, 1, 4));
            assertThatThrownBy(insert::executeBatch).isInstanceOfSatisfying(BatchUpdateException.class, e -> {
                assertThat(e.getSQLState()).startsWith((String) fault[0]);
                assertThat(e.getUpdateCounts()).containsExactly(Statement.EXECUTE_FAILED, Statement.EXECUTE_FAILED);
            });
        }
        assertThat(query(connection, "SELECT * FROM t")).isEmpty();
    }

    @Test
    void stopsAnotherBatchAtItsFirstFailure() throws SQLException {
        Statement statement = connection.createStatement();
        statement.addBatch("INSERT INTO t (id) VALUES (1), (2)");
        statement.addBatch("SELECT 1");
        statement.addBatch("DELETE FROM t");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(2));
        assertThat(query(connection, "SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void usesCalendarsOnlyWhereThereIsNoZone() throws SQLException {
        run(connection, "CREATE TABLE times (i TIMESTAMP, w TIMESTAMP_NTZ, d DATE)");
        Calendar lima = Calendar.getInstance(TimeZone.getTimeZone("America/Lima"));
        Timestamp time = Timestamp.from(Instant.parse("2024-03-01T02:00:00Z"));
        PreparedStatement insert = connection.prepareStatement("INSERT INTO times VALUES (?, ?, ?)");
        insert.setTimestamp(1, time, lima);
        insert.setTimestamp(2, time, lima);
        insert.setDate(3, new Date(time.getTime()), lima);
        insert.executeUpdate();
        insert.addBatch();
        insert.executeBatch();
        PreparedStatement select = connection.prepareStatement("SELECT * FROM times WHERE i = ? AND w = ?");
        select.setTimestamp(1, time, lima);
        select.setTimestamp(2, time, lima);
        assertThat(lines(select.executeQuery()))
                .hasSize(2)
                .containsOnly("2024-03-01 11:00:00|2024-02-29 21:00:00|2024-02-29");
        ResultSet rows = select.executeQuery();
        rows.next();
        assertThat(List.of(rows.getTimestamp(1, lima), rows.getTimestamp("w", lima)))
                .containsOnly(time);
        assertThat(rows.getDate(3, lima).getTime())
                .isEqualTo(Instant.parse("2024-02-29T05:00:00Z").toEpochMilli());
    }
}
