package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ChildJvm;
import dev.sinter.DataFrameWriter;
import dev.sinter.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet files in a small heap. Each scenario has a JVM of its own, which exits if its heap runs out. */
class ParquetHeapTest {
    private static final int SESSIONS = 32;
    private static final String ROWS =
            "SELECT id, xxhash64(id) AS a, id / 7 AS b, concat('name ', id) AS c, id % 100 AS d FROM range(300000)";
    private static final String SUMS = "SELECT count(*), sum(id), max(a), max(b), max(c), sum(d) FROM ";

    @ParameterizedTest
    @CsvSource({"crowd, 256", "longStrings, 256", "manyFiles, 128", "wide, 128"})
    void answers(String scenario, int megabytes, @TempDir Path folder) throws Exception {
        ChildJvm.runInHeap(megabytes, ParquetHeapTest.class, scenario, folder.toString());
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        switch (arguments[0]) {
            case "crowd" -> crowd(folder);
            case "longStrings" -> longStrings(folder);
            case "manyFiles" -> manyFiles(folder);
            default -> wide(folder);
        }
    }

    /** Half of the sessions read a file, and the other half copy it and read their copies. */
    /** Workers read ahead of each limit. */
    private static void longStrings(Path folder) {
        Path file = folder.resolve("long.parquet");
        try (Session session = Session.create()) {
            session.sql("COPY (SELECT repeat(string(id), 700000) AS s FROM range(100, 300)) TO '" + file + "'");
            List<CompletableFuture<Long>> counts = new ArrayList<>();
            for (int i = 0; i < 16; i++) {
                counts.add(CompletableFuture.supplyAsync(
                        () -> session.sql("SELECT sum(length(s)) FROM (SELECT s FROM '" + file + "' LIMIT 20)")
                                .first()
                                .getLong(0),
                        work -> new Thread(work).start()));
            }
            assertThat(counts).extracting(CompletableFuture::join).containsOnly(20 * 2_100_000L);
        }
    }

    private static void crowd(Path folder) throws Exception {
        String file = "'" + folder.resolve("rows.parquet") + "'";
        run("COPY (" + ROWS + ") TO " + file);
        String expected = run(SUMS + "(" + ROWS + ")");
        List<Callable<String>> tasks = new ArrayList<>();
        for (int i = 0; i < SESSIONS / 2; i++) {
            Path copy = folder.resolve("copy" + i);
            boolean partitioned = i % 2 == 0;
            tasks.add(() -> run(SUMS + file));
            tasks.add(() -> {
                try (Session session = Session.create()) {
                    DataFrameWriter writer =
                            session.sql("SELECT *, id % 4 AS p FROM " + file).write();
                    (partitioned ? writer.partitionBy("p") : writer).parquet(copy.toString());
                }
                return run(SUMS + "'" + copy + "'");
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
        try {
            for (Future<String> sums : threads.invokeAll(tasks)) {
                assertThat(sums.get()).isEqualTo(expected);
            }
        } finally {
            threads.shutdown();
        }
    }

    private static void manyFiles(Path folder) throws Exception {
        Path file = folder.resolve("one.parquet");
        run("COPY (SELECT " + columns(30, i -> "id + " + i + " AS c" + i) + " FROM range(3)) TO '" + file + "'");
        Path many = Files.createDirectory(folder.resolve("many"));
        for (int i = 0; i < 10_000; i++) {
            Files.copy(file, many.resolve(i + ".parquet"));
        }
        assertThat(run("SELECT count(*) FROM '" + many + "'")).isEqualTo("[[30000]]");
        assertThat(run("SELECT sum(c29) FROM '" + many + "' WHERE c1 > 1")).isEqualTo("[[610000]]");
    }

    private static void wide(Path folder) {
        String file = "'" + folder.resolve("wide.parquet") + "'";
        Path copy = folder.resolve("copy");
        run("COPY (SELECT " + columns(1000, i -> "id + " + i + " AS c" + i) + " FROM range(5000)) TO " + file);
        try (Session session = Session.create()) {
            session.sql("SELECT * FROM " + file).write().parquet(copy.toString());
            assertThat(session.sql("SELECT * FROM '" + copy + "'").stream()
                            .mapToLong(row -> row.getLong(999) - row.getLong(0))
                            .sum())
                    .isEqualTo(999L * 5000);
        }
    }

    private static String columns(int count, IntFunction<String> column) {
        return IntStream.range(0, count).mapToObj(column).collect(Collectors.joining(", "));
    }

    private static String run(String statement) {
        try (Session session = Session.create()) {
            return session.sql(statement).collectAsList().toString();
        }
    }
}
