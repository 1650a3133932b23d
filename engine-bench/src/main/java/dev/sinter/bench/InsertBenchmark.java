package dev.sinter.bench;

import dev.sinter.Appender;
import dev.sinter.Session;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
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

/** Loads the same rows into an empty table through the appender, and through JDBC in batches of some size. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup methods.
public class InsertBenchmark {
    private static final int VARIETY = 1000;

    @Param("1000000")
    public int rows;

    @Param("1000000")
    public int batchSize;

    private final String[] cities = new String[VARIETY];
    private final BigDecimal[] prices = new BigDecimal[VARIETY];
    private final LocalDate[] days = new LocalDate[VARIETY];
    private Session session;

    @Setup(Level.Trial)
    public void open() {
        session = Session.create();
        Arrays.setAll(cities, i -> "city " + i);
        Arrays.setAll(prices, i -> BigDecimal.valueOf(37L * i, 2));
        Arrays.setAll(days, i -> LocalDate.ofEpochDay(20_000 + i));
    }

    @Setup(Level.Iteration)
    public void emptyTable() {
        session.sql(
                "CREATE OR REPLACE TABLE t (id BIGINT, city STRING, weight DOUBLE, price DECIMAL(10, 2), day DATE)");
    }

    @Benchmark
    public long appender() {
        try (Appender appender = session.appender("t")) {
            for (int i = 0; i < rows; i++) {
                appender.append(i)
                        .append(cities[i % VARIETY])
                        .append(i * 0.5)
                        .append(prices[i % VARIETY])
                        .append(days[i % VARIETY])
                        .endRow();
            }
            return appender.commit();
        }
    }

    @Benchmark
    public long batches() throws SQLException {
        long inserted = 0;
        try (Connection connection = session.dataSource().getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?)")) {
            for (int i = 0; i < rows; i++) {
                insert.setLong(1, i);
                insert.setString(2, cities[i % VARIETY]);
                insert.setDouble(3, i * 0.5);
                insert.setBigDecimal(4, prices[i % VARIETY]);
                insert.setObject(5, days[i % VARIETY]);
                insert.addBatch();
                if ((i + 1) % batchSize == 0 || i + 1 == rows) {
                    inserted += insert.executeBatch().length;
                }
            }
        }
        return inserted;
    }

    @TearDown(Level.Trial)
    public void close() {
        session.close();
    }
}
