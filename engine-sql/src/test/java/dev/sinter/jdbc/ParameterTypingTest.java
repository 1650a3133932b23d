package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.JvmZone;
import dev.sinter.Session;
import dev.sinter.UDF1;
import dev.sinter.types.DataTypes;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM is in New York and the session in Tokyo. The row with id 1 is at 09:00 in New York, in both columns. */
@Isolated
class ParameterTypingTest {
    @RegisterExtension
    final JvmZone jvm = new JvmZone();

    private Session session;
    private Connection connection;
    private Timestamp nine;

    public record Event(Timestamp n, Timestamp d) {}

    @BeforeEach
    void connect() throws SQLException {
        jvm.set("America/New_York");
        nine = Timestamp.valueOf("2024-03-01 09:00:00");
        session = Session.builder().config("time_zone", "Asia/Tokyo").build();
        connection = session.dataSource().getConnection();
        run(connection, "CREATE TABLE t (id INT, n TIMESTAMP_NTZ, i TIMESTAMP, d DATE)", """
                INSERT INTO t VALUES (1, TIMESTAMP_NTZ'2024-03-01 09:00', TIMESTAMP'2024-03-01 14:00:00Z', DATE'2024-03-01'),
                    (2, TIMESTAMP_NTZ'2024-03-01 10:00', TIMESTAMP'2024-03-01 15:00:00Z', DATE'2024-03-02')
                """);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        session.close();
    }

