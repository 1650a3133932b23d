package dev.sinter.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.execution.Engine;
import dev.sinter.execution.ResultCursor;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.session.SessionState;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorts and windows that spill give what they give in memory, and leave nothing behind. */
class SpilledSortsAndWindowsTest {
    private static final String TABLE = """
            CREATE TABLE t AS SELECT
                id,
                CASE WHEN id %% 10 > 0 THEN 7 WHEN id %% 30 > 0 THEN CAST(id %% 97 AS int) END AS skewed,
                CASE WHEN id %% 7 > 0 THEN 'w' || CAST(id * 31 %% 37 AS string) END AS word,
                CASE WHEN id %% 9 > 0 THEN repeat('x', if(id %% 501 = 1, 5000, 30)) || CAST(id * 77 %% 501 AS string) END AS text,
                CASE WHEN id %% 5 > 0 THEN CAST(id * 7907 %% 201 - 100 AS int) END AS small,
                CASE WHEN id %% 400 = 3 THEN id END AS rare,
                CAST(id * 613 %% 641 AS double) / 7 AS real,
                CASE WHEN id %% 13 > 1 THEN CAST(id * 389 %% 1000 AS decimal(25, 2)) END AS wide,
                CASE WHEN id %% 6 > 0 THEN array(id %% 3, if(id %% 4 = 0, NULL, id %% 11)) END AS list,
                named_struct('a', id %% 5, 'b', array(CAST(id %% 8 AS string))) AS pair
            FROM range(%d)""";
    private static final String[] COLUMNS = {"skewed", "word", "text", "small", "rare", "real", "wide", "list", "pair"};
    private static final String[] NUMBERS = {"small", "real", "wide", "rare"};
    private static final long NEVER = Long.MAX_VALUE;

    @TempDir
    Path directory;

    private final Engine engine = new Engine();
    private Random random = new Random(0);

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 300, off, 1, 1", "2, 5000, strict, 3, 20000", "3, 5000, off, 2, 200000", "4, 3000, strict, 1, 1"})
    void randomQueriesAgree(long seed, int rows, String codegen, String threads, long threshold) {
        random = new Random(seed);
        try (SessionState session = session(Map.of("codegen", codegen, "threads", threads))) {
            session.parseAndRun(TABLE.formatted(rows), new Cancellation());
            int spilled = 0;
            for (int i = 0; i < Integer.getInteger("queries", 24); i++) {
                String sql = i % 4 == 0 ? sort() : window();
                Answer actual = run(session, sql, threshold);
                assertSame(sql, actual, run(session, sql, NEVER));
                spilled += actual.spilled ? 1 : 0;
            }
            assertThat(spilled).isGreaterThan(12);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, s FROM r ORDER BY s DESC, id",
                "SELECT id, s FROM r ORDER BY k, id LIMIT 50000",
                "SELECT id, s FROM r ORDER BY k, id LIMIT 3 OFFSET 55000",
                "SELECT cume_dist() OVER w, ntile(7) OVER w, lead(s, 30000) OVER w FROM r WINDOW w AS (ORDER BY k, id)",
                "SELECT max(s) OVER w, sum(k) OVER w FROM r"
                        + " WINDOW w AS (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)",
                "SELECT id, min(s) OVER (PARTITION BY id > 9 ORDER BY k RANGE 600 PRECEDING) FROM r ORDER BY id",
                "SELECT size(collect_list(id) OVER ()) FROM r WHERE id < 2000"
            })
    void finishesWithMoreRowsThanTheLimitHolds(String query) {
        String sql = "WITH r AS (SELECT id, id * 7919 % 1000 AS k, lpad(CAST(id * 31 % 9973 AS string), 150, '.') AS s"
                + " FROM range(60000)) " + query;
        try (SessionState tight = session(Map.of("memory_limit", "6m", "threads", "1"));
                SessionState roomy = session(Map.of("threads", "1"))) {
            Answer actual = run(tight, sql, NEVER);
            assertThat(actual.stillReserved).isZero();
            assertSame(sql, actual, run(roomy, sql, NEVER));
        }
    }

    @Test
    void failsCleanlyIfOneFramesStateIsTooLarge() {
        try (SessionState tight = session(Map.of("memory_limit", "4m", "threads", "1"))) {
            String sql = "SELECT size(collect_list(lpad(CAST(id AS string), 100, '.')) OVER ()) FROM range(100000)";
            assertThatThrownBy(() -> run(tight, sql, NEVER)).hasMessageContaining("Out of memory");
        }
    }

    private record Answer(List<String> rows, boolean spilled, long stillReserved) {}

    private SessionState session(Map<String, String> settings) {
        SessionState session = new SessionState(settings);
        session.set("temp_directory", directory.toString());
        return session;
    }

