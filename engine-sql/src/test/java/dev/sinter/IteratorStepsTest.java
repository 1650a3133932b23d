package dev.sinter;

import static dev.sinter.Failures.fails;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.countDistinct;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.max;
import static dev.sinter.Functions.min;
import static dev.sinter.Functions.percentile;
import static dev.sinter.Functions.sum;
import static dev.sinter.Functions.udaf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IteratorStepsTest {
    record Sale(String city, int amount) {}

    record Place(String city, boolean large) {}

    private static final List<Sale> SALES = List.of(
            new Sale("Oslo", 5), new Sale(null, 1), new Sale("Lima", 3), new Sale("Oslo", 7), new Sale(null, 2));

    private final Session session =
            Session.builder().config("time_zone", "UTC").config("threads", 2).build();

    @AfterEach
    void close() {
        session.close();
    }

    private KeyValueGroupedDataset<String, Sale> byCity() {
        return session.createDataset(SALES, Sale.class).groupByKey(Sale::city, Encoders.STRING());
    }

    private static <T> List<T> drained(Iterator<T> values) {
        List<T> all = new ArrayList<>();
        values.forEachRemaining(all::add);
        return all;
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "strict", "off"})
    void groups(String codegen) {
        if (!codegen.equals("auto")) {
            session.conf().set("codegen", codegen);
        }
        assertThat(byCity().mapGroups((city, all) -> city + drained(all).size(), Encoders.STRING())
                        .collectAsList())
                .containsExactly("null2", "Lima1", "Oslo2");
        assertThat(byCity().mapGroups((city, all) -> city, Encoders.STRING()).count())
                .isEqualTo(3);
        assertThat(byCity().flatMapSortedGroups(
                                new Column[] {col("amount").desc()}, (city, all) -> all, Encoders.of(Sale.class))
                        .collectAsList())
                .map(Sale::amount)
                .containsExactly(2, 1, 3, 7, 5);
        assertThat(byCity().count().orderBy("key").collectAsList()).hasToString("[(null,2), (Lima,1), (Oslo,2)]");
        assertThat(byCity().count().columns()).containsExactly("key", "count(1)");
        assertThat(byCity().keys().collectAsList()).containsExactlyInAnyOrder(null, "Lima", "Oslo");
        assertThat(byCity().mapValues(Sale::amount, Encoders.INT())
                        .reduceGroups(Integer::sum)
                        .orderBy("key")
                        .collectAsList())
                .hasToString("[(null,3), (Lima,3), (Oslo,12)]");
        assertThat(byCity().reduceGroups((a, b) -> a.amount() > b.amount() ? a : b)
                        .filter("key = 'Oslo'")
                        .first()
                        ._2())
                .isEqualTo(new Sale("Oslo", 7));
        assertThat(byCity().agg(
                                sum("amount").as(Encoders.LONG()),
                                new Total().toColumn().name("total"))
                        .orderBy("total", "key")
                        .collectAsList())
                .hasToString("[(null,3,3), (Lima,3,3), (Oslo,12,12)]");
    }

    static final class Total extends Aggregator<Sale, Long, Long> {
        @Override
        public Long zero() {
            return 0L;
        }

        @Override
        public Long reduce(Long sum, Sale sale) {
            return sum + sale.amount();
        }

        @Override
        public Long merge(Long left, Long right) {
            return left + right;
        }

        @Override
        public Long finish(Long sum) {
            return sum;
        }

        @Override
        public Encoder<Long> bufferEncoder() {
            return Encoders.LONG();
        }

        @Override
        public Encoder<Long> outputEncoder() {
            return Encoders.LONG();
        }
    }

    @Test
    void anAggregatorIsAColumnAndAFunction() {
        Dataset<Sale> sales = session.createDataset(SALES, Sale.class);
        assertThat(sales.select(new Total().toColumn()).first()).isEqualTo(18L);
        assertThat(sales.limit(0).select(new Total().toColumn(), count("*")).first())
                .hasToString("(0,0)");
        session.udf().register("total", udaf(new Total(), Encoders.of(Sale.class)));
        assertThat(session.sql("SELECT total('a', id) FROM range(5)").first().getLong(0))
                .isEqualTo(10);
        fails("42605", "takes 2 arguments", () -> session.sql("SELECT total(1)"));
    }

    @Test
    void keysAndValuesMayBeStructsAndRows() {
        Dataset<Row> rows = session.createDataFrame(SALES, Sale.class);
        KeyValueGroupedDataset<Place, Row> places =
                rows.groupByKey(row -> new Place(row.getAs("city"), row.getInt(1) > 1), Place.class);
        assertThat(places.mapGroups(
                                (place, all) -> place.city()
                                        + place.large()
                                        + drained(all).size(),
                                Encoders.STRING())
                        .collectAsList())
                .containsExactly("nullfalse1", "nulltrue1", "Limatrue1", "Oslotrue2");
        assertThat(places.count().filter("key.city = 'Oslo'").first())
                .isEqualTo(new Tuple2<>(new Place("Oslo", true), 2L));
    }

    @Test
    void cogroupMeetsTheKeysOfBothSides() {
        KeyValueGroupedDataset<String, String> names = session.createDataset(
                        List.of("Pune", "Oslo", "Bern"), String.class)
                .groupByKey(name -> name, String.class);
        assertThat(byCity().cogroup(
                                names,
                                (city, sales, same) -> List.of(city
                                                + drained(same).size()
                                                + drained(sales).size())
                                        .iterator(),
                                Encoders.STRING())
                        .collectAsList())
                .containsExactly("null02", "Bern10", "Lima01", "Oslo12", "Pune10");
    }

    @Test
    void groupsSpanBatchesAndSpills() {
        session.conf().set("memory_limit", "16MB");
        assertThat(session.range(1_000_000)
                        .as(Long.class)
                        .groupByKey(id -> id % 3, Long.class)
                        .mapGroups(
                                (key, ids) -> {
                                    long count = 0;
                                    for (; ids.hasNext(); ids.next()) {
                                        count++;
                                    }
                                    return count;
                                },
                                Encoders.LONG())
                        .collectAsList())
                .containsExactly(333_334L, 333_333L, 333_333L);
    }

    @Test
    void partitionsAreStreamed() {
        Dataset<Long> endless = session.range(Long.MAX_VALUE).as(Long.class);
        assertThat(endless.mapPartitions(ids -> ids, Long.class)
                        .mapPartitions(ids -> ids, Long.class)
                        .filter("value > 5")
                        .takeAsList(2))
                .containsExactly(6L, 7L);
        List<Long> seen = new ArrayList<>();
        endless.foreachPartition(ids -> seen.add(ids.next() + ids.next()));
        session.range(3000)
                .foreachPartition(rows -> seen.add((long) drained(rows).size()));
        assertThat(seen).containsExactly(1L, 3000L);
        assertThat(endless.limit(0)
                        .mapPartitions(ids -> List.of(ids.hasNext()).iterator(), Boolean.class)
                        .first())
                .isFalse();
    }

    @Test
    void aFailureKeepsItsCauseEvenIfTheFunctionSwallowsIt() {
        Dataset<Row> faulty = session.range(5000).selectExpr("1 / (id - 4000)");
        MapPartitionsFunction<Row, String> swallowing = rows -> {
            try {
                drained(rows);
            } catch (RuntimeException e) {
                return List.of("swallowed").iterator();
            }
            return List.of("read").iterator();
        };
        fails("22012", "", () -> faulty.mapPartitions(swallowing, String.class).collect());
        fails("22012", "", () -> faulty.foreachPartition(swallowing::call));
        fails(
                "38000",
                "given to mapGroups",
                () -> byCity().mapGroups((city, all) -> city.length(), Encoders.INT())
                        .collect());
        fails(
                "0A000",
                "printing a lambda",
                () -> faulty.mapPartitions(swallowing, String.class).toSql());
    }

    @Test
    void cachesAndWritesSeeThroughAFunction() {
        session.sql("CREATE TABLE t AS SELECT * FROM range(3)");
        Dataset<Long> same = session.table("t")
                .as(Long.class)
                .mapPartitions(ids -> ids, Long.class)
                .cache();
        assertThat(same.count()).isEqualTo(3);
        same.write().insertInto("t");
        assertThat(same.count()).isEqualTo(6);
        same.unpersist().filter("value > 0").write().mode("overwrite").insertInto("t");
        assertThat(same.join(same, "value").count()).isEqualTo(8);
    }

    @Test
    void anObservationIsMadeInTheActionsOwnPass() {
        AtomicInteger calls = new AtomicInteger();
        Dataset<Long> ids = session.range(10_000).as(Long.class).filter(id -> calls.incrementAndGet() > 0);
        Observation seen = new Observation("seen");
        Dataset<Long> observed = ids.observe(
                seen,
                count("*").as("rows"),
                max("id"),
                percentile(col("id"), lit(1)).as("p"));
        fails("55000", "No action", seen::get);
        assertThat(observed.filter(ids.col("id").lt(5)).count()).isEqualTo(5);
        assertThat(seen.getAsJava()).hasToString("{rows=10000, max(id)=9999, p=9999.0}");
        assertThat(calls).hasValue(10_000);
        fails("55000", "another Dataset", () -> ids.observe(seen, max("id")));
        fails("42K0E", "DISTINCT", () -> ids.observe(new Observation(), countDistinct("id")));
    }

    @Test
    void anObservationEndsWithItsAction() {
        Observation early = new Observation();
        session.range(Long.MAX_VALUE).observe(early, min("id")).first();
        assertThat(early.getRow().getLong(0)).isZero();
        Observation none = new Observation();
        session.range(0).observe(none, count("*"), sum("id")).collect();
        assertThat(none.getRow()).hasToString("[0,null]");
        fails(
                "22012",
                "",
                () -> session.range(5000)
                        .observe(new Observation(), sum(lit(1).divide(col("id"))))
                        .count());
    }
}
