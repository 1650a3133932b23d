package dev.sinter;

import static dev.sinter.Functions.avg;
import static dev.sinter.Functions.callFunction;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.countDistinct;
import static dev.sinter.Functions.desc;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.max;
import static dev.sinter.Functions.not;
import static dev.sinter.Functions.sum;
import static dev.sinter.Functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DataFrameTest {
    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    private DataFrame people() {
        return session.sql(
                "SELECT * FROM VALUES (1, 'ann', 10), (2, 'bob', 10), (3, 'cy', 20), (4, 'di', NULL) p(id, name, team)");
    }

    private DataFrame teams() {
        return session.sql("SELECT * FROM VALUES (10, 'red'), (30, 'blue') t(team, colour)");
    }

    private static String inOrder(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).collect(Collectors.joining(" "));
    }

    private static String sorted(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).sorted().collect(Collectors.joining(" "));
    }

    private static void assertFails(String sqlState, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        SinterException.class,
                        e -> assertThat(e.sqlState()).as(e.getMessage()).startsWith(sqlState));
    }

    @Test
    void selectsAndRenames() {
        DataFrame frame = people().filter("id < 3")
                .withColumn("ID", col("id").multiply(2))
                .withColumn("one", lit(1))
                .withColumnRenamed("name", "who")
                .drop("team", "absent");
        assertThat(frame.columns()).containsExactly("ID", "who", "one");
        assertThat(inOrder(frame)).isEqualTo("[2,ann,1] [4,bob,1]");
        assertThat(frame.selectExpr("id + 1 AS next", "upper(who)")).hasToString("[next: int, upper(who): string]");
    }

    @Test
    void evaluatesColumnOperators() {
        DataFrame frame = people().select(
                        col("id").between(2, 3),
                        col("team").eqNullSafe(null),
                        col("id").isin(1, 4),
                        col("id").isin(),
                        not(col("name").startsWith("b").or(col("name").like("%y"))),
                        when(col("id").equalTo(1), "a").when(col("id").equalTo(2), "b"),
                        callFunction("upper", col("name").substr(1, 1)),
                        col("id").mod(2).cast("string"));
        assertThat(inOrder(frame))
                .isEqualTo("[false,false,true,false,true,a,A,1] [true,false,false,false,false,b,B,0]"
                        + " [true,false,false,false,false,null,C,1] [false,true,true,false,true,null,D,0]");
    }

    @Test
    void aggregatesAsSqlDoes() {
        people().createOrReplaceTempView("people");
        DataFrame frame = session.table("people")
                .groupBy("team")
                .agg(sum("id"), avg("id"), count("*"))
                .orderBy(desc("team"));
        DataFrame query =
                session.sql("SELECT team, sum(id), avg(id), count(*) FROM people GROUP BY team ORDER BY team DESC");
        assertThat(inOrder(frame)).isEqualTo("[20,3,3.0,1] [10,3,1.5,2] [null,4,4.0,1]");
        assertThat(frame.schema()).isEqualTo(query.schema());
        assertThat(frame.collect()).isEqualTo(query.collect());
        assertThat(inOrder(people().agg(countDistinct("team"), max("name")))).isEqualTo("[2,di]");
    }

    @Test
    void groupsByExpressionsAndConstants() {
        assertThat(sorted(people().groupBy(col("id").mod(2).as("odd")).count())).isEqualTo("[0,2] [1,2]");
        assertThat(sorted(people().groupBy(lit(7)).count())).isEqualTo("[7,4]");
    }

    @Test
    void joinsUsingColumnsWithEveryType() {
        Function<String, String> joined = type -> sorted(people().drop("name").join(teams(), "team", type));
        assertThat(joined.apply("inner")).isEqualTo("[10,1,red] [10,2,red]");
        assertThat(joined.apply("left_outer")).isEqualTo("[10,1,red] [10,2,red] [20,3,null] [null,4,null]");
        assertThat(joined.apply("right")).isEqualTo("[10,1,red] [10,2,red] [30,null,blue]");
        assertThat(joined.apply("full")).isEqualTo("[10,1,red] [10,2,red] [20,3,null] [30,null,blue] [null,4,null]");
        assertThat(sorted(people().join(teams(), "team", "semi").select("id"))).isEqualTo("[1] [2]");
        assertThat(sorted(people().join(teams(), "team", "LEFT_ANTI").select("id")))
                .isEqualTo("[3] [4]");
        assertThat(people().crossJoin(teams()).count()).isEqualTo(8);
    }

    @Test
    void tellsTheSidesOfAJoinApart() {
        DataFrame people = people();
        DataFrame teams = teams();
        DataFrame joined = people.join(teams, people.col("team").equalTo(teams.col("team")));
        assertThat(sorted(joined.select(people.col("id"), teams.col("*")))).isEqualTo("[1,10,red] [2,10,red]");
        assertThat(joined.drop(teams.col("team")).columns()).containsExactly("id", "name", "team", "colour");
        assertFails("42", () -> joined.select("team"));
    }

    @Test
    void resolvesSelfJoins() {
        DataFrame all = session.range(4);
        DataFrame large = all.filter("id > 1");
        Column follows = all.col("id").plus(1).equalTo(large.col("id"));
        assertThat(sorted(all.join(large, follows).select(all.col("id"), large.col("id"))))
                .isEqualTo("[1,2] [2,3]");
        assertThat(sorted(large.join(all, follows).select(all.col("id"), large.col("id"))))
                .isEqualTo("[1,2] [2,3]");
        assertThat(sorted(all.as("a")
                        .join(all.as("b"), col("a.id").gt(col("b.id").plus(2)))
                        .select("b.*", "a.id")))
                .isEqualTo("[0,3]");
        assertFails("42702", () -> all.join(all, all.col("id").lt(all.col("id"))));
        assertThat(sorted(all.join(large, "id", "left").select(large.col("id"))))
                .isEqualTo("[2] [3] [null] [null]");
    }

    @Test
    void reusesAnAliasedColumn() {
        Column next = col("id").plus(1).as("next");
        DataFrame numbers = session.range(2);
        assertThat(sorted(numbers.select(next).crossJoin(numbers.select(next)))).isEqualTo("[1,1] [1,2] [2,1] [2,2]");
    }

    @Test
    void filtersAndSortsByDroppedColumns() {
        DataFrame names = people().select("name")
                .filter(col("id").gt(1))
                .orderBy(col("team").asc_nulls_last(), col("id"));
        assertThat(inOrder(names)).isEqualTo("[bob] [cy] [di]");
        DataFrame people = people();
        assertThat(inOrder(people.select("name").filter(people.col("id").equalTo(3))))
                .isEqualTo("[cy]");
        assertThat(inOrder(
                        people.select("name").distinct().filter(people.col("id").equalTo(3))))
                .isEqualTo("[cy]");
        assertFails("42703", () -> people().groupBy("team").count().orderBy("id"));
    }

    @Test
    void unitesAndLimits() {
        DataFrame numbers = session.range(5, 0, -2);
        assertThat(numbers.union(numbers).count()).isEqualTo(6);
        assertThat(inOrder(numbers.union(numbers)
                        .distinct()
                        .sort(numbers.col("id"))
                        .limit(2)))
                .isEqualTo("[1] [3]");
    }

    @Test
    void reportsMistakesAtTheCallThatMadeThem() {
        DataFrame people = people();
        assertFails("42703", () -> people.select("nmae"));
        assertFails("42703", () -> people.col("nmae"));
        assertFails("42703", () -> people.groupBy("nmae"));
        assertFails("42703", () -> people.select(teams().col("colour")));
        assertFails("42", () -> people.filter(col("id")));
        assertFails("42", () -> people.groupBy("team").agg(col("name")));
        assertFails("42", () -> people.union(teams()));
        assertFails("42", () -> people.limit(-1));
        assertFails("42", () -> people.join(teams(), "team", "sideways"));
        assertFails("42", () -> people.select(col("id").desc()));
        assertFails("42", () -> col("id").otherwise(1));
        assertFails("42", () -> session.table("absent"));
        assertFails("42601", () -> col("a..b"));
        assertFails("", () -> Session.builder().config("threads", 0));
        assertFails("", () -> Session.builder().config("treads", 2));
    }

    @Test
    void readsTheCurrentRowsAtEachAction() {
        session.sql("CREATE TABLE t (a INT)");
        DataFrame table = session.table("t");
        assertFails("02000", table::first);
        session.sql("INSERT INTO t VALUES (1), (2)");
        assertThat(table.count()).isEqualTo(2);
    }

    @Test
    void takesOddNamesAndValuesAsText() {
        DataFrame frame =
                session.range(1).select(lit("x' OR '1").as("a.`b"), col("id").as("two words"));
        assertThat(inOrder(frame.select("`a.``b`", "two words"))).isEqualTo("[x' OR '1,0]");
    }

    @Test
    void returnsEveryLiteralAsItWasGiven() {
        List<Object> values = List.of(
                true,
                (byte) -1,
                (short) 2,
                3,
                4L,
                0.1f,
                Double.NaN,
                "é",
                new byte[] {0, -1},
                new BigDecimal("-12345678901234567890.123"),
                LocalDate.of(1500, 1, 1),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                Duration.ofMillis(-1500),
                Period.of(-1, -2, 0),
                Arrays.asList(1, null));
        DataFrame frame =
                session.range(1).select(values.stream().map(Functions::lit).toArray(Column[]::new));
        Row row = frame.first();
        for (int i = 0; i < values.size(); i++) {
            assertThat(row.get(i)).isEqualTo(values.get(i));
        }
        assertThat(row).isEqualTo(frame.first()).hasSameHashCodeAs(frame.first());
    }

    @Test
    void refusesLiteralsThatWouldChange() {
        assertFails("22008", () -> lit(LocalDate.MAX));
        assertFails("22008", () -> lit(Period.ofDays(1)));
        assertFails("22003", () -> lit(new BigDecimal("1e40")));
        assertFails("0A000", () -> lit(new Object()));
    }

    @Test
    void checksTheGettersOfARow() {
        Row row = people().filter("id = 4").first();
        assertThat(row.getLong(0)).isEqualTo(4);
        assertThat(row.<String>getAs("NAME")).isEqualTo("di");
        assertThat(row.isNullAt(2)).isTrue();
        assertFails("22004", () -> row.getInt(2));
        assertFails("42K09", () -> row.getShort(0));
        assertFails("42703", () -> row.get(3));
    }

    @Test
    void refusesToCollectMoreThanTheMemoryLimit() {
        try (Session small = Session.builder().config("memory_limit", "8MB").build()) {
            assertFails("53200", () -> small.range(Long.MAX_VALUE).collect());
            assertThat(small.range(1000).collect()).hasSize(1000);
        }
    }

    @Test
    void showsTheFirstRows() throws Exception {
        DataFrame frame = session.range(3).withColumn("text", lit("a\tb" + "c".repeat(30)));
        assertThat(StandardOutput.of(() -> frame.show(2))).isEqualTo("""
                +---+--------------------+
                | id|                text|
                +---+--------------------+
                |  0|a\\tbccccccccccccc...|
                |  1|a\\tbccccccccccccc...|
                +---+--------------------+
                only showing top 2 rows""");
        assertThat(StandardOutput.of(() -> frame.show(3, false)))
                .contains("c".repeat(30))
                .doesNotContain("only");
    }

    @Test
    void explains() throws Exception {
        DataFrame frame = session.range(10).filter("id % 2 = 0");
        assertThat(StandardOutput.of(frame::explain)).contains("*(1)");
        assertThat(StandardOutput.of(() -> frame.explain("codegen"))).contains("BufferedRowIterator");
        assertFails("", () -> frame.explain("loudly"));
    }

    @Test
    void eachActionReadsTheClockAgain() {
        session.sql("CREATE VIEW clock AS SELECT now() AS viewed");
        DataFrame frame = session.sql("SELECT current_timestamp(), viewed FROM clock");
        Instant first = frame.first().getInstant(0);
        while (!Instant.now().isAfter(first.plusMillis(1))) {
            Thread.onSpinWait();
        }
        Row second = frame.first();
        assertThat(second.getInstant(0)).isAfter(first).isEqualTo(second.getInstant(1));
    }
}
