package dev.sinter.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowPlanTest {
    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sinter:threads=2");
        statement = connection.createStatement();
        statement.execute("CREATE TABLE t AS SELECT id, id % 7 AS k, 'w' || id % 50 AS word FROM range(5000)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private String explain(String sql) throws SQLException {
        StringBuilder plan = new StringBuilder();
        try (ResultSet rows = statement.executeQuery("EXPLAIN " + sql)) {
            while (rows.next()) {
                plan.append(rows.getString(1)).append('\n');
            }
        }
        return plan.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PARTITION BY k ORDER BY id",
                "PARTITION BY word, k ORDER BY id DESC",
                "PARTITION BY id % 3 ORDER BY word, -id",
                "ORDER BY word"
            })
    void windowsWithTheSameKeysShareOneSort(String window) throws SQLException {
        String plan = explain("SELECT sum(step) OVER (" + window + ") FROM (SELECT *, id - lag(id) OVER (" + window
                + ") AS step FROM t) WHERE step > 0");
        assertThat(plan).containsOnlyOnce("Sort [").containsOnlyOnce("partitioning(");
    }

    @Test
    void onlyRanksAreLimitedBeforeTheExchange() throws SQLException {
        String query = "SELECT * FROM (SELECT rank() OVER w AS place, %s OVER w FROM t"
                + " WINDOW w AS (PARTITION BY k ORDER BY id)) WHERE %s";
        assertThat(explain(query.formatted("row_number()", "place <= 2"))).contains("WindowGroupLimit");
        assertThat(explain(query.formatted("row_number()", "place >= 2"))).doesNotContain("WindowGroupLimit");
        assertThat(explain(query.formatted("lead(id)", "place <= 2"))).doesNotContain("WindowGroupLimit");
    }

    @Test
    void aPartitionMayBeLargerThanTheMemoryLimit() throws SQLException {
        statement.execute("SET memory_limit = 4MB");
        ResultSet result = statement.executeQuery(
                "SELECT max(n + id) FROM (SELECT id, count(*) OVER () AS n FROM range(2000000))");
        assertThat(result.next()).isTrue();
        assertThat(result.getLong(1)).isEqualTo(3_999_999);
    }

    /** Whichever worker reads them. */
    @Test
    void peersAmongAFewRowsStayInTheirWrittenOrder() throws SQLException {
        try (ResultSet rows = statement.executeQuery("""
                SELECT count_if(place = n + 1) FROM (
                    SELECT n, row_number() OVER (ORDER BY k) AS place
                    FROM (SELECT 0 AS k, id AS n FROM range(2) UNION ALL SELECT 0, 2 UNION ALL SELECT 0, 3))""")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(4);
        }
    }
}
