package dev.sinter.spark.code;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.sum;
import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Dataset;
import dev.sinter.Encoders;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.Tuple2;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import dev.sinter.types.StructType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LambdasOnSparkTest {
    private static final AtomicInteger CALLS = new AtomicInteger();

    record Order(long id, String city, double amount, LocalDate day) {}

    record Sale(BigDecimal price, Instant at, Optional<String> note, List<Order> orders) {}

    record Moment(ZonedDateTime at) {}

    /** It has no setters, so only the object itself can be handed on. */
    public static final class Tally {
        private final long count;

        Tally(long count) {
            this.count = count;
        }

        public long getCount() {
            return count;
        }
    }

    private static Order order(long id) {
        return new Order(id, id % 3 == 0 ? null : "c" + id % 3, id * 1.5, LocalDate.ofEpochDay(id));
    }

    private static Sale sale(long id) {
        return new Sale(
                BigDecimal.valueOf(id, 1), Instant.ofEpochSecond(id, 1), Optional.of("n" + id), List.of(order(id)));
    }

    private static Dataset<Long> numbers(Session session) {
        return session.range(7).as(Long.class);
    }

    private static Dataset<Order> orders(Session session) {
        return numbers(session).map(LambdasOnSparkTest::order, Order.class);
    }

    @Test
    void chainsMixWithColumns() {
        rows(session -> orders(session)
                .filter(o -> o.id() != 2)
                .flatMap(o -> Collections.nCopies((int) o.id() % 4, o).iterator(), Order.class)
                .filter("amount > 2")
                .map(o -> new Order(o.id(), o.city(), -o.amount(), o.day()), Order.class)
                .groupBy("city")
                .agg(sum("amount").as("total"))
                .filter(row -> row.getDouble(1) < 0)
                .orderBy("city"));
        rows(session -> orders(session)
                .orderBy(col("id").desc())
                .map(Order::city, String.class)
                .filter(city -> !"c1".equals(city)));
        rows(session -> orders(session)
                .select("city", "id")
                .filter(row -> row.getLong(1) > 2)
                .select("city")
                .orderBy(col("id").desc()));
    }

    @Test
    void rowsPairsAndSelfJoins() {
        rows(session -> session.range(3)
                .toDF()
                .map(
                        row -> RowFactory.create((int) row.getLong(0), List.of("a")),
                        Encoders.row(StructType.fromDDL("n BIGINT, l ARRAY<STRING>")))
                .map(
                        row -> new Tuple2<>(row.get(0).getClass().getName(), order(row.getLong(0))),
                        Encoders.tuple(Encoders.STRING(), Encoders.of(Order.class))));
        rows(session -> {
            Dataset<Order> orders = orders(session);
            return orders.as("a")
                    .joinWith(orders.as("b"), col("a.id").equalTo(col("b.id").plus(1)), "left")
                    .map(pair -> pair._1().id() + " " + pair._2(), String.class)
                    .orderBy("value");
        });
        rows(session -> {
            orders(session).filter(o -> o.id() > 1).createOrReplaceTempView("orders");
            return session.sql("""
                    SELECT id, (SELECT max(amount) FROM orders WHERE orders.id < r.id) FROM range(5) r
                    WHERE id IN (SELECT id FROM orders) UNION ALL SELECT id, amount FROM orders ORDER BY 1, 2""");
        });
    }

    @Test
    void aLambdaRunsInATaskOnceForEachRowThatReachesIt() {
        try (Session session = LocalSpark.session()) {
            Dataset<Order> counted = numbers(session)
                    .filter("id > 1")
                    .map(id -> order(BothEngines.inTask() ? CALLS.incrementAndGet() : -1), Order.class);
            CALLS.set(0);
            assertThat(counted.filter("id > 0 AND amount > 0").collectAsList()).hasSize(5);
            assertThat(counted.count()).isEqualTo(5);
            assertThat(CALLS).hasValue(10);
            CALLS.set(0);
            assertThat(numbers(session)
                            .filter(id -> CALLS.incrementAndGet() > 0)
                            .filter("id = 3")
                            .count())
                    .isEqualTo(1);
            assertThat(CALLS).hasValue(7);
        }
    }

    @Test
    void reduceAndForeachStayOnTheCallersThread() {
        try (Session session = LocalSpark.session()) {
            List<String> seen = new ArrayList<>();
            Thread caller = Thread.currentThread();
            orders(session).limit(2).foreach(o -> seen.add(o.id() + " " + caller.equals(Thread.currentThread())));
            assertThat(seen).containsExactly("0 true", "1 true");
            assertThat(orders(session).map(o -> "" + o.id(), String.class).reduce(String::concat))
                    .isEqualTo("0123456");
        }
    }

    @Test
    void objectsKeepWhatColumnsWouldLose() {
        assertThat(rows(session -> numbers(session)
                        .map(LambdasOnSparkTest::sale, Sale.class)
                        .filter("price > 0.5")
                        .filter(sale -> sale.note().isPresent())
                        .map(
                                sale -> sale.price() + " " + sale.at().getNano() + " "
                                        + sale.orders().size(),
                                String.class)))
                .isEqualTo("[[0.6 1 1]]");
        rows(session -> numbers(session)
                .map(id -> new Moment(Instant.ofEpochSecond(id, id).atZone(ZoneId.of("UTC"))), Moment.class)
                .limit(3)
                .groupBy()
                .count());
        rows(session -> numbers(session)
                .map(Tally::new, Tally.class)
                .filter("count > 4")
                .map(Tally::getCount, Long.class));
    }

    @Test
    void aFieldThatIsNotReadNeedNotFitItsType() {
        rows(session -> {
            Dataset<Sale> sales = numbers(session).map(LambdasOnSparkTest::sale, Sale.class);
            return sales.union(sales).selectExpr("price", "note", "year(at)").select("price", "note");
        });
    }

    @Test
    void collectionsAreReadByLambdasInTasks() {
        List<Order> orders = List.of(order(1), order(2), order(3));
        rows(session -> session.createDataset(orders, Order.class)
                .filter(o -> o.city() != null)
                .map(Order::day, LocalDate.class));
        List<Sale> sales = List.of(sale(1), sale(25));
        rows(session -> session.createDataset(sales, Sale.class).map(Sale::toString, String.class));
        rows(session -> session.createDataset(sales, Sale.class)
                .filter("price > 1")
                .filter(s -> s.price().scale() == 1)
                .select("note"));
        List<BigDecimal> prices = Arrays.asList(new BigDecimal("1.50"), null);
        rows(session -> session.createDataset(prices, BigDecimal.class).map(String::valueOf, String.class));
        try (Session session = LocalSpark.session()) {
            assertThat(session.createDataset(orders, Order.class)
                            .filter(o -> BothEngines.inTask())
                            .count())
                    .isEqualTo(3);
            assertThat(session.createDataset(sales, Sale.class)
                            .filter(s -> BothEngines.inTask())
                            .count())
                    .isEqualTo(2);
        }
    }

    @Test
    void resultsAreWrittenCachedAndExplained(@TempDir Path folder) {
        try (Session session = LocalSpark.session()) {
            String path = folder.resolve("orders").toString();
            orders(session).write().parquet(path);
            Dataset<Long> ids = session.read()
                    .parquet(path)
                    .as(Order.class)
                    .filter(o -> o.amount() > 7)
                    .map(Order::id, Long.class);
            assertThat(ids.collectAsList()).containsExactlyInAnyOrder(5L, 6L);
            ids.createOrReplaceTempView("ids");
            assertThat(session.sql("EXPLAIN SELECT * FROM ids").first().getString(0))
                    .contains("Runs on Spark", "lambdas(");
            assertThat(ids.cache().filter(id -> !BothEngines.inTask()).count()).isEqualTo(2);
        }
    }

    @Test
    void objectsAreMadeInTheSessionsZone() {
        assertThat(rows(session -> {
                    session.conf().set("time_zone", "Asia/Tokyo");
                    return session.sql("SELECT timestamp_seconds(id) AS at FROM range(1)")
                            .as(Moment.class)
                            .map(moment -> moment.at().toString(), String.class);
                }))
                .isEqualTo("[[1970-01-01T09:00+09:00[Asia/Tokyo]]]");
    }

    @Test
    void errorsAreTheLocalOnes() {
        assertThat(failure(session -> numbers(session).map(id -> 6 / (id - 3), Long.class)))
                .cause()
                .isInstanceOf(ArithmeticException.class);
        assertThat(failure(session -> numbers(session).map(id -> null, Order.class))
                        .sqlState())
                .isEqualTo("22004");
        assertThat(failure(session -> numbers(session)
                                .map(
                                        id -> new Sale(
                                                new BigDecimal("1e30"), Instant.EPOCH, Optional.empty(), List.of()),
                                        Sale.class))
                        .sqlState())
                .startsWith("22");
        assertThat(failure(session -> orders(session)
                                .withColumn("id", col("id").multiply(null))
                                .as(Order.class)
                                .filter(o -> true))
                        .sqlState())
                .isEqualTo("22004");
    }
}
