package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.TimeType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Types;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times of day on their way in and out. {@code times.test} has their SQL. */
class TimeTypeTest {
    private static final LocalTime FINE = LocalTime.of(23, 59, 59, 999_999_999);
    private static final String TIMES = """
            SELECT CAST(t AS time(0)) AS a, CAST(t AS time(6)) AS b, CAST(t AS time(7)) AS c, t AS d
            FROM VALUES (TIME '23:59:59.999999999'), (TIME '00:00'), (TIME '09:30:00.5') AS v(t)""";

    private final Session session = Session.builder().build();

    @TempDir
    Path folder;

    public record Shift(String name, LocalTime starts) {}

    public record Bell(Time rings) {}

    @AfterEach
    void close() {
        session.close();
    }

    private String rows(String sql) {
        return session.sql(sql.replace("DIR", folder.toString()))
                .collectAsList()
                .toString();
    }

    @Test
    void aLiteralKeepsItsDigitsInSqlToo() {
        DataFrame frame = session.range(1)
                .select(
                        lit(LocalTime.NOON).as("a"),
                        lit(FINE).as("b"),
                        lit(FINE).cast(new TimeType(1)).as("c"));
        for (DataFrame each : List.of(frame, session.sql(frame.toSql()))) {
            assertThat(each.schema().sql()).isEqualTo("struct<a:time(6),b:time(9),c:time(1)>");
            assertThat(each.first().getLocalTime(1)).isEqualTo(FINE);
            assertThat(each.first().getLocalTime(2)).isEqualTo(FINE.withNano(900_000_000));
        }
    }

    @Test
    void aRecordsFieldHasMicroseconds() {
        Dataset<Shift> shifts = session.createDataset(
                List.of(new Shift("late", FINE), new Shift("early", LocalTime.of(6, 0))), Encoders.of(Shift.class));
        assertThat(shifts.schema().sql()).isEqualTo("struct<name:string,starts:time(6)>");
        assertThat(shifts.toDF()
                        .filter(col("starts").gt(LocalTime.NOON))
                        .select("starts")
                        .as(Encoders.LOCALTIME())
                        .collectAsList())
                .containsExactly(FINE.withNano(999_999_000));
        assertThatThrownBy(() -> session.sql("SELECT now()").as(Encoders.LOCALTIME()))
                .hasMessageContaining("42846");
    }

    @Test
    void jdbcsTimeIsAValueToo() {
        Bell late = new Bell(Time.valueOf("16:00:00"));
        Dataset<Bell> bells =
                session.createDataset(List.of(new Bell(Time.valueOf("08:00:00")), late), Encoders.of(Bell.class));
        assertThat(bells.filter(col("rings").gt(Time.valueOf("12:00:00")))
                        .toDF()
                        .as(Encoders.of(Bell.class))
                        .collectAsList())
                .containsExactly(late);
    }

