package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.sum;
import static dev.sinter.Modes.fails;
import static dev.sinter.Modes.inBoth;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypedOperationsTest {
    private record Order(long id, String city, double amount, LocalDate day) {}

    private record Total(String city, double total) {}

    private record Pair(String left, String right) {}

    private static final List<Order> ORDERS = IntStream.range(0, 6000)
            .mapToObj(i -> new Order(i, List.of("Oslo", "Köln", "東京").get(i % 3), i, LocalDate.of(2024 + i % 2, 1, 1)))
            .toList();

    private static String plan(Dataset<?> dataset) {
        return dataset.session.state().explain(dataset.plan, "simple");
    }

    @Test
    void filtersGroupsAndGivesRecords() {
        List<Total> expected = ORDERS.stream()
                .filter(o -> o.day().getYear() == 2025)
                .collect(Collectors.groupingBy(Order::city, Collectors.summingDouble(Order::amount)))
                .entrySet()
                .stream()
                .map(entry -> new Total(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingDouble(Total::total).reversed())
                .toList();
        inBoth(session -> {
            Dataset<Order> orders = session.createDataset(ORDERS, Order.class);
            assertThat(orders.filter(o -> o.day().getYear() == 2025)
                            .groupBy("city")
                            .agg(sum("amount").as("total"))
                            .orderBy(col("total").desc())
                            .as(Total.class)
                            .collectAsList())
                    .isEqualTo(expected);
            assertThat(orders.filter("city != 'Oslo'")
                            .map(o -> new Total(o.city(), o.amount() * 2), Total.class)
                            .count())
                    .isEqualTo(4000);
            orders.createOrReplaceTempView("orders");
            assertThat(session.sql("SELECT count(*) FROM orders a JOIN orders b ON a.id = b.id + 1"
                                    + " WHERE a.amount > (SELECT avg(amount) FROM orders)"
                                    + " AND EXISTS (SELECT 1 FROM orders c WHERE c.id = a.id + 10)")
                            .first()
                            .getLong(0))
                    .isEqualTo(2990);
        });
    }

    @Test
    void groupsByMoreStringsThanGetCodes() {
        // "Aa" and "BB" have one hash code, so four of these strings compete for two slots.
        List<String> special = Arrays.asList(null, "", "AaAa", "AaBB", "BBAa", "BBBB");
        List<Pair> pairs = IntStream.range(0, 30_000)
                .mapToObj(i -> new Pair(i % 5 == 0 ? special.get(i % 6) : "k" + i % 12_000, "r" + i % 2))
                .toList();
        Map<Pair, Long> expected = pairs.stream().collect(Collectors.groupingBy(p -> p, Collectors.counting()));
        inBoth(session -> {
            DataFrame counts = session.createDataset(pairs, Pair.class)
                    .groupBy("left", "right")
                    .count();
            Map<Pair, Long> found = new HashMap<>();
            counts.foreach(row -> assertThat(found.put(new Pair(row.getString(0), row.getString(1)), row.getLong(2)))
                    .isNull());
            assertThat(found).isEqualTo(expected);
            assertThat(plan(counts)).contains("leftCode");
            fails(
                    "22021",
                    "Pair.left",
                    () -> session.createDataset(Collections.nCopies(20_000, new Pair("\uD800", "")), Pair.class)
                            .groupBy("left")
                            .count()
                            .collect());
        });
    }

    @Test
    void neighboursGetTheVeryObjectAndOnlyNeededFieldsAreRead() {
        inBoth(session -> {
            Dataset<Long> ids = session.createDataset(ORDERS, Order.class)
                    .filter("id < 100")
                    .filter(o -> System.identityHashCode(o) == System.identityHashCode(ORDERS.get((int) o.id())))
                    .as("o")
                    .map(o -> new Total(o.city(), o.amount()), Total.class)
                    .filter(t -> t.total() > 89)
                    .filter(col("total").lt(95))
                    .map(t -> (long) t.total(), Long.class);
            assertThat(ids.collectAsList()).containsExactly(90L, 91L, 92L, 93L, 94L);
            assertThat(plan(ids))
                    .containsOnlyOnce("SerializeFromObject")
                    .contains("MapElements")
                    .doesNotContain("DeserializeToObject", ".day", ".city");
        });
    }

    @Test
    void conversionsStandInOneFusedStage() {
        try (Session session = Session.create()) {
            assertThat(plan(session.range(9)
                            .as(Long.class)
                            .map(n -> n + 1, Long.class)
                            .map(n -> n * 2, Long.class)))
                    .containsOnlyOnce("*(1) DeserializeToObject")
                    .containsOnlyOnce("*(1) SerializeFromObject")
                    .contains("*(1) MapElements")
                    .doesNotContain("*(2)");
        }
    }

    @Test
    void changedColumnsMakeNewObjects() {
        inBoth(session -> {
            Dataset<Pair> pairs = session.createDataset(List.of(new Pair("a", "b")), Pair.class);
            assertThat(pairs.selectExpr("left AS right", "right AS left")
                            .as(Pair.class)
                            .map(Pair::left, String.class)
                            .first())
                    .isEqualTo("b");
            assertThat(pairs.withColumn("left", Functions.lit("c"))
                            .as(Pair.class)
                            .map(Pair::left, String.class)
                            .first())
                    .isEqualTo("c");
            assertThat(pairs.withColumn("extra", col("left"))
                            .as(Pair.class)
                            .filter(p -> true)
                            .toDF()
                            .first()
                            .toString())
                    .isEqualTo("[a,b,a]");
        });
    }

    @Test
    void aLambdaSeesEachRowThatReachesItOnce() {
        inBoth(session -> {
            AtomicInteger tested = new AtomicInteger();
            AtomicInteger mapped = new AtomicInteger();
            Dataset<Total> totals = session.createDataset(ORDERS, Order.class)
                    .filter("id % 2 = 0")
                    .filter(o -> tested.incrementAndGet() > 0 && o.id() < 1000)
                    .map(o -> new Total(o.city(), o.amount() + 0 * mapped.incrementAndGet()), Total.class);
            assertThat(totals.filter("total >= 500 AND city IS NOT NULL").collectAsList())
                    .hasSize(250);
            assertThat(List.of(tested.get(), mapped.get())).containsExactly(3000, 500);
            assertThat(totals.count()).isEqualTo(500);
            assertThat(mapped.get()).isEqualTo(1000);
        });
    }

    @Test
    void worksOverScalarsAndRows() {
        inBoth(session -> {
            Dataset<String> words = session.createDataset(Arrays.asList("a b", null, "", "c"), Encoders.STRING())
                    .flatMap(
                            (FlatMapFunction<String, String>) line -> line == null
                                    ? Arrays.asList((String) null).iterator()
                                    : line.chars().mapToObj(Character::toString).iterator(),
                            Encoders.STRING())
                    .filter(word -> !" ".equals(word));
            assertThat(words.collectAsList()).containsExactly("a", "b", null, "c");
            assertThat(words.flatMap(w -> List.of(1, 2).iterator(), Integer.class)
                            .reduce(Integer::sum))
                    .isEqualTo(12);
            DataFrame rows = session.sql("SELECT id, array(id) a, named_struct('x', id) s, NULL n FROM range(300)")
                    .filter(row -> row.<Long>getAs("id") >= 298);
            Dataset<Row> changed = rows.map(
                            row -> RowFactory.create(row.getLong(0) + 1, row.get(1), row.get(2), null), rows.encoder())
                    .filter(row -> row.<Long>getAs("id") == 300);
            List<String> seen = new ArrayList<>();
            changed.foreach(row -> seen.add(row.toString()));
            assertThat(seen).containsExactly("[300,[299],[299],null]");
            fails(
                    "22000",
                    "4 columns",
                    () -> rows.map(row -> RowFactory.create(1), rows.encoder()).count());
            fails(
                    "22000",
                    "Row.id",
                    () -> rows.map(row -> RowFactory.create("1", null, null, null), rows.encoder())
                            .collect());
            fails("02000", "no rows", () -> words.limit(0).reduce(String::concat));
        });
    }

    @Test
    void whatUserCodeThrowsIsTheCause() {
        inBoth(session -> {
            Dataset<Order> orders = session.createDataset(ORDERS, Order.class);
            for (Exception thrown : List.of(new IOException("disk"), new SinterException("22012", "nested"))) {
                MapFunction<Order, Integer> failing = o -> {
                    if (o.id() == 4321) {
                        throw thrown;
                    }
                    return 1;
                };
                assertThat(fails(
                                        "38000",
                                        "map",
                                        () -> orders.map(failing, Integer.class)
                                                .selectExpr("try_add(value, 1)")
                                                .collect())
                                .getCause())
                        .isSameAs(thrown);
                assertThat(fails(
                                        "38000",
                                        "filter",
                                        () -> orders.filter(o -> failing.call(o) > 0)
                                                .count())
                                .getCause())
                        .isSameAs(thrown);
                assertThat(fails("38000", "foreach", () -> orders.foreach(failing::call))
                                .getCause())
                        .isSameAs(thrown);
            }
            fails(
                    "22004",
                    "returned null",
                    () -> orders.map(o -> null, Total.class).count());
            fails(
                    "22004",
                    "returned null",
                    () -> orders.flatMap(o -> null, Total.class).count());
        });
    }

    @Test
    void eachClassOfLambdaHasItsOwnGeneratedClass() {
        try (Session session = Session.create()) {
            Dataset<Order> orders = session.createDataset(ORDERS, Order.class);
            IntFunction<FilterFunction<Order>> above = least -> o -> o.id() > least;
            Function<FilterFunction<Order>, String> token = test -> Pattern.compile("userCode\\d+")
                    .matcher(session.state().explain(orders.filter(test).plan, "codegen"))
                    .results()
                    .map(found -> found.group())
                    .collect(Collectors.joining());
            assertThat(token.apply(above.apply(1)))
                    .isEqualTo(token.apply(above.apply(2)))
                    .isNotEqualTo(token.apply(o -> true));
        }
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void eachActionSeesTheCollectionAsItIsThen() {
        inBoth(session -> {
            for (Collection<Order> data :
                    List.<Collection<Order>>of(new ArrayList<>(), new LinkedList<>(), new LinkedHashSet<>())) {
                Dataset<Order> direct = session.createDataset(data, Order.class);
                Dataset<Order> iterated = session.createDataset(data::iterator, Order.class);
                assertThat(direct.count() + iterated.count()).isZero();
                data.addAll(ORDERS);
                assertThat(direct.collectAsList()).isEqualTo(ORDERS);
                assertThat(iterated.collectAsList()).isEqualTo(ORDERS);
                data.add(null);
                fails("22004", "index 6000", direct::count);
                fails("22004", "index 6000", iterated::count);
            }
            List<Order> changing = new ArrayList<>(ORDERS);
            fails(
                    "55000",
                    "modified",
                    () -> session.createDataset(changing, Order.class)
                            .filter(o -> o.id() != 5999 || changing.add(o))
                            .count());
            Iterable<Long> endless = () -> Stream.iterate(0L, n -> n + 1).iterator();
            assertThat(session.createDataset(endless, Long.class).limit(2).collectAsList())
                    .containsExactly(0L, 1L);
        });
    }
}