    private PreparedStatement prepare(String sql, Object value) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 1; i <= statement.getParameterMetaData().getParameterCount(); i++) {
            statement.setObject(i, value);
        }
        return statement;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM t WHERE n <= (SELECT ?)",
                "SELECT id FROM t WHERE i <= (SELECT ?)",
                "SELECT id FROM t WHERE n IN (SELECT ?)",
                "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM VALUES (?) v(p) WHERE n <= p)",
                "WITH v AS (SELECT ? AS p) SELECT id FROM t JOIN v ON n <= p",
                "WITH v AS (SELECT ? AS p) SELECT id FROM t JOIN v ON i <= p"
            })
    void aTimeFindsItsColumnThroughSubqueries(String query) throws SQLException {
        ResultSet rows = prepare(query, nine).executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(1);
        assertThat(rows.next()).isFalse();
    }

    @Test
    void aTimeIsStoredThroughACte() throws SQLException {
        prepare("INSERT INTO t (id, n) WITH v AS (SELECT ? AS p) SELECT 3, p FROM v", nine)
                .executeUpdate();
        assertThat(session.sql("SELECT string(n) FROM t WHERE id = 3").first().getString(0))
                .isEqualTo("2024-03-01 09:00:00");
    }

    @Test
    void deletesOnlyEarlierRowsWhateverTheOtherParametersDo() throws SQLException {
        PreparedStatement delete = connection.prepareStatement("DELETE FROM t WHERE n < ? AND id < ? + ?");
        delete.setTimestamp(1, Timestamp.valueOf("2024-03-01 09:30:00"));
        delete.setInt(2, 5);
        delete.setInt(3, 5);
        assertThat(delete.executeUpdate()).isOne();
        assertThat(query(connection, "SELECT id FROM t")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "% = ?",
                "? >= %",
                "% BETWEEN ? AND ?",
                "? BETWEEN % AND % + INTERVAL 1 MINUTE",
                "% IN (?, ?)",
                "% - INTERVAL 1 DAY = ? - INTERVAL 1 DAY",
                "% = timestampadd(MINUTE, id - 1, ?)",
                "% = date_trunc('hour', ?)",
                "% = coalesce(?, %)",
                "coalesce(?, %) = ? AND id = 1",
                "% = CASE WHEN id > 0 THEN ? END",
                "greatest(%, ?) = least(%, ?)",
                "nullif(%, ?) IS NULL",
                "% - ? = INTERVAL 0 HOURS",
                "timestampdiff(MINUTE, ?, %) = 0",
                "hour(%) = hour(?)",
                "(%, id) <= (?, 1)",
                "(n, i) IN ((?, ?))",
                "array_contains(array(%), ?)",
                "exists(array(%), x -> x = ?)",
                "? IN (SELECT % FROM t u WHERE u.id = t.id)",
                "id IN (SELECT id FROM t GROUP BY id HAVING max(%) = ?)",
                "id = 1 AND EXISTS (SELECT % FROM t INTERSECT SELECT ?)",
                "n = CAST(? AS TIMESTAMP_NTZ) AND i = CAST(? AS TIMESTAMP)",
                "n = CASE WHEN i = ? THEN ? END"
            })
    void meetsEachKindOfTimestampAsThatKind(String condition) throws SQLException {
        for (String column : List.of("n", "i")) {
            String sql = "SELECT id FROM t WHERE " + condition.replace("%", column);
            assertThat(lines(prepare(sql, nine).executeQuery())).as(sql).containsExactly("1");
        }
    }

    @Test
    void meetsDatesListsAndTheJavaApiLikewise() throws SQLException {
        Timestamp evening = Timestamp.valueOf("2024-03-01 20:00:00");
        for (String condition : List.of("d = CAST(? AS DATE)", "d = to_date(?)", "datediff(?, d) = 0", "d < ?")) {
            assertThat(lines(prepare("SELECT id FROM t WHERE " + condition, evening)
                            .executeQuery()))
                    .as(condition)
                    .containsExactly("1");
        }
        Timestamp[] array = {nine};
        for (Object list : List.of(List.of(nine), array, connection.createArrayOf("timestamp", array))) {
            assertThat(lines(prepare("SELECT id FROM t WHERE n IN (?) AND i IN (?)", list)
                            .executeQuery()))
                    .containsExactly("1");
        }
        assertThat(session.sql(
                                "SELECT id FROM t WHERE n = :t AND i = :t AND n IN (:all)",
                                Map.of("t", nine, "all", List.of(nine)))
                        .collectAsList())
                .hasToString("[[1]]");
        session.udf().register("shown", (UDF1<Timestamp, String>) Timestamp::toString, DataTypes.StringType);
        assertThat(session.sql("SELECT shown(n), shown(i), shown(d) FROM t WHERE id = 1")
                        .first())
                .hasToString("[2024-03-01 09:00:00.0,2024-03-01 09:00:00.0,2024-03-01 00:00:00.0]");
        assertThat(session.table("t").filter("id = 1").as(Event.class).first())
                .isEqualTo(new Event(nine, Timestamp.valueOf("2024-03-01 00:00:00")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INTO u VALUES (?, ?)",
                "INTO u (i, n) VALUES (?, ?), (?, coalesce(?, NULL))",
                "INTO u SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM u)",
                "INTO u SELECT * FROM VALUES (?, ?)",
                "INTO u WITH one AS (SELECT 1) SELECT ? AS a, ? FROM one UNION ALL SELECT ?, ? LIMIT 2",
                "OVERWRITE u VALUES (? + INTERVAL 0 HOURS, ?)",
                "INTO u PARTITION (i = ?) VALUES (?)"
            })
    void isStoredAsItsColumnsKind(String insert) throws SQLException {
        run(connection, "CREATE TABLE u (n TIMESTAMP_NTZ, i TIMESTAMP) PARTITIONED BY (i)");
        PreparedStatement statement = prepare("INSERT " + insert, nine);
        statement.executeUpdate();
        statement.addBatch();
        statement.executeBatch();
        assertThat(query(connection, "SELECT * FROM u")).containsOnly("2024-03-01 09:00:00|2024-03-01 23:00:00");
    }

    @Test
    void failsABatchWhoseColumnsChangeTheirKind() throws SQLException {
        PreparedStatement insert = prepare("INSERT INTO t (n) VALUES (?)", nine);
        insert.addBatch();
        run(connection, "CREATE OR REPLACE TABLE t (n TIMESTAMP)");
        assertFails("40001", insert::executeBatch);
    }

    @Test
    void describesEachParameterWhateverTheOthersDo() throws SQLException {
        ParameterMetaData parameters = connection
                .prepareStatement("DELETE FROM t WHERE id < ? + ? AND n < ? AND (d, id) > (?, ?) AND i IN (?)")
                .getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int i = 1; i <= parameters.getParameterCount(); i++) {
            types.add(parameters.getParameterTypeName(i));
        }
        assertThat(types).containsExactly("unknown", "unknown", "timestamp_ntz", "date", "int", "timestamp");
        ParameterMetaData faulty =
                connection.prepareStatement("DELETE FROM t WHERE nn < ?").getParameterMetaData();
        assertFails("42703", () -> faulty.getParameterType(1));
    }

    @Test
    void givesDaysAsTheJvmShowsThem() throws SQLException {
        ResultSet rows = connection.createStatement().executeQuery("SELECT d, i FROM t WHERE id = 2");
        rows.next();
        assertThat(rows.getTimestamp(1)).isEqualTo(Timestamp.valueOf("2024-03-02 00:00:00"));
        assertThat(rows.getDate(2)).isEqualTo(Date.valueOf("2024-03-01"));
        jvm.set("America/Sao_Paulo");
        ResultSet skipped =
                connection.createStatement().executeQuery("SELECT DATE'2018-11-04', TIMESTAMP_NTZ'2018-11-04 00:30'");
        skipped.next();
        assertThat(skipped.getTimestamp(1)).hasToString("2018-11-04 01:00:00.0");
        assertFails("22003", () -> skipped.getTimestamp(2));
    }

    @Test
    void storesMicrosecondsAndRoundsToFloatingPoint() throws SQLException {
        PreparedStatement select = connection.prepareStatement("SELECT ?, ?, 100.00 / 3");
        select.setObject(1, Instant.ofEpochSecond(-1, 999_999_999));
        select.setObject(2, Duration.ofNanos(1999));
        ResultSet rows = select.executeQuery();
        rows.next();
        assertThat(rows.getObject(1, Instant.class)).isEqualTo(Instant.ofEpochSecond(-1, 999_999_000));
        assertThat(rows.getObject(2)).isEqualTo(Duration.ofNanos(1000));
        assertThat(rows.getDouble(3))
                .isEqualTo(rows.getBigDecimal(3).doubleValue())
                .isBetween(33.33, 33.34);
        assertThat(rows.getFloat(3)).isEqualTo(33.333332f);
    }
}
