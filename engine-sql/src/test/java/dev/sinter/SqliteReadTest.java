package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated
class SqliteReadTest {
    @RegisterExtension
    final JvmZone jvm = new JvmZone();

    private final Session session =
            Session.builder().config("time_zone", "Europe/Oslo").build();
    private Connection sqlite;

    @BeforeEach
    void connect() throws SQLException {
        jvm.set("America/New_York");
        sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
    }

    @AfterEach
    void close() throws SQLException {
        sqlite.close();
        session.close();
    }

    private ResultSet column(String declared, String values) throws SQLException {
        sqlite.createStatement().execute("CREATE TABLE t (v " + declared + ")");
        sqlite.createStatement().execute("INSERT INTO t VALUES (" + values.replace(";", "), (") + ")");
        return sqlite.createStatement().executeQuery("SELECT v FROM t");
    }

    private static String describe(DataFrame frame) {
        return frame.dtypes().get(0).getValue() + " "
                + frame.collectAsList().toString().replace("], [", "; ").replaceAll("^\\[\\[|]]$", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DECIMAL(10,2) | 1; 2.5; NULL | decimal(10,2) 1.00; 2.50; null
            DECIMAL(4,2) | 1; 12345.678 | decimal(8,3) 1.000; 12345.678
            DECIMAL(4,2) | 1; 1e300 | double 1.0; 1.0E300
            DECIMAL | 1; 0.5 | decimal(38,18) 1.000000000000000000; 0.500000000000000000
            NUMERIC | 1; 2.5 | double 1.0; 2.5
            INTEGER | 1; -5000000000 | bigint 1; -5000000000
            TINYINT | 1; 300 | bigint 1; 300
            INTEGER | 1; 2.5 | double 1.0; 2.5
            INTEGER | 9007199254740993; 0.5 | decimal(38,18) 9007199254740993.000000000000000000; 0.500000000000000000
            INTEGER | 1; 'n/a'; '' | ~string 1; n/a; ~
            INTEGER | NULL | bigint null
            FLOAT | 0.1; 16777217; 9e999 | double 0.1; 1.6777217E7; Infinity
            BOOLEAN | 1; 0; NULL | boolean true; false; null
            BOOLEAN | 1; 2 | bigint 1; 2
            BOOLEAN | 'true'; 0 | string true; 0
            VARCHAR(2) | 'étoile'; 7 | string étoile; 7
            TEXT | 'a'; x'ff' | binary 0x61; 0xff
            BLOB | x'00ff'; x'' | binary 0x00ff; 0x
            ~~ | NULL; 1; 2 | bigint null; 1; 2
            TIME | '10:00:00' | string 10:00:00
            DATE | '2024-03-10'; '1500-03-01 00:00:00'; julianday('2024-01-02') | date 2024-03-10; 1500-03-01; 2024-01-02
            DATE | '2024-03-10'; '2024-03-10 02:30' | timestamp_ntz 2024-03-10T00:00; 2024-03-10T02:30
            DATETIME | '2024-03-10 02:30:00'; '2024-03-10T02:30:00.123456789' | timestamp_ntz 2024-03-10T02:30; 2024-03-10T02:30:00.123456
            DATETIME | '2024-03-10 02:30:00+01:00'; '2024-03-10 02:30Z' | timestamp 2024-03-10T01:30:00Z; 2024-03-10T02:30:00Z
            DATETIME | '2024-03-10 12:00:00'; julianday('2024-03-10 12:00'); unixepoch('2024-03-10 12:00') | timestamp 2024-03-10T12:00:00Z; 2024-03-10T12:00:00Z; 2024-03-10T12:00:00Z
            TIMESTAMP | julianday('2024-03-10 02:30:00.123'); 1710037800.25; 0 | timestamp 2024-03-10T02:30:00.123Z; 2024-03-10T02:30:00.250Z; 1970-01-01T00:00:00Z
            TIMESTAMP | 1710037800; 253402300799 | timestamp 2024-03-10T02:30:00Z; 9999-12-31T23:59:59Z
            TIMESTAMP | 1710037800123; 100000000000 | timestamp 2024-03-10T02:30:00.123Z; 1973-03-03T09:46:40Z
            TIMESTAMP | 100000000000 | bigint 100000000000
            TIMESTAMP | 1710037800; 1710037800123 | bigint 1710037800; 1710037800123
            DATE | 20240310; 45361 | bigint 20240310; 45361
            DATETIME | 20240310023000 | bigint 20240310023000
            TIMESTAMP | 1710037800123456789 | bigint 1710037800123456789
            DATETIME | '2024-03-10'; 'yesterday'; '2024-02-30' | string 2024-03-10; yesterday; 2024-02-30
            """)
    void takesTheTypeThatHoldsEveryValue(String declared, String values, String expected) throws SQLException {
        assertThat(describe(session.read().jdbc(column(declared, values)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            TEXT | '2024-03-10 02:30' | TIMESTAMP | timestamp 2024-03-10T01:30:00Z
            INTEGER | 1710037800 | TIMESTAMP_NTZ | timestamp_ntz 2024-03-10T02:30
            DATETIME | 1710037800; '2024-03-10' | STRING | string 1710037800; 2024-03-10
            DECIMAL(4,2) | 1; 0.1 | FLOAT | float 1.0; 0.1
            INTEGER | 1; 0 | BOOLEAN | boolean true; false
            """)
    void followsCustomSchema(String declared, String values, String type, String expected) throws SQLException {
        assertThat(describe(session.read().option("customSchema", "v " + type).jdbc(column(declared, values))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            INTEGER | 1; 2.5 | INT | 22003
            INTEGER | 1; 'x' | INT | 42K09
            BOOLEAN | 1; 2 | BOOLEAN | 22003
            DATE | '2024-03-10'; '2024-03-10 02:30' | DATE | 22008
            DATETIME | '2024-03-10'; 'soon' | TIMESTAMP | 22007
            DATETIME | NULL; 100000000000 | TIMESTAMP | 22008
            """)
    void refusesToAppendWhatAColumnWouldChange(String declared, String values, String type, String state)
            throws SQLException {
        session.sql("CREATE TABLE u (v " + type + ")");
        ResultSet rows = column(declared, values);
        try (Appender appender = session.appender("u")) {
            assertThatThrownBy(() -> appender.appendAll(rows)).hasMessageContainingAll("Row 2, column `v`", state);
        }
    }

    @Test
    void givesAnEmptyResultItsDeclaredTypes() throws SQLException {
        sqlite.createStatement().execute("CREATE TABLE t (a INT, b decimal(5, 1), c DATETIME, d TEXT, e BOOL)");
        assertThat(session.read().jdbc(sqlite.createStatement().executeQuery("SELECT * FROM t")))
                .hasToString("[a: bigint, b: decimal(5,1), c: timestamp_ntz, d: string, e: boolean]");
    }

    @Test
    void readsWhatTheDriverWrote() throws SQLException {
        sqlite.createStatement().execute("CREATE TABLE t (d DATE, at TIMESTAMP)");
        PreparedStatement insert = sqlite.prepareStatement("INSERT INTO t VALUES (?, ?)");
        for (String day : new String[] {"2024-07-01", "1970-01-01", "1965-01-01"}) {
            insert.setDate(1, Date.valueOf(day));
            insert.setTimestamp(2, Timestamp.valueOf(day + " 09:00:00.5"));
            insert.executeUpdate();
        }
        assertThat(session.read()
                        .jdbc(sqlite.createStatement().executeQuery("SELECT * FROM t"))
                        .collectAsList())
                .hasToString("[[2024-07-01,2024-07-01T13:00:00.500Z], [1970-01-01,1970-01-01T14:00:00.500Z],"
                        + " [1965-01-01,1965-01-01T14:00:00.500Z]]");
    }

    @Test
    void keepsTheOrderAndHeedsTheLastOfManyRows() {
        DataFrame rows = session.read()
                .format("jdbc")
                .option("url", "jdbc:sqlite::memory:")
                .option("query", """
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 70000)
                SELECT CASE WHEN i = 70000 THEN 0.5 ELSE i END AS v FROM n
                """)
                .load();
        assertThat(rows.count()).isEqualTo(70_000);
        assertThat(rows.tail(2)).extracting(row -> row.getDouble(0)).containsExactly(69_999.0, 0.5);
    }
}
