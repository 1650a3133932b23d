package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.vector.Hashing;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins and groupings that look whole batches up, over Parquet files, against DuckDB. */
class BatchLookupTest {
    /** The key that hashes like NULL. */
    private static final long LIKE_NULL = Hashing.NULL;

    @TempDir
    static Path folder;

    @BeforeAll
    static void write() throws SQLException {
        String columns =
                "if(i %% 17 = 0, NULL, if(i %% 1001 = 1, " + LIKE_NULL + ", (hash(i %% %1$d) >> 1)::BIGINT)) AS k,"
                        + " if(i %% 13 = 0, NULL, repeat('x', (i %% %1$d %% 40)::INT) || (i %% %1$d)) AS s,"
                        + " if(i %% 19 = 0, NULL, if(i %% 23 = 0, '', 'c' || (i * 7 %% %2$d + i // 20000))) AS c,"
                        + " (i %% 3)::INT AS n, i AS id";
        duck("COPY (SELECT " + columns.formatted(70_000, 5_000) + " FROM range(200000) t(i)) TO '" + folder
                + "/big.parquet' (ROW_GROUP_SIZE 40000)");
        duck("COPY (SELECT " + columns.formatted(40_000, 40_000).replace("i % 1001", "i % 30001")
                + " FROM range(50000) t(i)) TO '" + folder + "/small.parquet'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.k = s.k", "b.s = s.s", "b.c = s.c", "b.s = s.s AND b.n = s.n AND b.k = s.k"})
    void joinsFindEveryMatch(String keys) throws SQLException {
        String on = keys.equals("b.c = s.c") ? keys + " AND s.c <> ''" : keys;
        check("SELECT count(*), sum(b.id), sum(s.id), max(s.c) FROM $big b JOIN $small s ON " + on, "JoinLookup");
        check(
                "SELECT count(*), count(s.id) FROM $big b LEFT JOIN $small s ON " + on + " AND b.id > 3 * s.id",
                "JoinLookup");
        check(
                "SELECT count(*), sum(id) FROM $big b WHERE NOT EXISTS (SELECT 1 FROM $small s WHERE " + on + ")",
                "JoinLookup");
        check("SELECT count(*), sum(id) FROM $small s WHERE EXISTS (SELECT 1 FROM $big b WHERE " + on + ")", "");
    }

    @Test
    void nullIsToldFromTheKeyWithItsHash() throws SQLException {
        check(
                "SELECT count(*), sum(b.id), sum(s.id) FROM $big b JOIN (SELECT * FROM $small WHERE k IS NOT NULL OR id < 40) s"
                        + " ON b.k IS NOT DISTINCT FROM s.k",
                "JoinLookup");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "s", "c", "n, s", "k, c"})
    void groupsAreFoundAgain(String keys) throws SQLException {
        check(grouped(keys), "GroupLookup");
    }

    @Test
    void manyStringsShareOneLoop() throws SQLException {
        check(grouped("s, c, CAST(id % 5 AS STRING), n, k, id % 2 = 0, (id % 2) / 4"), "WideKeys");
    }

    private static String grouped(String keys) {
        return "SELECT count(*), sum(m * m), sum(t % 1009) FROM (SELECT count(*) AS m, sum(id) AS t FROM $big GROUP BY "
                + keys + ") g";
    }

    private static void check(String template, String used) throws SQLException {
        String sql = template.replace("$big", "'" + folder + "/big.parquet'")
                .replace("$small", "'" + folder + "/small.parquet'");
        String expected = duck(sql);
        assertThat(run("jdbc:sinter:codegen=strict", "EXPLAIN CODEGEN " + sql)).contains(used);
        for (String settings : List.of("threads=1;codegen=strict", "threads=3", "codegen=strict;memory_limit=12MB")) {
            assertThat(run("jdbc:sinter:" + settings, sql))
                    .as(settings + " " + sql)
                    .isEqualTo(expected);
        }
    }

    private static String duck(String sql) throws SQLException {
        return run("jdbc:duckdb:", sql);
    }

    private static String run(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            StringBuilder text = new StringBuilder();
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    text.append(rows.getString(i)).append('|');
                }
            }
            return text.toString();
        }
    }
}
