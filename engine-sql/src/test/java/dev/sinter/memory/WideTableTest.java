package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ChildJvm;
import dev.sinter.Session;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A table that fits the heap can be made, though its rows take eight times as much before they are packed. */
class WideTableTest {
    /** The child process, which exits if its heap runs out. */
    public static void main(String[] arguments) {
        for (String value : List.of("id % 7", "string(id % 7)")) {
            try (Session session = Session.create()) {
                session.conf().set("threads", "4");
                String columns = IntStream.range(0, 300)
                        .mapToObj(i -> value + " AS c" + i)
                        .collect(Collectors.joining(", "));
                session.sql("CREATE TABLE t AS SELECT " + columns + " FROM range(200000)");
                assertThat(session.sql("SELECT count(*), sum(int(c0)), sum(int(c299)) FROM t")
                                .first())
                        .hasToString("[200000,599994,599994]");
            }
        }
        try (Session session = Session.create()) {
            for (String key : List.of("id", "1000 + id % 200")) {
                session.sql("CREATE OR REPLACE TABLE t AS SELECT 1");
                session.sql("CREATE OR REPLACE TABLE t AS SELECT repeat(concat(" + key
                        + ", 'x'), 20000) AS s FROM range(1000, 1400)");
                assertThat(session.sql("SELECT count(*), sum(length(s)) FROM t").first())
                        .hasToString("[400,40000000]");
            }
        }
    }

    @Test
    void wideRowsAndLongStringsFit256Megabytes() throws Exception {
        ChildJvm.runInHeap(256, WideTableTest.class);
    }
}
