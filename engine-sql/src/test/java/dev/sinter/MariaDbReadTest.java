package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server is in New York's zone, the JVM in Oslo and the session in Tokyo. Values are inserted in UTC. */
@EnabledIfEnvironmentVariable(
        named = "SINTER_MARIADB_URL",
        matches = ".+",
        disabledReason = "Needs a server: run Maven through .ci/with-mariadb")
@Isolated
@Timeout(60)
class MariaDbReadTest {
    private static final String URL = System.getenv("SINTER_MARIADB_URL");

    /** New York shows both as 01:30. */
    private static final String REPEATED_HOUR = "'2024-11-03 05:30:00'; '2024-11-03 06:30:00'";

    @RegisterExtension
    final JvmZone jvm = new JvmZone();

    private final Session session =
            Session.builder().config("time_zone", "Asia/Tokyo").build();
    private Connection server;

    @BeforeEach
    void connect() throws SQLException {
        jvm.set("Europe/Oslo");
        server = DriverManager.getConnection(URL);
    }

    @AfterEach
    void close() throws SQLException {
        server.close();
        session.close();
    }

    private void create(String declared, String values) throws SQLException {
        try (Statement statement = server.createStatement()) {
            statement.execute("SET time_zone = '+00:00', sql_mode = ''");
            statement.execute("CREATE OR REPLACE TABLE t (id SERIAL, v " + declared + ")");
            statement.execute("INSERT INTO t (v) VALUES (" + values.replace(";", "), (") + ")");
            statement.execute("SET time_zone = DEFAULT");
        }
    }

    private DataFrameReader query(String sql) {
        return session.read().format("jdbc").option("url", URL).option("query", sql);
    }

    private ResultSet streamed() throws SQLException {
        Statement statement = server.createStatement();
        statement.setFetchSize(1);
        return statement.executeQuery("SELECT v FROM t ORDER BY id");
    }

