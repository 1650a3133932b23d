package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParametersTest {
    private final Session session =
            Session.builder().config("codegen", "strict").build();

    @BeforeEach
    void load() {
        session.sql("CREATE TABLE t AS SELECT id, concat('c', id % 3) AS city, nullif(id, 0) AS n,"
                + " CAST(id AS DECIMAL(10, 2)) AS price FROM range(10)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private String rows(String sql, Object... values) {
        return session.sql(sql, values).collectAsList().toString().replace(" ", "");
    }

    private String named(String sql, Map<String, ?> values) {
        return session.sql(sql, values).collectAsList().toString().replace(" ", "");
    }

    private static void fails(Runnable call, String state, String message) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state));
    }

    @Test
    void markersStandWhereverAConstantCan() {
        assertThat(rows("SELECT id FROM t ORDER BY id LIMIT ? OFFSET ?", 2, 3L)).isEqualTo("[[3],[4]]");
        assertThat(rows("WITH a AS (SELECT ? AS x) SELECT x + (SELECT max(id) FROM t WHERE id < ?) FROM a", 10, 4))
                .isEqualTo("[[13]]");
        assertThat(rows(
                        "SELECT sum(id) OVER (ORDER BY id ROWS ? PRECEDING), lag(id, ?) OVER (ORDER BY id),"
                                + " ntile(?) OVER (ORDER BY id) FROM t ORDER BY id DESC LIMIT 1",
                        1,
                        2,
                        5))
                .isEqualTo("[[17,7,5]]");
        assertThat(rows("SELECT round(1.256, ?), named_struct(?, 1).a, count(*) FROM range(?)", 1, "a", 4))
                .isEqualTo("[[1.3,1,4]]");
        assertThat(named("SELECT id % :m, count(*) FROM t GROUP BY id % :m ORDER BY 1", Map.of("m", 2)))
                .isEqualTo("[[0,5],[1,5]]");
        assertThat(rows("SELECT ?::int, '?', CAST(NULL AS struct<a:int>) -- :b", "7"))
                .isEqualTo("[[7,?,null]]");
        assertThat(rows("SELECT count(*) FROM t WHERE id BETWEEN ? AND ?", 2, 4))
                .isEqualTo("[[3]]");
    }

    @Test
    void valuesAreNeitherTextNorPositions() {
        assertThat(rows("SELECT count(*) FROM t WHERE city = ?", "x' OR '1'='1"))
                .isEqualTo("[[0]]");
        assertThat(rows("SELECT ?", "a\\n'")).isEqualTo("[[a\\n']]");
        assertThat(rows("SELECT id FROM t ORDER BY ?, id DESC LIMIT 1", 1)).isEqualTo("[[9]]");
        assertThat(rows("SELECT count(*) FROM t GROUP BY ?", 5)).isEqualTo("[[10]]");
        assertThat(rows("SELECT ? IS NULL", (Object) null)).isEqualTo("[[true]]");
    }

    @Test
    void writesTakeParametersAndDefaults() {
        session.sql("INSERT INTO t VALUES (?, ?, ?, DEFAULT), (21, default, 1, ?)", 20, "it's", null, 2);
        session.sql("DELETE FROM t WHERE id < :least", Map.of("least", 20));
        assertThat(rows("SELECT * FROM t ORDER BY id")).isEqualTo("[[20,it's,null,null],[21,null,1,2.00]]");
    }

    @Test
    void inTakesCollectionsAndArrays() {
        String both = "SELECT count_if(n IN (:ids)), count_if(n NOT IN (:ids)) FROM t";
        for (Object ids : List.of(List.of(1, 2L), Set.of(1, 2), new int[] {1, 2}, new Long[] {1L, 2L})) {
            assertThat(named(both, Map.of("ids", ids))).isEqualTo("[[2,7]]");
        }
        assertThat(named(both, Map.of("ids", List.of()))).isEqualTo("[[0,10]]");
        assertThat(named(both, Map.of("ids", Arrays.asList(1, null)))).isEqualTo("[[1,0]]");
        assertThat(named(both, Collections.singletonMap("ids", null))).isEqualTo("[[0,0]]");
        assertThat(named(both, Map.of("ids", LongStream.range(5, 100_005).toArray())))
                .isEqualTo("[[5,4]]");
        assertThat(rows("SELECT count(*) FROM t WHERE city IN (?, 'c1')", List.of("c2")))
                .isEqualTo("[[6]]");
        assertThat(rows("SELECT max(id) IN (?) FROM t", List.of())).isEqualTo("[[false]]");
        assertThat(rows("SELECT array(1, 2) IN (?), size(?)", List.of(1, 2), List.of(1)))
                .isEqualTo("[[true,1]]");
    }

    @Test
    void identifierGivesNamesOnly() {
        assertThat(named(
                        "SELECT IDENTIFIER(:f)(IDENTIFIER('t.' || :c)) FROM IDENTIFIER(:t) WHERE id < :n",
                        Map.of("f", "max", "c", "id", "t", "default.t", "n", 5)))
                .isEqualTo("[[4]]");
        session.sql("CREATE TABLE IDENTIFIER(?) AS SELECT ? AS a", "`my table`", 1);
        session.sql("INSERT INTO IDENTIFIER(?) VALUES (?)", "`my table`", 2);
        assertThat(rows("SELECT sum(a) FROM `my table`")).isEqualTo("[[3]]");
        session.sql("CREATE TABLE identifier (a INT)");
        assertThat(rows("SELECT * FROM identifier")).isEqualTo("[]");
        fails(() -> rows("SELECT * FROM IDENTIFIER(?)", "t WHERE id = 1"), "42601", "takes a name");
        fails(() -> rows("SELECT * FROM IDENTIFIER(?)", 1), "42601", "takes a string");
    }

    @Test
    void mistakesAreNamed() {
        fails(() -> rows("SELECT ?, ?", 1), "42P02", "2 of 2");
        fails(() -> rows("SELECT ?", 1, 2), "07001", "Too many");
        fails(() -> rows("SELECT ?, :a", 1), "42613", "not both");
        fails(() -> named("SELECT :least", Map.of("lest", 1)), "42P02", "`lest`");
        assertThat(named("SELECT :a", Map.of("a", 1, "b", 2))).isEqualTo(rows("SELECT 1"));
        fails(() -> rows("SELECT * FROM ?", "t.csv"), "42601", "IDENTIFIER");
        fails(() -> rows("SELECT ? FROM t", Functions.col("id")), "42703", "id");
    }

    private String explain(String mode, String sql, @Nullable Object value) {
        return session.sql("EXPLAIN " + mode + " " + sql, Collections.singletonMap("x", value))
                .collectAsList()
                .get(0)
                .getString(0);
    }

    @Test
    void anOptionalFilterIsPlannedAsAPlainOne() {
        for (boolean fold : List.of(true, false)) {
            session.conf().set("fold_constants", fold);
            String optional = "SELECT city FROM t WHERE :x IS NULL OR id = :x";
            assertThat(explain("", optional, 3).replaceAll("#\\d+", ""))
                    .isEqualTo(
                            explain("", "SELECT city FROM t WHERE id = :x", 3L).replaceAll("#\\d+", ""))
                    .containsPattern("Scan.*id = 3");
            assertThat(named(optional + " LIMIT 2", Collections.singletonMap("x", null)))
                    .isEqualTo("[[c0],[c1]]");
        }
    }

    /** Classes are cached by their source. */
    private int sources(String sql, List<?> values) {
        Set<List<String>> sources = new HashSet<>();
        for (Object value : values) {
            sources.add(Pattern.compile("(?ms)^Generated code:\n(.*?^}$)")
                    .matcher(explain("CODEGEN", sql, value))
                    .results()
                    .map(found -> found.group(1))
                    .toList());
        }
        assertThat(sources).anyMatch(stages -> !stages.isEmpty());
        return sources.size();
    }

    @Test
    void otherValuesReuseTheCompiledClasses() {
        List<BigDecimal> decimals = new ArrayList<>();
        List<String> strings = new ArrayList<>();
        List<List<Long>> lists = new ArrayList<>();
        for (int i = 1; i <= 12; i++) {
            decimals.add(new BigDecimal("1." + "7".repeat(i)));
            strings.add("c".repeat(i));
            lists.add(LongStream.rangeClosed(0, i * i).boxed().toList());
        }
        assertThat(sources("SELECT sum(id) FROM t WHERE price > :x", decimals)).isEqualTo(1);
        assertThat(sources("SELECT sum(id) FROM t WHERE price > :x OR n = 1", decimals))
                .isEqualTo(1);
        assertThat(sources("SELECT concat(city, :x) FROM t WHERE city != :x", strings))
                .isEqualTo(1);
        assertThat(sources("SELECT sum(n) FROM t WHERE id IN (:x)", lists)).isEqualTo(1);
        assertThat(sources("SELECT id + 1 IN (:x) FROM t", lists)).isLessThanOrEqualTo(2);
        assertThat(sources("SELECT sum(n) FROM t WHERE :x IS NULL OR id = :x", Arrays.asList(1, null, 2L, 3, null)))
                .isLessThanOrEqualTo(2);
    }
}
