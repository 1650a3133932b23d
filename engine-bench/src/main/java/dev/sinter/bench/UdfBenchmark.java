package dev.sinter.bench;

import dev.sinter.Row;
import dev.sinter.Session;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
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

/**
 * Runs the same arithmetic in SQL and as a registered function, one query an iteration and all in turn, so that a
 * change in the machine's speed meets both alike.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup method.
public class UdfBenchmark {
    /** Two queries with one result. */
    record Pair(String name, String inSql, String registered) {}

    static final List<Pair> PAIRS = List.of(
            new Pair("LongUnaryOperator", "SELECT sum(n * n % 1009 + 7) FROM t", "SELECT sum(scramble(n)) FROM t"),
            new Pair("LongUnaryOperator, one step", "SELECT sum(n * 3) FROM t", "SELECT sum(triple(n)) FROM t"),
            new Pair("DoubleBinaryOperator", "SELECT max(x * (1 - y)) FROM t", "SELECT max(discount(x, y)) FROM t"),
            new Pair(
                    "LongPredicate",
                    "SELECT count(*) FROM t WHERE n % 7 = 3",
                    "SELECT count(*) FROM t WHERE chosen(n)"));

    @Param("1")
    public double scale;

    /** Whether other lambdas run through the same queries first, which would spoil a shared call site. */
    @Param("false")
    public boolean afterOthers;

    private Session session;
    private int runs;

    @Setup(Level.Trial)
    public void load() {
        session = Session.create();
        session.sql("CREATE TABLE t AS SELECT id * 7919 % 1000003 AS n, id % 9973 / 4 AS x, id % 101 / 128 AS y"
                + " FROM range(" + Math.max(1, (long) (scale * 10_000_000)) + ")");
        if (afterOthers) {
            registerAndRun(n -> n + 1, n -> n - 1, (x, y) -> x + y, n -> n > 5);
            registerAndRun(n -> n ^ 5, n -> n | 1, (x, y) -> x - y, n -> n < 9);
            registerAndRun(n -> n >> 1, n -> n & 7, Math::min, n -> n != 2);
        }
        registerAndRun(n -> n * n % 1009 + 7, n -> n * 3, (x, y) -> x * (1 - y), n -> n % 7 == 3);
        for (Pair pair : PAIRS) {
            if (!run(pair.inSql()).equals(run(pair.registered()))) {
                throw new IllegalStateException("The two queries of " + pair.name() + " disagree");
            }
        }
        System.gc();
    }

    private void registerAndRun(
            LongUnaryOperator scramble, LongUnaryOperator triple, DoubleBinaryOperator discount, LongPredicate chosen) {
        session.udf().register("scramble", scramble);
        session.udf().register("triple", triple);
        session.udf().register("discount", discount);
        session.udf().register("chosen", chosen);
        for (Pair pair : PAIRS) {
            run(pair.registered());
        }
    }

    private Row run(String query) {
        return session.sql(query).first();
    }

    @Benchmark
    public Row runNextQuery() {
        Pair pair = PAIRS.get(runs / 2 % PAIRS.size());
        return run(runs++ % 2 == 0 ? pair.inSql() : pair.registered());
    }

    @TearDown(Level.Trial)
    public void close() {
        session.close();
    }
}