    @Test
    void aCoarseColumnIsComparedInItsOwnType() {
        session.sql("CREATE TABLE t AS SELECT t::time(0) AS t FROM VALUES ('00:00'), ('10:00'), ('23:59:59') AS v(t)");
        assertThat(rows("EXPLAIN SELECT * FROM t WHERE t > TIME '10:00:00.5'")).doesNotContain("time(6)");
        for (String operator : List.of("<", "<=", "=", "<>", ">=", ">", "<=>")) {
            for (String time : List.of("00:00:00", "09:59:59.5", "10:00:00", "10:00:00.5", "23:59:59.5")) {
                String query = "SELECT %s " + operator + " TIME '" + time + "' FROM t ORDER BY t";
                assertThat(rows(query.formatted("t"))).as(query).isEqualTo(rows(query.formatted("t::string::time(6)")));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void filesKeepEveryDigit(String format) {
        DataFrame times = session.sql(TIMES);
        String path = folder.resolve("times").toString();
        times.write().format(format).save(path);
        DataFrameReader reader = session.read().format(format);
        DataFrame read = (format.equals("parquet") ? reader : reader.schema(times.schema())).load(path);
        assertThat(read.schema().sql()).isEqualTo(times.schema().sql());
        assertThat(read.collectAsList()).containsExactlyInAnyOrderElementsOf(times.collectAsList());
        for (String filter : List.of("a = '23:59:59'", "b >= TIME '23:59:59.999999'", "c < '0:0:1'", "d > '23:00'")) {
            assertThat(read.filter(filter).count()).as(filter).isEqualTo(1);
        }
    }

    @Test
    void parquetGoesToAndFromDuckDb() throws SQLException {
        session.sql(TIMES).write().parquet(folder.resolve("ours").toString());
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            try (ResultSet rows = statement.executeQuery(
                    "SELECT concat_ws(' ', a, b, d) FROM '" + folder + "/ours/*.parquet' WHERE b > TIME '23:00:00'")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString(1)).isEqualTo("23:59:59 23:59:59.999999 23:59:59.999999999");
            }
            statement.execute("COPY (SELECT TIME '01:02:03.000004' AS t, '01:02:03.000000005'::TIME_NS AS n,"
                    + " TIME '24:00:00' AS e) TO '" + folder + "/theirs.parquet'");
        }
        assertThat(rows("SELECT t, n FROM parquet.`DIR/theirs.parquet` WHERE t > '1:2:3'"))
                .isEqualTo("[[01:02:03.000004,01:02:03.000000005]]");
        assertThatThrownBy(() -> rows("SELECT e FROM parquet.`DIR/theirs.parquet`"))
                .hasMessageContainingAll("22008", "`e`");
        assertThatThrownBy(() -> session.read()
                        .schema("t time(3)")
                        .parquet(folder + "/theirs.parquet")
                        .first())
                .hasMessageContainingAll("22008", "finer than time(3)");
    }

    @Test
    void filesOfSeveralPrecisionsAreReadInTheFinest() {
        session.sql("SELECT '1:00'::time(0) AS t").write().parquet(folder + "/all/k=1");
        session.sql("SELECT TIME '2:00:00.000000001' AS t").write().parquet(folder + "/all/k=2");
        assertThat(rows("SELECT t FROM parquet.`DIR/all` ORDER BY t")).isEqualTo("[[01:00], [02:00:00.000000001]]");
    }

    @Test
    void jdbcSetsGetsAndDescribesTimes() throws SQLException {
        Calendar lima = Calendar.getInstance(TimeZone.getTimeZone("America/Lima"));
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (a time(0), b time(3), c time(9))");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
                insert.setTime(1, Time.valueOf("10:20:30"));
                insert.setTime(2, new Time(1500), lima);
                insert.setObject(3, FINE);
                insert.addBatch();
                insert.setObject(1, "11:00", Types.TIME);
                insert.setObject(2, LocalTime.NOON);
                insert.setObject(3, LocalTime.NOON);
                insert.addBatch();
                insert.executeBatch();
                insert.setObject(1, FINE);
                assertThatThrownBy(insert::execute).hasMessageContainingAll("time(0)", "time(9)");
            }
            try (PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE c = ?")) {
                select.setObject(1, FINE);
                ResultSet rows = select.executeQuery();
                assertThat(rows.next()).isTrue();
                assertThat(rows.getObject(1)).isEqualTo(Time.valueOf("10:20:30"));
                assertThat(rows.getString(2)).isEqualTo("19:00:01.5");
                assertThat(rows.getTime(2, lima)).hasTime(86_400_000 + 1500);
                assertThat(rows.getObject(3, LocalTime.class)).isEqualTo(FINE);
                assertThatThrownBy(() -> rows.getDate(1)).isInstanceOf(SQLException.class);
                assertThatThrownBy(() -> rows.getTimestamp(1)).isInstanceOf(SQLException.class);
                ResultSetMetaData columns = rows.getMetaData();
                assertThat(List.of(
                                columns.getColumnType(2),
                                columns.getColumnTypeName(2),
                                columns.getScale(2),
                                columns.getPrecision(2)))
                        .isEqualTo(List.of(Types.TIME, "time(3)", 3, 12));
                assertThat(rows.next()).isFalse();
            }
        }
    }

    @Test
    void aParameterIsComparedWithTextAsItsLiteralIs() throws SQLException {
        session.sql("CREATE TABLE t AS SELECT * FROM VALUES (1, '10:00:00.5'), (2, '10:00:00') AS v(id, shown)");
        session.sql("CREATE TABLE narrow (a time(0), b array<time(3)>)");
        LocalTime ten = LocalTime.of(10, 0);
        try (Connection connection = session.dataSource().getConnection()) {
            assertThat(ids(connection, "shown = ?", ten)).containsExactly(2);
            assertThat(ids(connection, "shown > ?", ten)).containsExactly(1);
            assertThat(ids(connection, "shown = element_at(?, 1)", List.of(ten)))
                    .containsExactly(2);
            PreparedStatement insert = connection.prepareStatement("INSERT INTO narrow VALUES (?, ?)");
            insert.setObject(1, ten);
            insert.setObject(2, List.of(ten));
            assertThat(insert.executeUpdate()).isOne();
        }
    }

    private static List<Integer> ids(Connection connection, String condition, Object value) throws SQLException {
        List<Integer> ids = new ArrayList<>();
        try (PreparedStatement select = connection.prepareStatement("SELECT id FROM t WHERE " + condition)) {
            select.setObject(1, value);
            for (ResultSet rows = select.executeQuery(); rows.next(); ) {
                ids.add(rows.getInt(1));
            }
        }
        return ids;
    }

    private DataFrame load(String url, String query, Map<String, String> options) {
        return session.read()
                .format("jdbc")
                .option("url", url)
                .option("query", query)
                .options(options)
                .load();
    }

    @Test
    void theLoaderReadsTimes() {
        DataFrame duck = load(
                "jdbc:duckdb:",
                "SELECT TIME '01:02:03.000004' AS t, [TIME '10:00:00', NULL] AS a,"
                        + " TIMETZ '01:00:00+02' AS z, '01:02:03.000000005'::TIME_NS AS n, NULL::TIME AS none",
                Map.of());
        assertThat(duck.schema().sql()).isEqualTo("struct<t:time(6),a:array<time(6)>,z:string,n:time(9),none:time(6)>");
        assertThat(duck.drop("z").first()).hasToString("[01:02:03.000004,[10:00,null],01:02:03.000000005,null]");
        Map<String, String> asTime = Map.of("customSchema", "t time(0)");
        assertThat(load("jdbc:sqlite::memory:", "SELECT '10:30:00' AS t", asTime)
                        .first()
                        .get(0))
                .isEqualTo(LocalTime.of(10, 30));
        assertThatThrownBy(() -> load("jdbc:sqlite::memory:", "SELECT '10:30:00.5' AS t", asTime))
                .hasMessageContaining("finer than time(0)");
    }
}
