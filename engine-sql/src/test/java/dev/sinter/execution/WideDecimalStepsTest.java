package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps compute wide decimals in longs while those hold them. A file proves no bounds, and some of its batches are large. */
class WideDecimalStepsTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void write() throws SQLException {
        run("", """
                COPY (SELECT id, id %% 5 AS k, if(id %% 31 = 0, NULL, 's' || id * 7919 %% 10007) AS s,
                  CAST(CASE WHEN id %% 11 = 0 THEN NULL WHEN id IN (3001, 9001) THEN 9999999999999.99
                    WHEN id = 5000 THEN -30370004.99 WHEN id = 7000 THEN 30370005.00 ELSE (id - 4000) * 0.25 END
                    AS DECIMAL(15, 2)) AS a,
                  CAST(CASE WHEN id %% 13 = 0 THEN NULL WHEN id IN (3001, 9001) THEN -9999999999999.99
                    WHEN id IN (5000, 7000) THEN 30370005.00 ELSE id %% 9 * 0.01 END AS DECIMAL(15, 2)) AS b,
                  CAST(CASE WHEN id %% 7 = 0 THEN NULL WHEN id = 2500 THEN 9223372036854775807BD
                    WHEN id = 4500 THEN -9223372036854775808BD WHEN id = 6500 THEN 9223372036854775808BD
                    WHEN id IN (8501, 8502) THEN 99999999999999999999999999999999999999BD
                    WHEN id IN (8503, 8504) THEN -99999999999999999999999999999999999999BD ELSE id - 100 END
                    AS DECIMAL(38, 0)) AS w
                FROM range(12000)) TO '%s/t.parquet'""".formatted(folder));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a * b",
                "a * (1 - b) * CAST(1 + k AS DECIMAL(3, 1))",
                "a * b - b * id",
                "a * b + 0.000001",
                "CAST(a AS DECIMAL(30, 10))",
                "CASE WHEN k = 1 THEN a * b WHEN k = 2 THEN NULL ELSE 0 END",
                "CASE WHEN id < 8000 THEN w + id END",
                "CASE WHEN id < 8000 THEN -w - 1 ELSE w END",
                "a * b / 7",
                "try_add(w, id)",
                "w"
            })
    void valuesAndSumsAreThoseOfVolcano(String value) throws SQLException {
        same("SELECT " + value + " FROM $t ORDER BY id");
        same("SELECT try_sum(" + value + "), count(" + value + "), sum(" + value
                + ") FILTER (WHERE id < 8000) FROM $t");
        same("SELECT id % 3000, sum(" + value + ") FROM $t WHERE id NOT BETWEEN 8501 AND 8504 GROUP BY 1 ORDER BY 1");
    }

    @Test
    void aTotalMayPassThirtyEightDigitsOnItsWay() throws SQLException {
        assertThat(run("", "SELECT sum(w) FROM $t WHERE id BETWEEN 8500 AND 8504"))
                .isEqualTo("8400|");
        assertThat(run("", "SELECT sum(w) FROM $t WHERE id BETWEEN 8500 AND 8502"))
                .isEqualTo("22003");
        assertThat(run("", "SELECT w * 10 FROM $t")).isEqualTo("22003");
    }

    @Test
    void extremesOfStringsAndWideDecimals() throws SQLException {
        same("SELECT min(s), max(s), min(w), max(w), max(s) FILTER (WHERE k = 2), sum(a * b) FROM $t");
        assertThat(run("", "SELECT max(s), min(w), min(s) FILTER (WHERE id % 31 = 0) FROM $t"))
                .endsWith("|-99999999999999999999999999999999999999|null|");
    }

    private static void same(String sql) throws SQLException {
        String expected = run("codegen=off", sql);
        assertThat(expected).as(sql).contains("|");
        for (String settings : List.of("threads=1", "threads=3", "codegen=strict")) {
            assertThat(run(settings, sql)).as(settings + " " + sql).isEqualTo(expected);
        }
    }

    /** The values, or the SQLSTATE of a data error. */
    private static String run(String settings, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:" + settings);
                Statement statement = connection.createStatement()) {
            StringBuilder text = new StringBuilder();
            ResultSet rows = statement.execute(sql.replace("$t", "'" + folder + "/t.parquet'"))
                    ? statement.getResultSet()
                    : null;
            while (rows != null && rows.next()) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    text.append(rows.getString(i)).append('|');
                }
            }
            return text.toString();
        } catch (SQLDataException e) {
            return e.getSQLState();
        }
    }
}
