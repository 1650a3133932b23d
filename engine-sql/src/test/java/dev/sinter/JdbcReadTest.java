package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads from drivers that need no server. */
class JdbcReadTest {
    private static final String DUCKDB = "jdbc:duckdb:";

    private final Session session = Session.builder().config("time_zone", "UTC").build();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true | boolean | true
            (-128)::TINYINT | tinyint | -128
            255::UTINYINT | smallint | 255
            65535::USMALLINT | int | 65535
            4294967295::UINTEGER | bigint | 4294967295
            18446744073709551615::UBIGINT | decimal(20,0) | 18446744073709551615
            7::HUGEINT | decimal(38,0) | 7
            NULL::INT | int | null
            0.1::FLOAT | float | 0.1
            'NaN'::DOUBLE | double | NaN
            1.50::DECIMAL(9,2) | decimal(9,2) | 1.50
            'ab'::BLOB | binary | 0x6162
            DATE '1500-03-01' | date | 1500-03-01
            TIMESTAMP '2025-03-30 02:30:00.000001' | timestamp_ntz | 2025-03-30T02:30:00.000001
            TIMESTAMPTZ '2025-01-01 01:00:00+01' | timestamp | 2025-01-01T00:00:00Z
            '00000000-0000-0000-0000-000000000001'::UUID | string | 00000000-0000-0000-0000-000000000001
            [[1, NULL], [], NULL] | array<array<int>> | [[1,null],[],null]
            [1, NULL] | array<int> | [1,null]
            ['a', NULL] | array<string> | [a,null]
            [1.5::DECIMAL(4,1)] | array<decimal(4,1)> | [1.5]
            [DATE '2025-01-02'] | array<date> | [2025-01-02]
            """)
    void mapsTypes(String expression, String type, String value) {
        DataFrame rows = query("SELECT " + expression + " AS v").load();
        assertThat(StructType.of(new Field("v", DataType.fromDDL(type)))).isEqualTo(rows.schema());
        assertThat(rows.first()).hasToString("[" + value + "]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'infinity'::DATE", "'-infinity'::TIMESTAMP", "'infinity'::TIMESTAMPTZ"})
    void refusesWhatDoesNotFit(String expression) {
        assertThatThrownBy(query("SELECT " + expression + " AS v")::load)
                .hasMessageContainingAll("Row 1, column `v`", "22008", "customSchema");
    }

    @Test
    void keepsTimesToTheMicrosecond() {
        assertThat(query("SELECT TIMESTAMP_NS '2025-01-01 00:00:00.123456789'")
                        .load()
                        .first())
                .hasToString("[2025-01-01T00:00:00.123456]");
    }

    @Test
    void readsSintersOwnTypesBack() {
        String sql =
                "SELECT 1Y, 1.5, DATE'2025-01-02', TIMESTAMP'2025-01-02 03:04:05Z', TIMESTAMP_NTZ'2025-01-02 03:04:05',"
                        + " array(1, NULL), map('a', array(DATE'2025-01-02')), named_struct('a', 1, 'b', 'x'), INTERVAL 3 DAYS, NULL";
        DataFrame loaded = query(sql).option("url", "jdbc:sinter:").load();
        assertThat(loaded.collectAsList()).isEqualTo(session.sql(sql).collectAsList());
    }

    @Test
    void customSchemaChangesTheColumnsThatItNames() {
        DataFrameReader reader = query("SELECT 1 AS id, 1.25 AS a, 2.5 AS b");
        assertThat(reader.option("customSchema", "A DOUBLE, id STRING")
                        .load()
                        .first()
                        .get(1))
                .isEqualTo(1.25);
        assertThatThrownBy(reader.option("customSchema", "b INT")::load)
                .hasMessageContaining("column `b`: 2.5 does not");
        assertThatThrownBy(reader.option("customSchema", "idd INT")::load).hasMessageContainingAll("42703", "`id`");
    }

    @Test
    void streamsAResultSetAndLeavesItOpen() throws SQLException {
        session.sql("CREATE TABLE t (id INT NOT NULL, name VARCHAR(6))");
        try (Connection connection = DriverManager.getConnection(DUCKDB);
                Statement statement = connection.createStatement()) {
            String sql = "SELECT range AS id, 'n' || range AS name FROM range(70000)";
            ResultSet rows = statement.executeQuery(sql);
            assertThat(rows.next()).isTrue();
            assertThat(session.read().jdbc(rows).count()).isEqualTo(69_999);
            assertThat(statement.isClosed()).isFalse();
            assertThat(session.appender("t")
                            .appendAll(statement.executeQuery(sql))
                            .commit())
                    .isEqualTo(70_000);
            assertThatThrownBy(() -> session.appender("t").appendAll(statement.executeQuery("SELECT NULL::INT, 'x'")))
                    .hasMessageContainingAll("Row 1, column `id`", "23502");
            assertThatThrownBy(() -> session.appender("t").appendAll(statement.executeQuery("SELECT 1")))
                    .hasMessageContaining("21S01");
        }
        assertThat(session.sql("SELECT count(*), max(name) FROM t").first()).hasToString("[70000,n9999]");
    }

    @Test
    void refusesFaultyOptions() {
        assertThatThrownBy(query("SELECT 1").option("dbtable", "t")::load).hasMessageContaining("one of the options");
        assertThatThrownBy(query("SELECT 1").option("fetchSize", -1)::load).hasMessageContaining("fetchsize");
        assertThatThrownBy(query("SELECT 1").option("url", null)::load).hasMessageContaining("option url");
        assertThatThrownBy(query("SELECT 1").option("driver", "no.Such")::load).hasMessageContaining("no.Such");
        assertThatThrownBy(query("SELECT 1").schema("a INT")::load).hasMessageContaining("customSchema");
        assertThatThrownBy(query("SELECT 1").format("orc").option("path", "t.orc")::load)
                .hasMessageContaining("0A000");
        assertThatThrownBy(query("SELECT nothing")::load)
                .isInstanceOf(SinterException.class)
                .hasCauseInstanceOf(SQLException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:none:db?password=hunter2&a=b",
                "jdbc:none:db;PWD={a;hunter2}",
                "jdbc:none://me:hunter2@db/x"
            })
    void hidesPasswords(String url) {
        assertThatThrownBy(() -> session.read().jdbc(url, "t", new Properties()))
                .satisfies(failure -> {
                    StringWriter printed = new StringWriter();
                    failure.printStackTrace(new PrintWriter(printed));
                    assertThat(printed.toString())
                            .contains("No suitable driver", "08001")
                            .doesNotContain("hunter2");
                });
    }

    private DataFrameReader query(String sql) {
        return session.read().format("jdbc").option("url", DUCKDB).option("query", sql);
    }
}
