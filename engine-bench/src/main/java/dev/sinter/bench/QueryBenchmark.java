package dev.sinter.bench;

import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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

/**
 * Runs one query in each JMH iteration, moving to the workload's next query after {@code runsPerQuery} of them. A JMH
 * parameter for the query would fork a JVM and load the tables again for each one. {@link Trial} sorts the iterations'
 * times back into queries.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup method.
public class QueryBenchmark {
    @Param("FUSED")
    public MeasuredEngine engine;

    @Param("TPCH")
    public Workload workload;

    @Param("1")
    public double scale;

    @Param("1")
    public int threads;

    @Param("1")
    public int runsPerQuery;

    private Connection connection;
    private List<BenchmarkQuery> queries;
    private int runs;

    @Setup(Level.Trial)
    public void load() throws SQLException {
        queries = workload.queries();
        connection = engine.connect(threads);
        workload.load(engine, connection, scale);
        // The first query should not pay for collecting what the load left behind.
        System.gc();
    }

    /** Steps through every row but converts no value, since that would time the driver rather than the engine. */
    @Benchmark
    public long runNextQuery() throws SQLException {
        BenchmarkQuery query = queries.get(runs++ / runsPerQuery % queries.size());
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query.sql())) {
            long rows = 0;
            while (result.next()) {
                rows++;
            }
            return rows;
        } catch (SQLException failure) {
            throw new SQLException(query.name() + ": " + failure.getMessage(), failure.getSQLState(), failure);
        }
    }

    @TearDown(Level.Trial)
    public void close() throws SQLException {
        connection.close();
    }
}
