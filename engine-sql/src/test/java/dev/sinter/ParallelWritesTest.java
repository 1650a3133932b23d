package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.vector.DebugFlags;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes of many morsels, whose blocks are made by several workers. DuckDB reads them back. */
class ParallelWritesTest {
    private static final int ROWS = 10 * DebugFlags.MORSEL_ROWS;
    private static final int GROUP_ROWS = DebugFlags.MORSEL_ROWS / 2;
    private static final String GROUPS = "`parquet.block.row.count.limit` " + GROUP_ROWS;
    private static final String SELECT = "SELECT id, concat('n,', id % 97) AS s FROM range(" + ROWS + ")";

    @TempDir
    Path root;

    private final Session session = Session.builder().config("threads", "4").build();

    @AfterEach
    void close() {
        session.close();
    }

    private void sql(String text) {
        session.sql(text.replace("$", root.toString()));
    }

    private long duck(String query) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET threads = 1");
            try (ResultSet result = statement.executeQuery(query.replace("$", root.toString()))) {
                result.next();
                return result.getLong(1);
            }
        }
    }

    /** The rows are those of a condition, each with its own values, and rise within each key. */
    private void assertInOrder(String from, String condition, String key) throws SQLException {
        String rows = "SELECT *, lag(id) OVER (PARTITION BY " + key + " ORDER BY place) AS before"
                + " FROM (SELECT *, row_number() OVER () AS place FROM " + from + ")";
        String good = "coalesce(before, -1) < id AND s = concat('n,', id % 97) AND " + condition;
        assertThat(duck("SELECT sum(CASE WHEN " + good + " THEN 1 ELSE -1e9 END)::BIGINT FROM (" + rows + ")"))
                .isEqualTo(duck("SELECT count(*) FROM range(" + ROWS + ") AS t(id) WHERE " + condition));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(file -> Files.isRegularFile(file) && !file.endsWith("_SUCCESS"))
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, 1, 1GB",
        "parquet, 2, 1GB",
        "parquet, 64, 1GB",
        "parquet, 8, 4MB",
        "csv, 64, 1GB",
        "csv, 4, 12MB",
        "csv.gz, 4, 1GB",
        "json, 2, 1GB",
        "json.gz, 3, 16MB"
    })
    void oneFileKeepsTheOrder(String ending, int threads, String memory) throws SQLException {
        sql("SET threads = " + threads);
        sql("SET memory_limit = " + memory);
        sql("COPY (" + SELECT + ") TO '$/out." + ending + "'");
        assertInOrder("'$/out." + ending + "'", "true", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id % 7 = 0", "id % 1000 = 0", "id % 200000 < 70000 OR id % 50 = 0", "id % 3 > 0"})
    void rowGroupsStayLargeBehindAFilter(String condition) throws SQLException {
        sql("COPY (" + SELECT + " WHERE " + condition + ") TO '$/out.parquet' (" + GROUPS + ")");
        assertInOrder("'$/out.parquet'", "(" + condition + ")", "0");
        String groups = " FROM parquet_metadata('$/out.parquet') WHERE column_id = 0";
        assertThat(duck("SELECT max(row_group_num_rows)" + groups)).isLessThanOrEqualTo(GROUP_ROWS);
        assertThat(duck("SELECT count(*)" + groups))
                .isLessThanOrEqualTo(1 + duck("SELECT count(*) FROM '$/out.parquet'") / (GROUP_ROWS / 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv.gz"})
    void oneLongMorselIsSharedOut(String ending) throws SQLException {
        sql("COPY (" + SELECT + " LIMIT " + (ROWS - 5) + ") TO '$/out." + ending + "'");
        assertInOrder("'$/out." + ending + "'", "id < " + (ROWS - 5), "0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "parquet; 1GB; cast(floor(id / 50000) AS INT)",
                "parquet; 1GB; cast(floor(id / 300) AS INT) % 5",
                "parquet; 1GB; id % 3",
                "parquet; 32MB; id * 7919 % 100",
                "csv; 16MB; concat('k', nullif(id % 70, 3))",
                "json; 1GB; CASE WHEN id % 300000 < 150000 THEN 9 ELSE id % 4 END"
            })
    void partitionsKeepTheOrderInOneFileEach(String format, String memory, String key) throws Exception {
        sql("SET memory_limit = " + memory);
        String header = format.equals("csv") ? ", header true" : "";
        sql("COPY (SELECT *, " + key + " AS k FROM (" + SELECT + ")) TO '$/out' (FORMAT " + format + header
                + ", PARTITION_BY (k))");
        String known = key.contains("nullif") ? "(id % 70 = 3 OR k = " + key + ")" : "k = " + key;
        String from = "(SELECT * FROM '$/out/*/*." + format + "' WHERE " + known + ")";
        assertInOrder(from, "true", "k");
        assertThat(files()).hasSize((int) duck("SELECT count(DISTINCT coalesce(k::VARCHAR, '')) FROM " + from));
    }

    @Test
    void filesEndAtTheirLimitOfRows() throws Exception {
        int limit = ROWS / 7 + 1;
        session.sql(SELECT)
                .write()
                .option("maxRecordsPerFile", limit)
                .parquet(root.resolve("out").toString());
        assertInOrder("'$/out/*.parquet'", "true", "0");
        assertThat(files()).hasSize(7);
        assertThat(duck("SELECT max(num_rows) FROM parquet_file_metadata('$/out/*.parquet')"))
                .isEqualTo(limit);
    }

    @Test
    void anEncodingWritesItsByteOrderMarkOnce() throws IOException {
        sql("COPY (SELECT id FROM range(" + ROWS + ")) TO '$/out.csv' (encoding 'UTF-16')");
        String text = Files.readString(root.resolve("out.csv"), StandardCharsets.UTF_16BE);
        assertThat(text.lastIndexOf('\uFEFF')).isZero();
        assertThat(text.lines().count()).isEqualTo(ROWS + 1);
    }

    @Test
    void aGzipFileWithoutRowsIsOneEmptyMember() throws IOException {
        sql("COPY (SELECT 1 AS id WHERE false) TO '$/out.json.gz'");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(root.resolve("out.json.gz")))) {
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void rowsOfNullsAreMarkedInAColumnThatOnlyEarlierMorselsFill() throws IOException {
        sql("COPY (SELECT CAST(NULL AS INT) AS a, if(id = " + (ROWS / 10 - 1) + ", id, NULL) AS b, if(id < " + ROWS / 10
                + ", 'x', NULL) AS c FROM range(" + ROWS + ")) TO '$/out.csv'");
        assertThat(Files.readAllLines(root.resolve("out.csv")).stream()
                        .filter(",\"\","::equals)
                        .count())
                .isEqualTo(ROWS - ROWS / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.parquet'", "out.csv'", "out' (FORMAT json, PARTITION_BY (k))"})
    void theEarliestFailureIsReportedAndLeavesNothing(String target) throws IOException {
        String failing = "SELECT id, id % 3 AS k, if(id >= " + (ROWS / 2 - 1)
                + ", raise_error(concat('at ', id, '.')), 'x') AS s FROM range(" + ROWS + ")";
        assertThatThrownBy(() -> sql("COPY (" + failing + ") TO '$/" + target))
                .hasMessageContaining("at " + (ROWS / 2 - 1) + ".");
        assertThat(files()).isEmpty();
    }
}
