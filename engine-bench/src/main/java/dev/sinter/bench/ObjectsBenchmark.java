package dev.sinter.bench;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.sum;

import dev.sinter.Dataset;
import dev.sinter.Row;
import dev.sinter.Session;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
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

/** Filters a list of records by year, groups it by a string and sums. Every way gives the totals as a map. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup method.
public class ObjectsBenchmark {
    private static final int CITIES = 100;
    private static final int YEAR = 2025;
    private static final int DAYS = 731;

    private record Order(long id, String city, double amount, LocalDate day) {}

    @Param("5000000")
    public int records;

    private List<Order> orders;
    private Session session;
    private @Nullable Dataset<Order> columns;

    @Setup(Level.Trial)
    public void load() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> cities = new ArrayList<>();
        for (int i = 0; i < CITIES; i++) {
            cities.add("City" + "a".repeat(random.nextInt(8)) + i);
        }
        LocalDate first = LocalDate.of(YEAR - 1, 1, 1);
        orders = new ArrayList<>(records);
        for (int i = 0; i < records; i++) {
            orders.add(new Order(
                    i,
                    cities.get(random.nextInt(CITIES)),
                    random.nextInt(4000) / 4.0,
                    first.plusDays(random.nextInt(DAYS))));
        }
        session = Session.create();
        System.gc();
    }

    @Benchmark
    public Map<String, Double> parallelStream() {
        return orders.parallelStream()
                .filter(order -> order.day().getYear() == YEAR)
                .collect(Collectors.groupingBy(Order::city, Collectors.summingDouble(Order::amount)));
    }

    @Benchmark
    public Map<String, Double> inPlace() {
        return totals(session.createDataset(orders, Order.class)
                .filter(order -> order.day().getYear() == YEAR));
    }

    /** The first run, which is not measured, fills the cache. The filter is a column's, so it makes no objects. */
    @Benchmark
    public Map<String, Double> cached() {
        if (columns == null) {
            columns = session.createDataset(orders, Order.class).cache();
        }
        return totals(columns.filter(col("day").between(LocalDate.of(YEAR, 1, 1), LocalDate.of(YEAR, 12, 31))));
    }

    /** Appends only the columns that the query reads. */
    @Benchmark
    public Map<String, Double> duckDb() throws SQLException {
        try (DuckDBConnection connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (city VARCHAR, amount DOUBLE, day DATE)");
            try (DuckDBAppender appender = connection.createAppender("orders")) {
                for (Order order : orders) {
                    appender.beginRow()
                            .append(order.city())
                            .append(order.amount())
                            .append(order.day())
                            .endRow();
                }
            }
            Map<String, Double> totals = new HashMap<>();
            try (ResultSet result = statement.executeQuery(
                    "SELECT city, sum(amount) FROM orders WHERE year(day) = " + YEAR + " GROUP BY city")) {
                while (result.next()) {
                    totals.put(result.getString(1), result.getDouble(2));
                }
            }
            return totals;
        }
    }

    private static Map<String, Double> totals(Dataset<Order> filtered) {
        Map<String, Double> totals = new HashMap<>();
        for (Row row : filtered.groupBy("city").agg(sum("amount")).collectAsList()) {
            totals.put(row.getString(0), row.getDouble(1));
        }
        return totals;
    }

    @TearDown(Level.Trial)
    public void close() {
        session.close();
    }
}
