package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.DataFrame;
import dev.sinter.Dataset;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.TaskContext;

/** A session on Spark and a local one, which are given the same statements, and short ways to ask either. */
public final class BothEngines implements AutoCloseable {
    /** A value of every flat type that Parquet can hold, with the ends of the ranges and the calendar's traps. */
    public static final String FLAT = """
            SELECT * FROM VALUES
              (1, true, -128Y, -32768S, -9223372036854775808L, float('NaN'), -0.0D, -9999999999999999.99BD,
               -9999999999999999999999999999999999.9999BD, CAST(X'C328FF' AS STRING), X'00FF', DATE '0001-01-01',
               TIMESTAMP '1582-10-10 01:02:03.000004', TIMESTAMP_NTZ '0001-01-01 00:00:00.000001'),
              (2, false, 127Y, 32767S, 9223372036854775807L, float('-Infinity'), 4.9E-324D, 0.01BD,
               1844674407370955.1616BD, 'é''\\\\', X'', DATE '1582-10-10',
               TIMESTAMP '9999-12-31 23:59:59.999999', TIMESTAMP_NTZ '2024-03-10 02:30:00'),
              (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, -0.0001BD, '', NULL, NULL, NULL, NULL),
              (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
              v(id, b, y, s, l, f, d, short, wide, text, bytes, day, instant, clock)""";

    public final Session spark = LocalSpark.session();
    public final Session local = LocalSpark.localSession();

    public void run(String statement) {
        local.sql(statement);
        spark.sql(statement);
    }

    /** The rows, which must be the same and in the same order, with the same columns. */
    public List<Row> same(Function<Session, DataFrame> query) {
        DataFrame expected = query.apply(local);
        DataFrame actual = query.apply(spark);
        assertThat(actual.schema()).isEqualTo(expected.schema());
        List<Row> rows = actual.collectAsList();
        assertThat(rows).isEqualTo(expected.collectAsList());
        return rows;
    }

    public List<Row> same(String sql) {
        return same(session -> session.sql(sql));
    }

    /** Spark's failure, which must have the SQLSTATE of the local one. */
    public SinterException sameFailure(Consumer<Session> action) {
        SinterException actual = failure(() -> action.accept(spark));
        assertThat(actual.sqlState())
                .as(actual.getMessage())
                .isEqualTo(failure(() -> action.accept(local)).sqlState());
        return actual;
    }

    /** What EXPLAIN says on Spark. */
    public String plan(String sql) {
        return explain(spark, sql);
    }

    /** The rows of a program in new sessions as text, which both engines must give in the same order. */
    public static String rows(Function<Session, Dataset<?>> program) {
        try (BothEngines both = new BothEngines()) {
            Dataset<?> expected = program.apply(both.local);
            Dataset<?> actual = program.apply(both.spark);
            String text = actual.toDF().collectAsList().toString();
            assertThat(text).isEqualTo(expected.toDF().collectAsList().toString());
            assertThat(actual.schema()).isEqualTo(expected.schema());
            return text;
        }
    }

    public static List<String> rows(Session session, String sql) {
        return rows(session.sql(sql));
    }

    public static List<String> rows(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).toList();
    }

    /** The error of a program on Spark, whose SQLSTATE and reason must be the local ones. */
    public static SinterException failure(Function<Session, Dataset<?>> program) {
        SinterException actual = failureOnSpark(program);
        try (Session local = LocalSpark.localSession()) {
            SinterException expected = failure(program.apply(local));
            assertThat(actual.reason()).isEqualTo(expected.reason());
            assertThat(actual.sqlState()).isEqualTo(expected.sqlState());
        }
        return actual;
    }

    public static SinterException failure(Runnable action) {
        return assertThrows(SinterException.class, action::run);
    }

    public static SinterException failure(Session session, String sql) {
        return failure(() -> rows(session, sql));
    }

    private static SinterException failure(Dataset<?> query) {
        return assertThrows(SinterException.class, query::collectAsList);
    }

    public static SinterException failureOnSpark(Function<Session, Dataset<?>> program) {
        try (Session remote = LocalSpark.session()) {
            return failure(program.apply(remote));
        }
    }

    public static String explain(Session session, String sql) {
        return String.valueOf(session.sql("EXPLAIN " + sql).first().getString(0));
    }

    public static boolean inTask() {
        return TaskContext.get() != null;
    }

    @Override
    public void close() {
        spark.close();
        local.close();
    }
}
