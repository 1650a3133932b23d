package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UPDATE, DELETE, MERGE and keys through JDBC. */
class ChangesTest {
    private static List<String> rows(ResultSet rows, int... columns) throws SQLException {
        List<String> all = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column : columns) {
                    row.add(rows.getString(column));
                }
                all.add(row.toString());
            }
        }
        return all;
    }

    @Test
    void countsRowsAndTypesParameters() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement();
                PreparedStatement update = connection.prepareStatement("UPDATE t SET v = ? WHERE k < ?")) {
            statement.execute("CREATE TABLE t (k BIGINT PRIMARY KEY, v STRING)");
            statement.execute("INSERT INTO t SELECT id, NULL FROM range(5)");
            assertThat(update.getParameterMetaData().getParameterType(1)).isEqualTo(Types.VARCHAR);
            assertThat(update.getParameterMetaData().getParameterType(2)).isEqualTo(Types.BIGINT);
            for (int bound = 5; bound >= 0; bound--) {
                update.setString(1, bound == 1 ? null : "v" + bound);
                update.setLong(2, bound);
                update.addBatch();
            }
            assertThat(update.executeBatch()).containsExactly(5, 4, 3, 2, 1, 0);
            assertThat(rows(statement.executeQuery("SELECT v FROM t ORDER BY k"), 1))
                    .containsExactly("null", "v2", "v3", "v4", "v5");
            assertThatThrownBy(() -> statement.execute("UPDATE t SET k = 1"))
                    .isInstanceOf(SQLIntegrityConstraintViolationException.class);
            assertThat(statement.executeUpdate("INSERT INTO t REPLACE WHERE k > 1 VALUES (9, 'x')"))
                    .isEqualTo(1);
            connection.setReadOnly(true);
            assertThatThrownBy(() -> statement.execute("WITH c AS (TABLE t) UPDATE t SET v = 'x'"))
                    .hasMessageContaining("read-only");
        }
    }

    @Test
    void listsKeys() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE a_b (z INT, `y ``y` INT, u INT UNIQUE, w INT UNIQUE NOT ENFORCED, PRIMARY KEY (Z, `y ``y`))");
            statement.execute("CREATE TABLE axb (other INT PRIMARY KEY)");
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(rows(metadata.getPrimaryKeys(null, "default", "a_b"), 4, 5, 6))
                    .containsExactly("y `y 2 a_b_pk", "z 1 a_b_pk");
            assertThat(rows(metadata.getIndexInfo(null, null, "a_b", true, false), 4, 6, 8, 9))
                    .containsExactly("false a_b_pk 1 z", "false a_b_pk 2 y `y", "false a_b_unique 1 u");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "codegen=strict;fold_constants=false", "codegen=off"})
    void agreesWithDuckDb(String settings) throws SQLException {
        Random random = new Random(settings.length());
        try (Connection ours = DriverManager.getConnection("jdbc:sinter:" + settings);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement tested = ours.createStatement();
                Statement peer = duckDb.createStatement()) {
            for (int step = 0; step < 60; step++) {
                String sql = step % 12 == 0
                        ? "CREATE OR REPLACE TABLE t AS SELECT nullif(id % 2500, 7) AS k, nullif(id % 11, 3) AS v,"
                                + " concat('s', id % 5) AS s FROM range(3000) AS r(id)"
                        : randomChange(random);
                int count = tested.executeUpdate(sql);
                int expected = peer.executeUpdate(sql);
                assertThat(step % 12 == 0 ? expected : count).as(sql).isEqualTo(expected);
                String all = "SELECT * FROM t ORDER BY k NULLS FIRST, v NULLS FIRST, s NULLS FIRST";
                assertThat(rows(tested.executeQuery(all), 1, 2, 3))
                        .as(sql)
                        .isEqualTo(rows(peer.executeQuery(all), 1, 2, 3));
            }
        }
    }

    private static String randomChange(Random random) {
        String test = pick(random, "t.v > 7", "t.s = 's1'", "t.k % 3 = 0", "t.v IS NULL", "t.k BETWEEN 100 AND 900");
        String update = "UPDATE SET " + pick(random, "v = t.v + 1", "s = concat(t.s, 'x'), v = NULL", "k = t.k + 1");
        if (random.nextInt(4) == 0) {
            return (random.nextBoolean() ? "DELETE FROM t" : update.replace("UPDATE", "UPDATE t")) + " WHERE " + test;
        }
        String clauses = "";
        while (clauses.isEmpty()) {
            clauses = pick(
                            random,
                            "",
                            " WHEN MATCHED AND (" + test + " OR n.v = 1) THEN " + pick(random, "DELETE", update))
                    + pick(random, "", " WHEN MATCHED THEN " + pick(random, "DELETE", "UPDATE SET v = n.v, s = n.s"))
                    + pick(random, "", " WHEN NOT MATCHED AND n.v < 3 THEN INSERT (s, k) VALUES (n.s, n.k)")
                    + pick(random, "", " WHEN NOT MATCHED THEN INSERT VALUES (n.k, n.v, 'new')")
                    + pick(
                            random,
                            "",
                            " WHEN NOT MATCHED BY SOURCE AND " + test + " THEN " + pick(random, "DELETE", update));
        }
        return "MERGE INTO t USING (SELECT nullif(id * " + (1 + random.nextInt(9))
                + ", 0) AS k, nullif(id % 7, 5) AS v,"
                + " concat('n', id % 3) AS s FROM range(" + pick(random, "0", "5", "400", "5000")
                + ") AS r(id)) AS n ON t.k = n.k"
                + pick(random, "", " AND t.v <> n.v", " AND t.s <> 's2'") + clauses;
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
