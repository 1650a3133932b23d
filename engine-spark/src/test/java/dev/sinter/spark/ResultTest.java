package dev.sinter.spark;

import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.metrics.QueryMetrics;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class ResultTest {
    /** Two partitions of over 8 MB each, which is all that a task may bring back. */
    private static final String LARGE = "SELECT id, repeat('x', 1000) AS text FROM range(30000)";

    private final Session session = LocalSpark.session();

    record Line(long id, String name, LocalDate day) {}

    @AfterEach
    void close() {
        session.close();
    }

    private static BlockManager blockManager() {
        return LocalSpark.spark().sparkContext().env().blockManager();
    }

    private static List<BlockId> blocks() {
        return CollectionConverters.asJava(blockManager().getMatchingBlockIds(BlockId::isRDD));
    }

    @Test
    void rowsHaveTheValuesAndTypesOfALocalSession() {
        String sql = """
                SELECT id, id / 4 AS half, CAST(id AS DECIMAL(30, 2)) AS wide, 'é${x}' || id AS text, NULL AS nothing,
                  DATE'2024-02-29' + CAST(id AS INT) AS day, timestamp_seconds(id) AS instant, array(id, NULL) AS list,
                  map('k', id) AS pairs, named_struct('a', id) AS parts, INTERVAL 2 DAYS * id AS span, id
                FROM range(3) ORDER BY 1 DESC""";
        try (Session local = LocalSpark.localSession();
                JobLog log = new JobLog()) {
            assertThat(rows(session, sql)).isEqualTo(rows(local, sql));
            assertThat(log.jobs()).isNotEmpty();
        }
    }

    @Test
    void recordsAndJdbcReadFromSpark() throws Exception {
        String sql = "SELECT id, 'n' || id AS name, DATE'2024-01-01' AS day FROM range(5) WHERE id = ";
        assertThat(session.sql(sql + 3).as(Line.class).collectAsList())
                .containsExactly(new Line(3, "n3", LocalDate.of(2024, 1, 1)));
        try (JobLog log = new JobLog();
                Connection connection = session.dataSource().getConnection();
                PreparedStatement statement = connection.prepareStatement(sql + "?")) {
            statement.setInt(1, 4);
            ResultSet result = statement.executeQuery();
            assertThat(result.getMetaData().getColumnTypeName(3)).isEqualTo("date");
            assertThat(result.next()).isTrue();
            assertThat(result.getString("name")).isEqualTo("n4");
            assertThat(result.next()).isFalse();
            assertThat(log.jobs()).isNotEmpty();
        }
    }

    @Test
    void resultsMayHaveNoRowsOrNoColumns() {
        assertThat(rows(session, "SELECT id FROM range(0)")).isEmpty();
        assertThat(rows(session, "SELECT id FROM range(9) WHERE id > 10")).isEmpty();
        assertThat(rows(session.range(2).drop("id"))).containsExactly("[]", "[]");
    }

    @Test
    void manySmallPartitionsTakeFewJobsAndKeepTheirOrder() {
        LocalSpark.spark().range(0, 600, 1, 60).createOrReplaceTempView("sixty_parts");
        try (JobLog log = new JobLog()) {
            assertThat(rows(session, "SELECT id FROM sixty_parts"))
                    .isEqualTo(IntStream.range(0, 600)
                            .mapToObj(id -> "[" + id + "]")
                            .toList());
            assertThat(log.jobs()).hasSizeLessThanOrEqualTo(3);
        } finally {
            LocalSpark.spark().catalog().dropTempView("sixty_parts");
        }
    }

    @Test
    void aReaderThatStopsEarlyLeavesTheLaterPartitionsUncomputed() {
        LocalSpark.spark().range(0, 600, 1, 60).createOrReplaceTempView("unread_parts");
        try (JobLog log = new JobLog()) {
            try (Stream<Row> stream = session.table("unread_parts").stream()) {
                assertThat(stream.findFirst().orElseThrow().getLong(0)).isZero();
            }
            log.awaitIdle();
            assertThat(log.tasks()).isEqualTo(2);
        } finally {
            LocalSpark.spark().catalog().dropTempView("unread_parts");
        }
    }

    @Test
    void aLongRangeIsCutSoThatItsFirstRowsComeEarly() {
        List<QueryMetrics> told = new CopyOnWriteArrayList<>();
        session.addListener(told::add);
        try (Stream<Row> stream = session.range(10_000_000).stream()) {
            assertThat(stream.findFirst()).isPresent();
        }
        assertThat(session.awaitListeners(Duration.ofMinutes(1))).isTrue();
        assertThat(told.get(0).outcome()).isEqualTo(QueryMetrics.Outcome.CLOSED_EARLY);
        assertThat(told.get(0).operators().get(1).rows()).isEqualTo(1_000_000);
    }

    @Test
    void limitsAndOffsetsKeepTheOrderAndStopEarly() {
        assertThat(rows(session, "SELECT id FROM range(1000000000000) LIMIT 2 OFFSET 3"))
                .containsExactly("[3]", "[4]");
        assertThat(rows(session, "SELECT id FROM range(9) ORDER BY id DESC OFFSET 7"))
                .containsExactly("[1]", "[0]");
        assertThat(rows(session, "SELECT id FROM range(9) ORDER BY id DESC LIMIT 2 OFFSET 1"))
                .containsExactly("[7]", "[6]");
        assertThat(rows(session, "SELECT id FROM range(4000) LIMIT 2500"))
                .hasSize(2500)
                .endsWith("[2499]");
    }

    @Test
    void largePartitionsWaitOnTheExecutorsUntilTheResultIsClosed() {
        int before = blocks().size();
        try (Stream<Row> stream = session.sql(LARGE).stream()) {
            assertThat(stream.iterator().next().getLong(0)).isZero();
            assertThat(blocks()).hasSizeGreaterThan(before + 10);
        }
        JobLog.await(() -> blocks().size() <= before);
    }

    @Test
    void lostPartsAreComputedAgain() {
        List<BlockId> others = blocks();
        Iterator<Row> rows = session.sql(LARGE).toLocalIterator();
        long expected = 0;
        while (rows.hasNext()) {
            assertThat(rows.next().getLong(0)).isEqualTo(expected);
            if (++expected == 10_000) {
                loseAllBut(others);
            }
        }
        assertThat(expected).isEqualTo(30_000);
    }

    @Test
    void lostPartsThatComeOutDifferentlyAreAnError() {
        LocalSpark.spark()
                .range(0, 30_000, 1, 1)
                .selectExpr("reflect('java.lang.System', 'nanoTime') AS clock", "repeat('x', 1000) AS text")
                .createOrReplaceTempView("unrepeatable");
        try {
            List<BlockId> others = blocks();
            Iterator<Row> rows = session.table("unrepeatable").toLocalIterator();
            rows.next();
            loseAllBut(others);
            assertThat(failure(() -> rows.forEachRemaining(row -> {})).sqlState())
                    .isEqualTo("58000");
        } finally {
            LocalSpark.spark().catalog().dropTempView("unrepeatable");
        }
    }

    private static void loseAllBut(List<BlockId> others) {
        blocks().stream()
                .filter(block -> !others.contains(block))
                .forEach(block -> blockManager().removeBlock(block, true));
    }

    @Test
    void rowsFromSparkFillTablesInMemory() {
        session.sql("CREATE TABLE filled AS SELECT id FROM range(3)");
        session.sql("INSERT INTO filled SELECT id + 3 FROM range(2)");
        assertThat(failure(session, "INSERT INTO filled SELECT 1 DIV (id - 1) FROM range(2)")
                        .sqlState())
                .isEqualTo("22012");
        session.sql("CACHE TABLE filled");
        assertThat(rows(session, "TABLE filled")).containsExactly("[0]", "[1]", "[2]", "[3]", "[4]");
    }
}
