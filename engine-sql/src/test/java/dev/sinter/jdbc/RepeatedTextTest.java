package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A connection keeps the analysis of a text that it runs again, which must never show. */
class RepeatedTextTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:sinter:");

    RepeatedTextTest() throws SQLException {}

    private void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private String value(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }

    private void assertGives(String expected, String sql) throws SQLException {
        for (int i = 0; i < 3; i++) {
            assertThat(value(sql)).isEqualTo(expected);
        }
    }

    @Test
    void followsTheTables() throws SQLException {
        String sql = "SELECT max(a) FROM t";
        run("CREATE TABLE t AS SELECT 1 AS a");
        assertGives("1", sql);
        run("INSERT INTO t VALUES (2)");
        assertGives("2", sql);
        run("CREATE OR REPLACE TABLE t AS SELECT 0 AS b, 'x' AS a");
        assertGives("x", sql);
        run("CREATE TEMPORARY VIEW t AS SELECT 7 AS a");
        assertGives("7", sql);
        run("DROP VIEW t", "DROP TABLE t");
        assertThatThrownBy(() -> value(sql)).isInstanceOf(SQLException.class).hasMessageContaining("`t`");
    }

    @Test
    void followsTheSettings() throws SQLException {
        String sql = "SELECT \"a\" FROM (SELECT 1 AS a)";
        assertGives("a", sql);
        run("SET double_quoted_identifiers = true");
        assertGives("1", sql);
        String hour = "SELECT hour(timestamp_seconds(0))";
        run("SET TIME ZONE 'UTC'");
        assertGives("0", hour);
        run("SET TIME ZONE '+03:00'");
        assertGives("3", hour);
    }

    @Test
    void followsFilesAndCaches(@TempDir Path folder) throws SQLException, IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1,x\n");
        run("CREATE VIEW v AS SELECT * FROM '" + file.toUri() + "'");
        String direct = "SELECT max(a) FROM '" + file.toUri() + "'";
        String viewed = "SELECT max(a) FROM v";
        assertGives("1", direct);
        assertGives("1", viewed);
        Files.writeString(file, "a,b\n22,x\n");
        assertGives("22", direct);
        assertGives("22", viewed);
        run("CACHE TABLE v");
        assertGives("22", viewed);
        run("UNCACHE TABLE v");
        Files.writeString(file, "a,b\n333,x\n");
        assertGives("333", viewed);
    }

    @Test
    void drawsAndReadsTheClockAnew() throws SQLException, InterruptedException {
        for (String sql : List.of("SELECT uuid()", "SELECT (SELECT rand())", "SELECT unix_micros(now())")) {
            Set<String> seen = new HashSet<>();
            for (int i = 0; i < 4; i++) {
                seen.add(value(sql));
                Thread.sleep(2);
            }
            assertThat(seen).as(sql).hasSize(4);
        }
    }
}
