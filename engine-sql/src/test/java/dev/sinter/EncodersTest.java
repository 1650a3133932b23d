package dev.sinter;

import static dev.sinter.Modes.fails;
import static dev.sinter.Modes.inBoth;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EncodersTest {
    private record Line(
            String item, @Decimal(precision = 6, scale = 2) BigDecimal price) {}

    private record Box<T>(T content) {}

    private record Numbers(boolean z, byte b, short s, int i, long l, float f, double d, char c, Integer boxed) {}

    private record Times(
            LocalDate day,
            Instant at,
            LocalDateTime wall,
            Duration length,
            Period period,
            Date date,
            Timestamp stamp) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Everything(
            Numbers numbers,
            Times times,
            List<Line> lines,
            Set<DayOfWeek> days,
            Map<String, List<Box<Integer>>> boxes,
            int[] counts,
            byte[] bytes,
            BigInteger large,
            UUID key,
            Optional<Line> best,
            OptionalInt rank) {}

    private record Node(int value, List<Node> children) {}

    private record Event(Instant at) {}

    @SuppressWarnings("deprecation")
    private record Rounded(@TruncateToMicros Instant at) {}

    private record Count(long n) {
        Count {
            if (n < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    static class Named<T> {
        private T name;

        public T getName() {
            return name;
        }

        public void setName(T name) {
            this.name = name;
        }
    }

    static final class Person extends Named<String> {
        private int age;

        public int getAge() {
            return age;
        }

        public void setAge(int age) {
            this.age = age;
        }

        public boolean isAdult() {
            return age >= 18;
        }
    }

    @Test
    void everyKindOfFieldComesBackAsItWas() {
        Numbers numbers = new Numbers(true, (byte) -1, (short) -2, 3, Long.MIN_VALUE, 0.5f, -0.0, 'é', null);
        Times times = new Times(
                LocalDate.of(1, 1, 1),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDateTime.of(2025, 3, 30, 2, 30),
                Duration.ofNanos(-1000),
                Period.of(1, 2, 0),
                Date.valueOf("2025-01-02"),
                Timestamp.valueOf("2025-01-02 03:04:05.000006"));
        Line line = new Line("😀", new BigDecimal("-12.50"));
        List<Everything> data = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            data.add(new Everything(
                    numbers,
                    times,
                    Arrays.asList(line, null, new Line(null, null)),
                    Set.of(DayOfWeek.MONDAY),
                    Map.of("k" + i, List.of(new Box<>(i))),
                    new int[] {i, 2},
                    new byte[] {1},
                    BigInteger.TEN.pow(37),
                    new UUID(i, -i),
                    Optional.of(line),
                    OptionalInt.of(i)));
            data.add(new Everything(
                    null, null, null, null, null, null, null, null, null, Optional.empty(), OptionalInt.empty()));
        }
        inBoth(session -> {
            Dataset<Everything> all = session.createDataset(data, Everything.class);
            assertThat(all.collectAsList()).usingRecursiveComparison().isEqualTo(data);
            assertThat(all.limit(1000).map(e -> e, Everything.class).collectAsList())
                    .usingRecursiveComparison()
                    .isEqualTo(data);
            assertThat(all.toDF()
                            .map(row -> row, all.toDF().encoder())
                            .as(Everything.class)
                            .collectAsList())
                    .usingRecursiveComparison()
                    .isEqualTo(data);
            assertThat(session.createDataset(List.of(numbers), Numbers.class).first())
                    .isEqualTo(numbers);
            assertThat(session.createDataset(List.of(times), Times.class).first())
                    .isEqualTo(times);
        });
    }

    @Test
    void textSurvivesTheCacheOfEncodedStrings() {
        Random random = new Random(7);
        int[] points = {'a', 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            int[] text = random.ints(random.nextInt(i % 9 == 0 ? 40 : 5), 0, points.length)
                    .map(at -> points[at])
                    .toArray();
            texts.add(new String(text, 0, text.length));
        }
        inBoth(session -> {
            assertThat(session.createDataset(texts, String.class).collectAsList())
                    .isEqualTo(texts);
            assertThat(session.createDataset(texts, String.class).distinct().count())
                    .isEqualTo(new HashSet<>(texts).size());
            fails(
                    "22021",
                    "surrogate",
                    () -> session.createDataset(List.of("a\uD800"), String.class)
                            .first());
        });
    }

    @Test
    void beansHaveTheirPropertiesInOrderAndMayBeRefilled() {
        Person reused = new Person();
        Iterable<Person> people = () -> Stream.of(7, 30)
                .map(age -> {
                    reused.setAge(age);
                    reused.setName("p" + age);
                    return reused;
                })
                .iterator();
        inBoth(session -> {
            DataFrame frame = session.createDataFrame(people, Person.class);
            assertThat(frame.columns()).containsExactly("adult", "age", "name");
            assertThat(frame.limit(5).collectAsList()).hasToString("[[false,7,p7], [true,30,p30]]");
            assertThat(frame.drop("adult")
                            .as(Encoders.bean(Person.class))
                            .filter(Person::isAdult)
                            .first()
                            .getName())
                    .isEqualTo("p30");
        });
    }

    @Test
    void onlyNanosecondsAreDropped() {
        Instant fine = Instant.ofEpochSecond(1, 1999);
        inBoth(session -> {
            for (String price : List.of("0.001", "10000", "1E+999999999", "1E-999999999")) {
                Dataset<Line> lines = session.createDataset(List.of(new Line("a", new BigDecimal(price))), Line.class);
                fails("22003", "Line.price", lines::collect);
                fails(
                        "22003",
                        "Line.price",
                        () -> lines.selectExpr("try_cast(price AS int)").collect());
                assertThat(lines.select("item").first().getString(0)).isEqualTo("a");
            }
            assertThat(session.createDataset(List.of(new BigDecimal("1.5")), Encoders.DECIMAL())
                            .toString())
                    .contains("decimal(38,18)");
            assertThat(session.createDataset(List.of(new Event(fine)), Event.class)
                            .first()
                            .at())
                    .isEqualTo(Instant.ofEpochSecond(1, 1000));
            assertThat(session.createDataset(List.of(new Rounded(fine)), Rounded.class)
                            .first()
                            .at())
                    .isEqualTo(Instant.ofEpochSecond(1, 1000));
            fails(
                    "22008",
                    "range",
                    () -> session.createDataset(List.of(LocalDate.MAX), LocalDate.class)
                            .first());
            fails(
                    "22008",
                    "range",
                    () -> session.createDataset(List.of(Instant.MIN), Instant.class)
                            .first());
            fails(
                    "22003",
                    "exactly",
                    () -> session.sql("SELECT 9007199254740993")
                            .as(Double.class)
                            .first());
        });
    }

    @Test
    void columnsAreFoundByNameAndOnlyWidened() {
        inBoth(session -> {
            assertThat(session.sql("SELECT 'x' other, 7 N").as(Count.class).first())
                    .isEqualTo(new Count(7));
            assertThat(session.sql("SELECT 1.5 price, 'a' item").as(Line.class).first())
                    .isEqualTo(new Line("a", new BigDecimal("1.5")));
            fails("42703", "Count.n", () -> session.sql("SELECT 1 m").as(Count.class));
            fails("42702", "Count.n", () -> session.sql("SELECT 1 n, 2 n").as(Count.class));
            fails("42846", "Count.n", () -> session.sql("SELECT 1.5 n").as(Count.class));
            fails("42846", "bigint", () -> session.range(1).as(Encoders.INT()));
            fails("42846", "one column", () -> session.sql("SELECT 1, 2").as(Encoders.INT()));
            Dataset<Count> missing = session.sql("SELECT CAST(NULL AS int) n").as(Count.class);
            fails("22004", "Count.n", missing::first);
            fails("22004", "Count.n", () -> missing.filter(count -> true).count());
            fails(
                    "22018",
                    "DayOfWeek",
                    () -> session.sql("SELECT 'Caturday'").as(DayOfWeek.class).first());
            assertThat(fails(
                            "38000",
                            "Count",
                            () -> session.sql("SELECT -1 n").as(Count.class).first()))
                    .hasCauseInstanceOf(IllegalArgumentException.class);
        });
    }

    @Test
    void classesWithoutASqlTypeAreRefusedAtOnce() {
        fails("0A000", "cyclic", () -> Encoders.record(Node.class));
        fails("0A000", "Box.content", () -> Encoders.of(Box.class));
        fails("0A000", "java.lang.Thread", () -> Encoders.bean(Thread.class));
        fails("42000", "Encoders.row", () -> Encoders.of(Row.class));
    }
}
