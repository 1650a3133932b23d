package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filtered scans of Parquet files, against Volcano iterators over the same rows in memory. */
class ParquetScanTest {
    /** Row groups differ in their dictionaries, and in some of them {@code mixed} has too many values for one. */
    private static final String ROWS = """
            SELECT i AS id,
              CASE WHEN i % 11 > 0 THEN CAST(hash(i) % 40 AS INT) - 20 END AS small,
              CASE WHEN i % 7 > 0 AND i // 2048 <> 2 THEN CAST(hash(i, 1) % 9000 AS BIGINT) END AS sparse,
              CASE WHEN i % 13 > 0 THEN 'k' || (i // 4000 + hash(i, 2) % 3) END AS word,
              CASE WHEN i % 5 > 0 THEN 'é' || CASE WHEN i // 4096 = 1 THEN i ELSE i % 4 END END AS mixed,
              CASE WHEN i % 997 = 0 THEN 'NaN'::DOUBLE WHEN i % 17 > 0 THEN i / 8 - 100 END AS ratio,
              CAST(i % 3001 / 4 AS DECIMAL(9, 2)) AS price,
              CASE WHEN i % 19 > 0 THEN i % 3 = 0 END AS flag,
              TIMESTAMP '2025-03-05' + to_minutes(i) AS seen,
              [i, i + 1] AS pair
            FROM range(14000) t(i)""";

    private static final List<String> CONDITIONS = List.of(
            "id BETWEEN 2047 AND 4096",
            "id IN (0, 6143, 13999, 20000)",
            "small NOT IN (1, 2) AND sparse < 400",
            "sparse IS NULL AND word IS NOT NULL AND small = 3",
            "small > sparse",
            "word = 'k4' AND NOT flag",
            "word > 'k3' AND mixed <> 'é1' AND price <= 3.25",
            "mixed LIKE 'é50%' OR word IS NULL",
            "mixed LIKE '%09%'",
            "mixed NOT LIKE '%1%' AND id > 8000 AND length(word) + small = 2",
            "ratio > 1600",
            "ratio <= -0.0 AND flag",
            "seen >= TIMESTAMP '2025-03-09 01:30:00' AND seen <= TIMESTAMP '2025-03-09 04:00:00'",
            "sparse IN (SELECT id * 3 FROM t WHERE small = 7)",
            "id IN (SELECT sparse + 5000 FROM t WHERE id < 20)");

    @TempDir
    Path root;

    private Path written(String query, String options) throws SQLException {
        Path file = root.resolve("t.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (" + options + ")");
        }
        return file;
    }

    private static Session reading(Path file, String codegen, String zone) {
        Session session = Session.builder()
                .config("codegen", codegen)
                .config("time_zone", zone)
                .config("threads", "2")
                .build();
        session.sql("CREATE TEMPORARY VIEW t USING parquet OPTIONS (path '" + file + "')");
        return session;
    }

    private static String rows(Session session, String query) {
        return session.sql(query).collectAsList().toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void filtersKeepTheRowsThatVolcanoKeeps(String version) throws SQLException {
        Path file = written(
                ROWS, "ROW_GROUP_SIZE " + (version.equals("V1") ? 2048 : 6144) + ", PARQUET_VERSION " + version);
        String zone = version.equals("V1") ? "America/New_York" : "+05:30";
        List<String> queries = new ArrayList<>();
        for (String condition : CONDITIONS) {
            queries.add("SELECT * FROM t WHERE " + condition + " ORDER BY id");
            queries.add("SELECT word, mixed, count(*), sum(price) FROM t WHERE " + condition
                    + " GROUP BY 1, 2 ORDER BY 1, 2");
        }
        for (String order : List.of("ratio DESC", "sparse NULLS FIRST", "sparse DESC", "small", "id DESC")) {
            queries.add("SELECT * FROM t ORDER BY " + order + ", id LIMIT 9");
        }
        try (Session fused = reading(file, "strict", zone);
                Session volcano = reading(file, "off", zone)) {
            volcano.sql("CACHE TABLE t");
            for (String query : queries) {
                String expected = rows(volcano, query);
                assertThat(expected).as(query).isNotEqualTo("[]");
                assertThat(rows(fused, query)).as(query).isEqualTo(expected);
            }
        }
    }

    @Test
    void aLongRowGroupIsSharedBetweenWorkers() throws SQLException {
        Path file = written(
                "SELECT i, CASE WHEN i % 3 > 0 THEN 'w' || i % 2 END AS word, 'p' || i AS name FROM range(450001) t(i)",
                "ROW_GROUP_SIZE 1000000");
        try (Session session = reading(file, "strict", "UTC")) {
            assertThat(rows(
                            session,
                            "SELECT word, count(*), sum(i - int(substr(name, 2))) FROM t GROUP BY 1 ORDER BY 1"))
                    .isEqualTo("[[null,150001,0], [w0,150000,0], [w1,150000,0]]");
        }
    }
}
