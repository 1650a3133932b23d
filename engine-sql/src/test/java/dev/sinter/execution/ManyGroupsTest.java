package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The paths that only a table of many groups takes, each against a query that means the same and cannot take them. */
class ManyGroupsTest {
    private static Connection connection;

    @BeforeAll
    static void load() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sinter:threads=3");
        rows("""
                CREATE TABLE t AS
                SELECT id, id div 20000 AS day, nullif(pmod(hash(id), 70000), 7) * 1000003L AS k, int(id % 3) AS j,
                       CASE WHEN id % 11 > 0 THEN 'word number ' || pmod(hash(id, 1), 20000) END AS word,
                       nullif(pmod(hash(id, 2), 5), 0) AS v, decimal(id % 1000) / 8 AS price
                FROM range(300000)""");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "row_number; k; id DESC; 1",
                "row_number; k, j; day DESC, id; 1",
                "rank; k; day DESC; 1",
                "rank; word; v NULLS LAST; 3",
                "dense_rank; upper(word), j; v DESC, day; 2"
            })
    void keepsTheFirstRowsOfEachPartition(String function, String keys, String order, int limit) throws SQLException {
        String query = "SELECT count(*), sum(hash(id, word, place)) FROM (SELECT *, " + function
                + "() OVER (PARTITION BY " + keys + " ORDER BY " + order + ") AS place FROM t) WHERE %s <= " + limit;
        assertThat(plan(query.formatted("place"))).contains("GroupLimit " + limit);
        assertThat(plan(query.formatted("abs(place)"))).doesNotContain("GroupLimit");
        assertThat(rows(query.formatted("place"))).isEqualTo(rows(query.formatted("abs(place)")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "sort_array(collect_list(v))",
                "sort_array(collect_list(struct(word, price)))",
                "sort_array(collect_set(left(word, 13)))",
                "percentile(price, array(0.9, 0.1, 0.5))",
                "listagg(word, '+') WITHIN GROUP (ORDER BY id)"
            })
    void collectsInOneStep(String call) throws SQLException {
        String query = "SELECT sum(hash(k, result)) FROM (SELECT k, " + call + " AS result FROM t GROUP BY %s)";
        String name = "partial_" + call.replace("sort_array(", "").substring(0, 7);
        assertThat(plan(query.formatted("k"))).doesNotContain(name);
        assertThat(plan(query.formatted("GROUPING SETS ((k), (k))"))).contains(name);
        assertThat(rows(query.formatted("k")))
                .isEqualTo(rows(
                        query.replace("FROM (SELECT", "FROM (SELECT DISTINCT").formatted("GROUPING SETS ((k), (k))")));
    }

    @Test
    void picksAmongCodes() throws SQLException {
        String query = "SELECT sum(hash(*)) FROM (SELECT k, min_by(%1$s, id), max_by(%1$s, id) FILTER (WHERE j = 1)"
                + " FROM t GROUP BY k)";
        assertThat(rows(query.formatted("word"))).isEqualTo(rows(query.formatted("concat(word, left(id, 0))")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"k; v", "word; j", "k div 2, j; v % 2", "k; k"})
    void countsDistinctValuesBesideOtherAggregates(String keys, String value) throws SQLException {
        String query = "SELECT count(*), sum(hash(*)) FROM (SELECT " + keys
                + ", count(*) AS n, %s AS d, sum(price) AS s,"
                + " avg(v) AS a, min(word) AS w, count(v) FILTER (WHERE j = 1) AS f FROM t GROUP BY " + keys + ")";
        String distinct = query.formatted("count(DISTINCT " + value + ")");
        assertThat(rows(distinct)).isEqualTo(rows(query.formatted("bigint(size(collect_set(" + value + ")))")));
    }

    @Test
    void manyGroupsTakeOneScanAndOneExchange() throws SQLException {
        String query = "SELECT %s, sum(price), count(DISTINCT v) FROM t GROUP BY 1";
        assertThat(plan(query.formatted("k"))).containsOnlyOnce("InMemoryScan").containsOnlyOnce("Exchange");
        assertThat(plan(query.formatted("j"))).contains("Union");
    }

    @Test
    void aCopyOfCodedColumnsHasTheSameStrings() throws SQLException {
        rows("CREATE TABLE copied AS SELECT word, id + 1 AS next, word AS again FROM t WHERE hash(id) % 3 = 0");
        assertThat(rows("SELECT count(word), count(DISTINCT word), sum(hash(word, next, again)) FROM copied"))
                .isEqualTo(rows("SELECT count(word), count(DISTINCT word), sum(hash(word, id + 1, word)) FROM t"
                        + " WHERE hash(id) % 3 = 0"));
    }

    private static String plan(String query) throws SQLException {
        return String.join("\n", rows("EXPLAIN " + query));
    }

    private static List<String> rows(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        values.add(rows.getString(column));
                    }
                }
            }
        }
        return values;
    }
}
