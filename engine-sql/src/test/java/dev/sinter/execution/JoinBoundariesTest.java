package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.runtime.key.KeyPacking;
import dev.sinter.vector.Hashing;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinBoundariesTest {
    @AutoClose
    private final Queries queries = new Queries();

    /**
     * Four build rows have an array up to a span of 4,108, a ranked bitmap up to 263,168, and a bitmap filter up to
     * 8,389,632.
     */
    @ParameterizedTest
    @ValueSource(longs = {64, 65, 4108, 4109, 263_168, 263_169, 8_389_632, 8_389_633, 1L << 32, Long.MAX_VALUE - 9})
    void keysAtTheEdgesOfEachFormOfIndex(long span) {
        for (long min : List.of(-5L, Long.MIN_VALUE, Long.MAX_VALUE - span + 1)) {
            long max = min + span - 1;
            createKeys("build", min, min + 2, max, max);
            createKeys(
                    "probe", min - 1, min, min + 1, min + 2, max - 1, max, max + 1, min + (1L << 33), min + 3, min + 4);
            assertThat(queries.rows("SELECT p.k FROM probe p JOIN build b ON p.k = b.k"))
                    .isEqualTo(Stream.of(min, min + 2, max, max)
                            .map(String::valueOf)
                            .toList());
            assertThat(queries.row("SELECT count(*), count(b.k) FROM probe p LEFT JOIN build b ON p.k = b.k"))
                    .isEqualTo("11,4");
        }
    }

    @Test
    void bothExtremesAndNullInOneIndex() {
        createKeys("t", Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, Hashing.NULL);
        queries.given("INSERT INTO t VALUES (NULL)");
        assertThat(queries.row("SELECT count(*) FROM t a JOIN t b ON a.k = b.k"))
                .isEqualTo("5");
        assertThat(queries.row("SELECT count(*) FROM t a JOIN t b ON a.k <=> b.k"))
                .isEqualTo("6");
        assertThat(queries.row("SELECT count(*) FROM (SELECT DISTINCT k FROM t)"))
                .isEqualTo("6");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 100, 1_000_003})
    void anIndexBuiltInPartsHasEveryRow(long stride) {
        queries.given("CREATE TABLE t AS SELECT id % 70000 * " + stride + " AS k FROM range(140000)");
        assertThat(queries.row(
                        "SELECT count(*), count(a.k), count(b.k) FROM t a FULL JOIN t b ON a.k = b.k + " + stride))
                .isEqualTo("280000,279998,279998");
    }

    @Test
    void keysWithTheSameHashAreToldApart() {
        StringJoiner pairs = new StringJoiner(", ");
        for (long first = 0; first < 5; first++) {
            long second = KeyPacking.combine(0, Long.MAX_VALUE) - KeyPacking.combine(first, 0);
            assertThat(KeyPacking.combine(first, second)).isEqualTo(KeyPacking.combine(0, Long.MAX_VALUE));
            pairs.add("(" + first + "L, " + second + "L)");
        }
        queries.given("CREATE TABLE t (a BIGINT, b BIGINT)", "INSERT INTO t VALUES " + pairs + ", " + pairs);
        assertThat(queries.rows("SELECT count(*) FROM t GROUP BY a, b"))
                .hasSize(5)
                .containsOnly("2");
        String on = " t y ON x.a = y.a AND x.b = y.b";
        assertThat(queries.row("SELECT count(*) FROM t x JOIN" + on)).isEqualTo("20");
        assertThat(queries.row("SELECT count(*) FROM (SELECT * FROM t WHERE a < 2) x SEMI JOIN" + on))
                .isEqualTo("4");
        assertThat(queries.row("SELECT count(*) FROM t x ANTI JOIN" + on + " AND y.a < 2"))
                .isEqualTo("6");
    }

    @Test
    void floatingKeysMatchByValue() {
        queries.given(
                "CREATE TABLE t AS SELECT CAST(s AS DOUBLE) AS d FROM VALUES ('-0.0'), ('0.0'), ('NaN'), ('NaN'), (NULL) v(s)");
        assertThat(queries.row("SELECT count(*) FROM t a JOIN t b ON a.d = b.d"))
                .isEqualTo("8");
        assertThat(queries.rows("SELECT d, count(*) FROM t GROUP BY d ORDER BY d"))
                .containsExactly("NULL,1", "0.0,2", "NaN,2");
    }

    @Test
    void notInLooksAtTheNullsOfBothSides() {
        queries.given("CREATE TABLE t AS SELECT nullif(id, 0) AS k, id FROM range(3)");
        String query = "SELECT id FROM t WHERE k NOT IN (SELECT k FROM t WHERE id = %d)";
        assertThat(queries.rows(query.formatted(0))).isEmpty();
        assertThat(queries.rows(query.formatted(1))).containsExactly("2");
        assertThat(queries.rows(query.formatted(9))).containsExactly("0", "1", "2");
    }

    @Test
    void buildRowsAreKeptWhenTheStreamedSideHasNoMorsel() {
        for (String shape : List.of("GROUP BY 1", "ORDER BY 1 OFFSET 1")) {
            String none = "(SELECT id % 50000 AS k FROM range(100000) WHERE id * id = 2 " + shape + ") b";
            assertThat(queries.row("SELECT * FROM range(1) a FULL JOIN " + none + " ON a.id = b.k"))
                    .isEqualTo("0,NULL");
        }
    }

    private void createKeys(String table, long... keys) {
        queries.given(
                "DROP TABLE IF EXISTS " + table,
                "CREATE TABLE " + table + " (k BIGINT)",
                "INSERT INTO " + table + " VALUES " + Queries.repeat(keys.length, ", ", i -> "(" + keys[i] + "L)"));
    }
}
