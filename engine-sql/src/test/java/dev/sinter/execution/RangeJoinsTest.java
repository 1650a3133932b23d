package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangeJoinsTest {
    private static final List<String> CONDITIONS = List.of(
            "a.lo >= b.lo AND a.lo < b.hi",
            "b.lo BETWEEN a.lo AND a.hi",
            "a.lo < b.hi AND b.lo <= a.hi",
            "b.lo <= a.lo AND (b.hi IS NULL OR a.lo < b.hi)",
            "(a.lo IS NULL OR a.lo < b.hi) AND (b.hi <= a.hi OR a.hi IS NULL)",
            "a.id > b.id AND a.hi > b.lo AND a.hi <= b.hi AND a.id % 3 <> b.id % 3");
    private static final List<String> TYPES = List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
    private static final List<String> KEYS = List.of("", "", "a.k = b.k AND ", "string(a.k) <=> string(b.k) AND ");

    @AutoClose
    private final Queries queries = new Queries();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int(?)",
                "CASE WHEN ? < -95 THEN -9223372036854775808 WHEN ? > 95 THEN 9223372036854775807 ELSE ? END",
                "date_add(DATE '1970-01-01', int(?))",
                "timestamp_seconds(?)",
                "CAST(? / 4 AS DECIMAL(9, 2))",
                "CAST(? AS DECIMAL(20, 0)) * 200000000000000000",
                "CASE WHEN ? > 90 THEN double('NaN') WHEN ? > 80 THEN double('Inf') WHEN abs(?) < 9 THEN ? * 0D ELSE ? END",
                "float(? / 3)",
                "if(? < 0, 'a', 'é prefix') || (? + 500)"
            })
    void agreesWithTheNestedLoop(String form) {
        Random random = new Random(form.hashCode());
        for (String table : List.of("a", "b")) {
            String draw = "pmod(hash(id, " + random.nextInt(1000) + ", ?), 200)";
            queries.given("CREATE TABLE " + table + " AS SELECT id, nullif(id % 4, 3) k, "
                    + form.replace("?", "x") + " lo, " + form.replace("?", "y") + " hi FROM (SELECT id,"
                    + " if(id % 13 = 5, NULL, s) x, if(id % 11 = 7, NULL, s + if(id % 17 = 0, w, w % 12 - 2)) y FROM"
                    + " (SELECT id, " + draw.replace("?", "1") + " - 100L s, " + draw.replace("?", "2")
                    + " w FROM range(" + (100 + random.nextInt(200)) + ")))");
        }
        for (int round = 0; round < 8; round++) {
            String type = TYPES.get((round + form.length()) % TYPES.size());
            String key = KEYS.get(random.nextInt(KEYS.size()));
            String condition = CONDITIONS.get(random.nextInt(CONDITIONS.size()));
            String hint = (key.isEmpty() || random.nextBoolean() ? "BROADCAST" : "SHUFFLE_HASH")
                    + (random.nextBoolean() ? "(a)" : "(b)");
            String columns = type.equals("SEMI") || type.equals("ANTI") ? "a.id" : "a.id, b.id";
            String join =
                    "SELECT /*+ " + hint + " */ count(*), sum(hash(" + columns + ")) FROM a " + type + " JOIN b ON ";
            String nested = join + key + "int(" + condition + ") + 1 = 2";
            assertThat(queries.explain(nested)).doesNotContain("RangeJoin", "with ranges");
            assertThat(queries.explain(join + key + condition)).containsAnyOf("RangeJoin", "with ranges");
            queries.session.set("codegen", "off");
            List<String> expected = queries.run(queries.plan(nested));
            assertThat(queries.rows(join + key + condition))
                    .as(join + key + condition)
                    .isEqualTo(expected);
            queries.session.set("spill_threshold", "4kb");
            assertThat(queries.rows(join + key + condition))
                    .as(join + key + condition)
                    .isEqualTo(expected);
            queries.session.reset("spill_threshold");
        }
    }

    /** As a nested loop these would take ten billion turns, and one range that covers all others must not bring them back. */
    @Test
    void joinsLargeSides() {
        queries.given("CREATE TABLE spans AS SELECT hash(id) h, id * 10 lo, if(id = 0, 2000000, id * 10 + 5) hi"
                + " FROM range(100000) ORDER BY h");
        assertThat(queries.row("SELECT count(*) FROM range(0, 1000000, 7) JOIN spans ON id >= lo AND id < hi"))
                .isEqualTo(Long.toString(IntStream.range(0, 142_858)
                        .mapToLong(i -> i * 7 >= 10 && i * 7 % 10 < 5 ? 2 : 1)
                        .sum()));
    }

    @Test
    void aBoundFailsOnlyForAPairThatReachesIt() {
        queries.given(
                "CREATE TABLE spans AS SELECT id % 2 k, id lo, if(id % 2 = 0, string(id + 1), 'none') hi FROM range(100)");
        String sql = "SELECT /*+ BROADCAST(spans) */ count(*) FROM range(50) JOIN spans"
                + " ON k = id % 2 * ? AND id >= lo AND id <= bigint(hi)";
        assertThat(queries.explain(sql.replace("?", "2"))).contains("with ranges");
        assertThat(queries.row(sql.replace("?", "2"))).isEqualTo("25");
        queries.inEachMode(() ->
                assertThat(queries.failure(sql.replace("?", "1")).sqlState()).isEqualTo("22018"));
    }

    @Test
    void servesSubqueries() {
        queries.given("CREATE TABLE spans AS SELECT id * 10 lo, id * 10 + 4 hi FROM range(100)");
        String within = " FROM spans WHERE id BETWEEN lo AND hi)";
        assertThat(queries.row("SELECT count_if(EXISTS (SELECT 1" + within + "), sum((SELECT hi" + within
                        + ") FROM range(2000)"))
                .isEqualTo("500,249500");
    }
}
