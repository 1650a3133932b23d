package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(
        named = "SINTER_POSTGRES_URL",
        matches = ".+",
        disabledReason = "Needs a server: run Maven through .ci/with-postgres")
@Timeout(60)
class PostgresReadTest {
    private static final String URL = System.getenv("SINTER_POSTGRES_URL");

    private final Session session =
            Session.builder().config("time_zone", "Europe/Oslo").build();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            true | boolean | true
            B'1'::bit(1) | boolean | true
            B'101'::bit(3) | string | 101
            B'101'::varbit | string | 101
            1::int2 | smallint | 1
            1::int4 | int | 1
            1::int8 | bigint | 1
            4294967295::oid | bigint | 4294967295
            0.1::float4 | float | 0.1
            '-Infinity'::float8 | double | -Infinity
            1.5::numeric(9,2) | decimal(9,2) | 1.50
            1.5::numeric | decimal(38,18) | 1.500000000000000000
            1 / 3.0 | decimal(38,20) | 0.33333333333333333333
            1e30::numeric | decimal(38,7) | 1000000000000000000000000000000.0000000
            1.5::numeric(60,2) | decimal(38,18) | 1.500000000000000000
            1200::numeric(2,-2) | decimal(38,18) | 1200.000000000000000000
            1234.5::money | string | $1,234.50
            'é'::char(2) | string | ~é ~
            'ab'::bytea | binary | 0x6162
            '1500-03-01'::date | date | 1500-03-01
            '0001-12-31 BC'::date | date | 0000-12-31
            '2025-03-30 02:30:00.000001'::timestamp | timestamp_ntz | 2025-03-30T02:30:00.000001
            '2025-01-01 01:00+01'::timestamptz | timestamp | 2025-01-01T00:00:00Z
            '01:02:03.000004'::time | time(6) | 01:02:03.000004
            '24:00'::time | string | 24:00:00
            '01:02:03.000004+05'::timetz | string | 01:02:03.000004+05
            '1 mon 2 days'::interval | string | 1 mon 2 days
            '00000000-0000-0000-0000-000000000001'::uuid | string | 00000000-0000-0000-0000-000000000001
            '{"a":1}'::json | string | {"a":1}
            '{"a":1}'::jsonb | string | {"a": 1}
            ARRAY[1, NULL] | array<int> | [1,null]
            '{}'::int8[] | array<bigint> | []
            ARRAY[true, NULL] | array<boolean> | [true,null]
            ARRAY['a,b', NULL] | array<string> | [a,b,null]
            ARRAY['ab'::bytea] | array<binary> | [0x6162]
            ARRAY['{"a":1}'::jsonb] | array<string> | [{"a": 1}]
            ARRAY[1.5]::numeric(4,2)[] | array<decimal(4,2)> | [1.50]
            ARRAY[1 / 3.0, NULL] | array<decimal(38,20)> | [0.33333333333333333333,null]
            ARRAY['2025-01-01 01:00+01'::timestamptz] | array<timestamp> | [2025-01-01T00:00:00Z]
            """)
    void mapsTypes(String expression, String type, String value) {
        DataFrame rows = query("SELECT v FROM generate_series(1, 2) n LEFT JOIN (SELECT " + expression
                        + " AS v) t ON n = 1 ORDER BY n")
                .load();
        assertThat(StructType.of(new Field("v", DataType.fromDDL(type)))).isEqualTo(rows.schema());
        assertThat(rows.collectAsList()).hasToString("[[" + value + "], [null]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'NaN'::numeric",
                "'NaN'::numeric(9,2)",
                "'-Infinity'::numeric",
                "1e38::numeric",
                "'infinity'::date",
                "'-infinity'::timestamp",
                "'infinity'::timestamptz",
                "ARRAY[['a'], ['b']]",
                "ARRAY[[1], [2]]"
            })
    void whatDoesNotFitIsAnErrorButCanBeText(String expression) {
        DataFrameReader reader = query("SELECT " + expression + " AS v");
        assertThatThrownBy(reader::load).hasMessageContainingAll("Row 1, column `v`", "SQLSTATE 22", "customSchema");
        assertThat(reader.option("customSchema", "v STRING").load().first().getString(0))
                .isNotEmpty();
    }

    @Test
    void unboundedNumbersShareOneTypeOrBecomeDoubles() {
        DataFrameReader mixed = query("VALUES (1e20), (1 / 3.0), ('NaN')");
        assertThatThrownBy(mixed::load).hasMessageContaining("Row 2, column `column1`: The column's numbers need 21");
        assertThat(mixed.option("customSchema", "column1 DOUBLE").load().collectAsList())
                .hasToString("[[1.0E20], [0.3333333333333333], [NaN]]");
        query("SELECT n / 4.0 AS v FROM generate_series(1, 100000) n").load().createOrReplaceTempView("t");
        assertThat(session.sql("SELECT sum(v) FROM t").first().getDecimal(0)).isEqualByComparingTo("1250012500");
    }

    @Test
    void aWallClockTimeCanBePlacedInTheSessionsZone() {
        assertThat(query("SELECT '2025-01-01 01:00'::timestamp")
                        .option("preferTimestampNTZ", false)
                        .load()
                        .first())
                .hasToString("[2025-01-01T00:00:00Z]");
        assertThatThrownBy(
                        query("SELECT '2025-03-30 02:30'::timestamp AS v").option("customSchema", "v TIMESTAMP")::load)
                .hasMessageContaining("does not exist in the time zone Europe/Oslo");
    }

    /** A driver that read all rows first would report the server's division by zero. */
    @Test
    void streams() {
        assertThatThrownBy(query("SELECT 'NaN'::numeric AS v, 1 / (n - 50000) FROM generate_series(1, 50000) n")::load)
                .hasMessageContaining("Row 1, column `v`");
    }

    @Test
    void givesABorrowedConnectionBackAsItWas() throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL)) {
            AtomicInteger closes = new AtomicInteger();
            ClassLoader loader = getClass().getClassLoader();
            Object pooled = Proxy.newProxyInstance(
                    loader,
                    new Class<?>[] {Connection.class},
                    (proxy, method, arguments) -> method.getName().equals("close")
                            ? closes.incrementAndGet()
                            : method.invoke(connection, arguments));
            DataSource pool = (DataSource)
                    Proxy.newProxyInstance(loader, new Class<?>[] {DataSource.class}, (proxy, method, none) -> pooled);
            assertThat(session.read().jdbc(pool, "generate_series(1, 5)").count())
                    .isEqualTo(5);
            assertThatThrownBy(() -> session.read().jdbc(pool, "missing")).hasMessageContaining("42P01");
            assertThat(closes).hasValue(2);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    @Test
    void anInterruptStopsTheServersQuery() throws Exception {
        String sql = "SELECT 'interrupted', pg_sleep(600)";
        CompletableFuture<Throwable> failure = new CompletableFuture<>();
        Thread loader = new Thread(() -> failure.complete(catchThrowable(query(sql)::load)));
        loader.start();
        awaitConnections(sql, 1);
        loader.interrupt();
        assertThat(failure.get()).hasMessageContaining("57014");
        awaitConnections(sql, 0);
    }

    @Test
    void theTimeoutStopsAFetchThatHangs() {
        session.sql("SET query_timeout = 1s");
        DataFrameReader reader =
                query("SELECT pg_sleep(CASE WHEN n > 5 THEN 600 ELSE 0 END) FROM generate_series(1, 9) n");
        assertThatThrownBy(reader.option("fetchsize", 2)::load).hasMessageContainingAll("57014", "timeout");
    }

    @Test
    void takesCredentialsAndNeverShowsThem() throws Exception {
        String[] parts = URL.split("\\?user=|&password=", -1);
        Properties properties = new Properties();
        properties.put("user", parts[1]);
        properties.put("password", parts[2]);
        properties.put("fetchsize", 10);
        DataFrame rows = session.read().jdbc(parts[0], "(SELECT 1 AS a) t", properties);
        assertThat(StandardOutput.of(() -> rows.explain("extended")))
                .contains("jdbc")
                .doesNotContain(parts[2]);
        properties.put("password", "hunter2");
        assertThatThrownBy(() -> session.read().jdbc(parts[0], "t", properties))
                .hasMessageContaining("28P01")
                .hasMessageNotContaining("hunter2");
    }

    private static void awaitConnections(String sql, int count) throws SQLException, InterruptedException {
        try (Connection connection = DriverManager.getConnection(URL);
                Statement statement = connection.createStatement()) {
            while (true) {
                try (ResultSet rows =
                        statement.executeQuery("SELECT count(*) FROM pg_stat_activity WHERE query = $$" + sql + "$$")) {
                    if (rows.next() && rows.getInt(1) == count) {
                        return;
                    }
                }
                Thread.sleep(10);
            }
        }
    }

    private DataFrameReader query(String sql) {
        return session.read().format("jdbc").option("url", URL).option("query", sql);
    }
}