    private Answer run(SessionState session, String sql, long threshold) {
        LogicalPlan plan = new Optimizer(session.settings()).execute(session.parseAndRun(sql, new Cancellation()));
        QueryContext context = engine.newContext(session.settings(), new Cancellation());
        context.memory().spillAbove(threshold);
        List<String> rows = new ArrayList<>();
        try (ResultCursor cursor = engine.open(plan, context)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size; row++) {
                    StringBuilder text = new StringBuilder();
                    for (ColumnVector column : batch.columns) {
                        describe(column, row, text);
                    }
                    rows.add(text.toString());
                }
            }
        }
        Answer answer = new Answer(
                rows, context.spills().peakBytes() > 0, context.memory().used());
        context.memory().close();
        assertThat(directory).isEmptyDirectory();
        return answer;
    }

    private static void describe(ColumnVector column, int row, StringBuilder text) {
        if (column.isNull(row)) {
            text.append("NULL");
        } else if (column instanceof NestedVector) {
            text.append(column.hash(row));
        } else {
            text.append(JavaScalars.of(column.read(row, new Value()), column.type));
        }
        text.append('|');
    }

    private static void assertSame(String sql, Answer actual, Answer expected) {
        assertThat(actual.rows.size()).as(sql).isEqualTo(expected.rows.size());
        for (int row = 0; row < expected.rows.size(); row++) {
            if (!actual.rows.get(row).equals(expected.rows.get(row))) {
                assertThat(actual.rows.get(row)).as("row %d of %s", row, sql).isEqualTo(expected.rows.get(row));
            }
        }
    }

    private String sort() {
        return "SELECT * FROM t ORDER BY " + key(COLUMNS) + ", " + key(COLUMNS) + ", id"
                + pick("", "", " LIMIT 3", " LIMIT 70", " LIMIT 2000", " LIMIT 9 OFFSET 250", " OFFSET 100");
    }

    private String window() {
        String partition = pick("", "", "PARTITION BY skewed", "PARTITION BY id % 2", "PARTITION BY text, pair");
        String tied = partition + " ORDER BY " + key(COLUMNS);
        if (random.nextInt(10) == 0) {
            return "SELECT * FROM (SELECT id, rank() OVER (PARTITION BY skewed ORDER BY " + key(COLUMNS)
                    + ") AS place FROM t) WHERE place <= 5 ORDER BY id";
        }
        return "SELECT id, " + call(partition, tied) + ", " + call(partition, tied) + ", " + call(partition, tied)
                + " FROM t ORDER BY id";
    }

    /** A call whose value depends on the order of peers is given a window that has none. */
    private String call(String partition, String tied) {
        String total = tied + ", id";
        String column = pick(COLUMNS);
        String nulls = pick("", " IGNORE NULLS");
        String exact = pick("count(*)", "sum(small)", "avg(wide)", "min(" + column + ")", "max(" + column + ")");
        String framed = " OVER (" + total + frame("ROWS") + ")";
        return switch (random.nextInt(10)) {
            case 0 -> pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()") + " OVER (" + tied + ")";
            case 1 -> pick("row_number()", "ntile(7)") + " OVER (" + total + ")";
            case 2 ->
                pick("lag(", "lead(") + column + pick(", 1)", ", 3)", ", 1500)") + nulls + " OVER (" + total + ")";
            case 3 -> pick("first_value(", "last_value(") + column + ")" + nulls + framed;
            case 4 -> "nth_value(" + column + pick(", 2)", ", 200)") + nulls + framed;
            case 5 -> exact + " OVER (" + pick(partition, tied) + ")";
            case 6 -> exact + " OVER (" + partition + " ORDER BY " + key(NUMBERS) + frame("RANGE") + ")";
            case 7 ->
                pick("collect_list(" + column + ")", "percentile(small, 0.3)") + " OVER (" + total + " ROWS BETWEEN "
                        + pick("3", "25") + " PRECEDING AND 1 FOLLOWING)";
            default -> pick(exact, "sum(real)", "stddev(real)", "max_by(word, real)") + framed;
        };
    }

    private String frame(String unit) {
        String[] bounds = {"900 PRECEDING", "40 PRECEDING", "1 PRECEDING", "CURRENT ROW", "2 FOLLOWING", "700 FOLLOWING"
        };
        int start = random.nextInt(bounds.length);
        int end = start + random.nextInt(bounds.length - start);
        return " " + unit + " BETWEEN " + pick("UNBOUNDED PRECEDING", bounds[start], bounds[start]) + " AND "
                + pick("UNBOUNDED FOLLOWING", bounds[end], bounds[end]);
    }

    private String key(String[] columns) {
        return pick(columns) + pick(" ASC", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
