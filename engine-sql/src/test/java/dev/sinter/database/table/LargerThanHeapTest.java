package dev.sinter.database.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.ChildJvm;
import dev.sinter.Row;
import dev.sinter.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database of ten times the heap, in a JVM of its own that exits if its heap runs out. */
class LargerThanHeapTest {
    private static final int HEAP_MEGABYTES = 48;
    private static final long ROWS = 2_000_000;

    /** Thirty-two columns that no compression shrinks. */
    private static final String NOISE = IntStream.range(0, 32)
            .mapToObj(i -> "xxhash64(id, " + i + ") AS x" + i)
            .collect(Collectors.joining(", "));

    @Test
    void isLoadedChangedReopenedAndQueried(@TempDir Path folder) throws Exception {
        ChildJvm.runInHeap(HEAP_MEGABYTES, LargerThanHeapTest.class, folder.toString());
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (Session session = Session.open(folder)) {
            session.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, n BIGINT, "
                    + NOISE.replaceAll("xxhash64\\(id, \\d+\\) AS (x\\d+)", "$1 BIGINT") + ")");
            session.sql("INSERT INTO t SELECT id, 0, " + NOISE + " FROM range(" + ROWS + ")");
            assertThat(bytesIn(folder)).isGreaterThan(10 * Runtime.getRuntime().maxMemory());
            session.sql("DELETE FROM t WHERE id % 10 = 3");
            session.sql("UPDATE t SET n = 1 WHERE id >= " + (ROWS - 200_000));
            session.sql("MERGE INTO t USING range(100) AS u ON t.id = u.id WHEN MATCHED THEN UPDATE SET n = 2"
                    + " WHEN NOT MATCHED THEN INSERT (id, n) VALUES (u.id, 5)");
            assertThatThrownBy(() -> session.sql("INSERT INTO t (id) VALUES (1234567)"))
                    .hasMessageContaining("23505");
            check(session);
        }
        try (Session session = Session.open(folder)) {
            check(session);
            check(session);
        }
    }

    private static void check(Session session) {
        Row totals = session.sql(
                        "SELECT count(*), sum(n), count_if(x0 = xxhash64(id, 0) AND x31 = xxhash64(id, 31)) FROM t")
                .first();
        assertThat(totals.getLong(0)).isEqualTo(ROWS / 10 * 9 + 10);
        assertThat(totals.getLong(1)).isEqualTo(180_000 + 90 * 2 + 10 * 5);
        assertThat(totals.getLong(2)).isEqualTo(ROWS / 10 * 9);
        assertThat(session.sql("SELECT n FROM t WHERE id = " + (ROWS - 1))
                        .first()
                        .getLong(0))
                .isEqualTo(1);
    }

    private static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("tables"))) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
