package dev.sinter;

import static dev.sinter.Failures.fails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConstructedClassesTest {
    /** The parameters have one type, and neither the fields' order nor their names. */
    static final class Person {
        private final String city;
        private final String name;
        private final long id;
        private final List<String> tags;
        private final boolean isActive;
        private int visits;

        Person(long a, String b, String c, List<String> d, boolean e) {
            id = a;
            name = Objects.requireNonNull(b, "name");
            city = c;
            tags = new ArrayList<>(d);
            isActive = e;
        }

        public String getCity() {
            return city;
        }

        public String getName() {
            return name;
        }

        public long getId() {
            return id;
        }

        public List<String> getTags() {
            return tags;
        }

        public boolean isActive() {
            return isActive;
        }

        public int getVisits() {
            return visits;
        }

        public void setVisits(int visits) {
            this.visits = visits;
        }

        public String getLabel() {
            return id + name + city + tags + isActive + visits;
        }
    }

    static final class Point {
        final int x;
        final int y;

        Point(int y, int x) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Aged {
        private final int born;

        Aged(int age) {
            born = 2020 - age;
        }

        public int getBorn() {
            return born;
        }
    }

    record Book(Date released) {}

    private final Session session =
            Session.builder().config("time_zone", "UTC").config("threads", 2).build();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aConstructorTakesTheColumnsOfTheFieldsThatItFills() {
        assertThat(session.sql("SELECT 'Oslo' city, 'Ann' name, 7 id, array('t') tags, true isActive, 2 visits")
                        .as(Person.class)
                        .first()
                        .getLabel())
                .isEqualTo("7AnnOslo[t]true2");
        assertThat(session.range(500)
                        .selectExpr("int(id) x", "1 y")
                        .as(Point.class)
                        .map(point -> point.x - point.y, Integer.class)
                        .tail(1))
                .containsExactly(498);
        fails("42703", "`y`", () -> session.sql("SELECT 1 x").as(Point.class));
    }

    @Test
    void aConstructorThatComputesIsNotGuessedAt() {
        fails("0A000", "-parameters", () -> session.sql("SELECT 1 born").as(Aged.class));
    }

    @Test
    void aDateIsAStructAsInSpark() {
        Book book = new Book(new Date(1_500_000_000_123L));
        DataFrame books = session.createDataFrame(List.of(book), Book.class).checkpoint();
        assertThat(books.selectExpr("released.year + 1900", "released.time").first())
                .hasToString("[2017,1500000000123]");
        assertThat(books.as(Book.class).first()).isEqualTo(book);
    }
}
