package dev.sinter.bench;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.metrics.QueryListener;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs each query without and with a listener, all in turn, so that a change in the machine's speed meets both alike. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup method.
public class CountingBenchmark {
    record Loop(String name, String sql) {}

    static final List<Loop> LOOPS = List.of(
            new Loop("Sum", "SELECT sum(n) FROM t"),
            new Loop("Filter and sum", "SELECT sum(n) FROM t WHERE n % 7 < 5"),
            new Loop("Grouping", "SELECT max(s) FROM (SELECT k, sum(n) AS s FROM t GROUP BY k)"),
            new Loop("Two joins", "SELECT sum(a.w + b.w) FROM t JOIN d a ON t.k = a.k JOIN d b ON t.n % 9973 = b.k"),
            new Loop("Top ten", "SELECT n FROM t ORDER BY n * k DESC LIMIT 10"));

    @Param("1")
    public double scale;

    private final QueryListener listener = metrics -> {};
    private Session session;
    private int runs;

    @Setup(Level.Trial)
    public void load() {
        session = Session.create();
        session.sql("CREATE TABLE t AS SELECT id * 7919 % 1000003 AS n, id % 9973 AS k FROM range("
                + Math.max(1, (long) (scale * 10_000_000)) + ")");
        session.sql("CREATE TABLE d AS SELECT id AS k, id % 101 AS w FROM range(9000)");
        System.gc();
    }

    @Setup(Level.Iteration)
    public void switchListener() {
        if (runs % 2 == 0) {
            session.removeListener(listener);
        } else {
            session.addListener(listener);
        }
    }

    @Benchmark
    public List<Row> runNextQuery() {
        return session.sql(LOOPS.get(runs++ / 2 % LOOPS.size()).sql()).collectAsList();
    }

    @TearDown(Level.Trial)
    public void close() {
        session.close();
    }
}