    private static String describe(DataFrame frame) {
        return frame.dtypes().get(0).getValue() + " "
                + frame.collectAsList().toString().replace("], [", "; ").replaceAll("^\\[\\[|]]$", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            BOOLEAN | 1; 0; NULL | boolean true; false; null
            TINYINT(1) | 1; 2; -1 | tinyint 1; 2; -1
            TINYINT(1) UNSIGNED | 1; 200 | smallint 1; 200
            TINYINT UNSIGNED | 255 | smallint 255
            SMALLINT UNSIGNED | 65535 | int 65535
            INT(2) ZEROFILL | 4294967295 | bigint 4294967295
            BIGINT UNSIGNED | 18446744073709551615 | decimal(20,0) 18446744073709551615
            BIT(1) | 1; 0; NULL | boolean true; false; null
            BIT(9) | 257 | binary 0x0101
            YEAR | 2024; 0 | smallint 2024; 0
            DECIMAL(10,2) UNSIGNED | 99999999.99 | decimal(10,2) 99999999.99
            DECIMAL(65,30) | 1.5 | decimal(38,18) 1.500000000000000000
            DOUBLE | 0.30000000000000004 | double 0.30000000000000004
            DATE | '1500-03-01'; '0000-00-00' | date 1500-03-01; null
            DATETIME(6) | '2024-03-31 02:30:00.000001'; 0 | timestamp_ntz 2024-03-31T02:30:00.000001; null
            TIMESTAMP(6) NULL | '2024-03-31 06:30:00.000001'; 0; NULL | timestamp 2024-03-31T06:30:00.000001Z; null; null
            TIMESTAMP NULL | '2024-03-10 06:59:59'; '2024-03-10 07:00:00' | timestamp 2024-03-10T06:59:59Z; 2024-03-10T07:00:00Z
            TIMESTAMP NULL | '2024-11-03 04:59:59'; '2024-11-03 07:00:00' | timestamp 2024-11-03T04:59:59Z; 2024-11-03T07:00:00Z
            TIMESTAMP NULL | '1970-01-01 00:00:01'; '2038-01-19 03:14:07' | timestamp 1970-01-01T00:00:01Z; 2038-01-19T03:14:07Z
            TIME(1) | '10:30:00.5' | time(6) 10:30:00.500
            TIME(1) | '-838:59:59.5' | string -838:59:59.5
            SET('a','b') | 'a,b' | string a,b
            JSON | '{"a":"😀"}' | string {"a":"😀"}
            BINARY(2) | x'ff' | binary 0xff00
            """)
    void keepsEveryValue(String declared, String values, String expected) throws SQLException {
        create(declared, values);
        assertThat(describe(session.read().jdbc(URL, "t", new Properties()).drop("id")))
                .isEqualTo(expected);
        assertThat(describe(session.read().jdbc(streamed()))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            FLOAT | 16777215; 1.2345678; NULL | ~~ | float 1.6777215E7; 1.2345678; null
            TINYINT(1) | 1; 0 | v INT | int 1; 0
            DATE | '2024-00-00'; 0 | v STRING | string 2024-00-00; 0000-00-00
            DATETIME | '2024-03-31 02:30:00'; '2024-00-01'; 0; NULL | v STRING | string 2024-03-31 02:30:00; 2024-00-01 00:00:00; 0000-00-00 00:00:00; null
            TIMESTAMP NULL | '2024-01-01 12:00:00' | v TIMESTAMP_NTZ | timestamp_ntz 2024-01-01T07:00
            """)
    void readsItsOwnQueriesExactly(String declared, String values, String custom, String expected) throws SQLException {
        create(declared, values);
        assertThat(describe(
                        query("SELECT v FROM t").option("customSchema", custom).load()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v FROM t WHERE v < '2024-11-03 03:00:00' ORDER BY id DESC;",
                "SELECT v, v, id + 1 FROM t ORDER BY id DESC LIMIT 2 -- the latest",
                "(SELECT v FROM t ORDER BY id DESC LIMIT 2)",
                "WITH u AS (SELECT * FROM t) SELECT v AS `a``b?` FROM u ORDER BY id DESC"
            })
    void tellsTheRepeatedHourApartAndLeavesTheQueryItsMeaning(String sql) throws SQLException {
        create("TIMESTAMP NULL", (sql.contains("LIMIT") ? "'2020-01-01'; " : "") + REPEATED_HOUR);
        assertThat(query(sql).load().collectAsList())
                .extracting(row -> row.getInstant(0))
                .containsExactly(Instant.parse("2024-11-03T06:30:00Z"), Instant.parse("2024-11-03T05:30:00Z"));
    }

    @Test
    void runsWhatIsNoSubquery() throws SQLException {
        create("TIMESTAMP NULL", "'2024-01-01 12:00:00'");
        server.createStatement().execute("CREATE OR REPLACE PROCEDURE p() SELECT v FROM t");
        assertThat(describe(query("CALL p()").load())).isEqualTo("timestamp 2024-01-01T12:00:00Z");
        assertThat(query("SHOW COLUMNS FROM t").load().count()).isEqualTo(2);
        assertThatThrownBy(query("SELECT w FROM t")::load).hasMessageContaining("Unknown column 'w'");
    }

    @Test
    void refusesWhatHasNoValueOrTwo() throws SQLException {
        create("DATE", "'2024-01-01'; '2024-02-00'");
        assertThatThrownBy(query("SELECT v FROM t")::load).hasMessageContainingAll("Row 2, column `v`", "customSchema");
        create("TIMESTAMP NULL", REPEATED_HOUR);
        assertThatThrownBy(() -> session.read().jdbc(streamed()))
                .hasMessageContainingAll("Row 1", "twice", "time_zone");
        create("TINYINT(1)", "1; 2");
        session.sql("CREATE TABLE flags (v BOOLEAN)");
        try (Appender appender = session.appender("flags")) {
            assertThatThrownBy(() -> appender.appendAll(streamed())).hasMessageContainingAll("Row 2", "22003");
        }
    }
}
