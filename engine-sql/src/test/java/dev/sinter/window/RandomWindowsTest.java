package dev.sinter.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random window queries give what DuckDB gives, on partitions from one row to several batches. */
class RandomWindowsTest {
    private static final String TABLE = """
            CREATE TABLE t AS SELECT
                id,
                CASE WHEN id %% 11 > 0 THEN CAST(id * 7919 %% 3 AS int) END AS few,
                id * 104729 %% 2503 * 1000000007 AS many,
                CASE WHEN id %% 7 > 0 THEN 'w' || CAST(id * 31 %% 37 AS string) END AS word,
                CASE WHEN id %% 5 > 0 THEN CAST(id * 7907 %% 201 - 100 AS int) END AS small,
                CAST(id * 613 %% 64 AS double) / 4 AS quarter,
                CASE WHEN id %% 13 > 1 THEN CAST(id * 389 %% 1000 AS decimal(25, 2)) END AS wide
            FROM range(%d) r(id)""";
    private static final String[] PARTITIONS = {"", "few", "many", "word", "few, word", "id % 2", "quarter", "wide"};
    private static final String[] COLUMNS = {"small", "word", "quarter", "wide", "many", "few"};
    private static final String[] NUMBERS = {"small", "quarter", "wide", "many", "small + few"};
    private static final String[] RANKS = {"rank()", "dense_rank()", "percent_rank()", "cume_dist()"};
    private static final String[] PEER_FRAMES = {
        "",
        "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
        "RANGE BETWEEN CURRENT ROW AND CURRENT ROW",
        "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"
    };

    private Random random = new Random(0);

    @ParameterizedTest
    @CsvSource({"1, 60, codegen=off", "2, 7000, codegen=strict;threads=3", "3, 20000, codegen=off;threads=2"})
    void agreesWithDuckDb(long seed, int rows, String settings) throws SQLException {
        random = new Random(seed);
        try (Connection sinter = DriverManager.getConnection("jdbc:sinter:" + settings);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement actual = sinter.createStatement();
                Statement expected = duckDb.createStatement()) {
            actual.execute(TABLE.formatted(rows));
            expected.execute(TABLE.formatted(rows));
            for (int i = 0; i < Math.min(150, 400_000 / rows); i++) {
                String sql = query();
                assertSame(sql, actual.executeQuery(sql), expected.executeQuery(sql));
            }
        }
    }

    private static void assertSame(String sql, ResultSet actual, ResultSet expected) throws SQLException {
        int width = expected.getMetaData().getColumnCount();
        while (expected.next()) {
            assertThat(actual.next()).as(sql).isTrue();
            for (int column = 1; column <= width; column++) {
                Object found = actual.getObject(column);
                Object wanted = expected.getObject(column);
                if (!isClose(found, wanted)) {
                    assertThat(found)
                            .as("column %d for id %d of %s", column, expected.getLong(1), sql)
                            .isEqualTo(wanted);
                }
            }
        }
        assertThat(actual.next()).as(sql).isFalse();
    }

    /** The two differ in result types, and so in how they round an average. */
    private static boolean isClose(Object found, Object wanted) {
        return found instanceof Number left && wanted instanceof Number right
                ? Math.abs(left.doubleValue() - right.doubleValue()) <= 1e-6 + 1e-12 * Math.abs(right.doubleValue())
                : Objects.equals(found, wanted);
    }

    private String query() {
        String keys = pick(PARTITIONS);
        String partition = keys.isEmpty() ? "" : "PARTITION BY " + keys;
        String tied =
                partition + " ORDER BY " + pick(COLUMNS) + pick(" ASC", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
        String total = tied + ", id";
        if (random.nextInt(5) == 0) {
            String rank = pick("row_number() OVER (" + total, "rank() OVER (" + tied, "dense_rank() OVER (" + tied);
            return "SELECT * FROM (SELECT id, " + rank + ") AS place FROM t) WHERE place " + pick("<= ", "< ", "= ")
                    + pick("1", "2", "5", "40") + " ORDER BY id";
        }
        String inner = "SELECT *, " + call(tied, total) + " AS a, " + call(tied, total) + " AS b FROM t";
        String filter = pick("", " WHERE a IS NOT NULL OR id % 3 = 0");
        return "SELECT id, a, b, " + call(tied, total) + " FROM (" + inner + ")" + filter + " ORDER BY id";
    }

    /** A call whose value depends on the order of peers is given a window that has none. */
    private String call(String tied, String total) {
        String column = pick(COLUMNS);
        String shift = pick("lag(", "lead(") + column + ", " + pick("0", "1", "2", "-1", "2500");
        return switch (random.nextInt(11)) {
            case 0 -> pick(RANKS) + " OVER (" + tied + ")";
            case 1 -> pick("row_number()", "ntile(1)", "ntile(4)", "ntile(5000)") + " OVER (" + total + ")";
            case 2 -> shift + pick("", ", " + column) + ") OVER (" + total + ")";
            case 3 -> pick("first_value(", "last_value(") + column + ") OVER (" + total + rowsFrame() + ")";
            case 4, 5 -> aggregate() + " OVER (" + tied + " " + pick(PEER_FRAMES) + ")";
            case 6 -> aggregate() + " OVER (" + rangeWindow() + ")";
            case 7 -> shift + pick("", ", " + column) + " IGNORE NULLS) OVER (" + total + ")";
            case 8 ->
                "nth_value(" + column + ", " + pick("1", "3", "2200") + pick("", " IGNORE NULLS") + ") OVER (" + total
                        + rowsFrame() + ")";
            default -> aggregate() + " OVER (" + total + rowsFrame() + ")";
        };
    }

    private String aggregate() {
        String call = pick(
                pick("sum(", "avg(") + pick(NUMBERS) + ")",
                pick("min(", "max(", "count(") + pick(COLUMNS) + ")",
                pick("count(*)", "var_pop(small)", "stddev_samp(quarter)", "bool_and(small > -90)"));
        return call + pick("", "", " FILTER (WHERE small > 0)");
    }

    private String rangeWindow() {
        return pick("", "PARTITION BY few", "PARTITION BY word") + " ORDER BY " + pick("small", "quarter", "wide", "id")
                + pick(" ASC", " DESC") + pick(" NULLS FIRST", " NULLS LAST")
                + rowsFrame().replace("ROWS", "RANGE");
    }

    private String rowsFrame() {
        int[] offsets = {-2500, -40, -3, -1, 0, 1, 2, 30, 2100};
        int start = random.nextInt(offsets.length);
        int end = start + random.nextInt(offsets.length - start);
        return " ROWS BETWEEN " + (random.nextInt(4) == 0 ? "UNBOUNDED PRECEDING" : bound(offsets[start])) + " AND "
                + (random.nextInt(4) == 0 ? "UNBOUNDED FOLLOWING" : bound(offsets[end]));
    }

    private static String bound(int offset) {
        return offset == 0 ? "CURRENT ROW" : Math.abs(offset) + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
