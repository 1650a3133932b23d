package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DatasetActionsTest extends DatasetFixture {
    @Test
    void takesRowsFromEitherEnd() {
        DataFrame numbers = session.range(5);
        assertThat(numbers.head(2)).extracting(Row::toString).containsExactly("[0]", "[1]");
        assertThat(numbers.tail(3)).extracting(Row::toString).containsExactly("[2]", "[3]", "[4]");
        assertThat(numbers.tail(7)).isEqualTo(numbers.collect());
        assertThat(numbers.tail(0)).isEmpty();
        assertThat(numbers.isEmpty()).isFalse();
        assertThat(numbers.transform(all -> all.limit(0)).isEmpty()).isTrue();
        assertThat(numbers.toLocalIterator()).toIterable().hasSize(5);
        assertFails("42K0E", () -> numbers.take(-1));
    }

    @Test
    void streamsLazily() {
        try (Stream<Row> endless = session.range(Long.MAX_VALUE).stream()) {
            assertThat(endless.limit(3).toList()).hasSize(3);
        }
        Stream<Row> failing = session.range(3).selectExpr("1 / id").stream();
        assertFails("22012", failing::toList);
        Stream<Row> closed = session.range(1_000_000).stream();
        Iterator<Row> rows = closed.iterator();
        rows.next();
        closed.close();
        assertFails("57014", () -> rows.forEachRemaining(row -> {}));
    }

    @Test
    void givesColumnBatches() {
        List<ColumnBatch> batches = session.range(5000)
                .selectExpr("id", "nullif(int(id), 0)", "id / 2", "string(id)")
                .batches()
                .toList();
        long seen = 0;
        for (ColumnBatch batch : batches) {
            for (int row = 0; row < batch.numRows(); row++) {
                assertThat(batch.getLong(0, row)).isEqualTo(seen++);
            }
        }
        assertThat(seen).isEqualTo(5000);
        ColumnBatch first = batches.get(0);
        assertThat(List.of(first.getInt(1, 3), first.getDouble(2, 3), first.getString(3, 3)))
                .isEqualTo(List.of(3, 1.5, "3"));
        assertFails("22004", () -> first.getInt(1, 0));
        assertFails("42K09", () -> first.getInt(0, 0));
        assertFails("22003", () -> first.get(0, first.numRows()));
    }

    @Test
    void printsAsSparkDoes() {
        DataFrame row =
                session.sql("SELECT 1 AS n, array('a', NULL) AS a, map(1, struct(2, x'0A')) AS m, INTERVAL 1 DAY AS i");
        assertThat(printed(() -> row.show(false))).isEqualTo("""
                +---+---------+----------------+----------------+
                |n  |a        |m               |i               |
                +---+---------+----------------+----------------+
                |1  |[a, NULL]|{1 -> {2, [0A]}}|INTERVAL '1' DAY|
                +---+---------+----------------+----------------+

                """);
        assertThat(printed(() -> teams.show(1, 2, true)))
                .isEqualTo("-RECORD 0-----\n team   | 10  \n colour | re  \nonly showing top 1 row\n");
        assertThat(printed(() -> teams.limit(0).show(1, 0, true))).isEqualTo("(0 rows)\n");
        assertThat(printed(row.select("a")::printSchema))
                .isEqualTo(
                        "root\n |-- a: array (nullable = false)\n |    |-- element: string (containsNull = true)\n\n");
        assertThat(teams.dtypes()).containsExactly(Map.entry("team", "int"), Map.entry("colour", "string"));
    }
}
