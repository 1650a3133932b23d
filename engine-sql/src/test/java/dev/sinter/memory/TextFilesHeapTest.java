package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.ChildJvm;
import dev.sinter.Row;
import dev.sinter.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CSV, JSON and text that is large in some way, read in a JVM that exits if its heap runs out. */
class TextFilesHeapTest {
    private static final String MEGABYTE = "x".repeat(1 << 20);

    @ParameterizedTest
    @CsvSource({"wide, 256", "long, 128", "crowd, 128"})
    void staysWithinTheHeap(String scenario, int megabytes, @TempDir Path folder) throws Exception {
        ChildJvm.runInHeap(megabytes, TextFilesHeapTest.class, scenario, folder.toString());
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        switch (arguments[0]) {
            case "wide" -> wideRecords(folder);
            case "long" -> longRecords(folder);
            default -> manySessions(folder);
        }
    }

    private static void wideRecords(Path folder) throws IOException {
        Path sparse = write(folder.resolve("sparse.json"), 9000, i -> "{\"s\":{\"k" + i + "\":" + i + "}}\n");
        assertThat(first("SELECT count(s), sum(s.k8999) FROM '" + sparse + "'")).hasToString("[9000,8999]");

        Path list = write(
                folder.resolve("list.json"),
                9001,
                i -> (i == 0 ? "{\"a\":[" : "") + (i < 9000 ? "{\"k" + i + "\":1}," : "{}]}"));
        assertRefused("SELECT a FROM '" + list + "'", "53200");
        Path csv = write(
                folder.resolve("wide.csv"),
                50,
                row -> IntStream.range(0, 20_000)
                        .mapToObj(i -> (row == 0 ? "c" : "") + i)
                        .collect(Collectors.joining(",", "", "\n")));
        assertThat(first("SELECT sum(c19999) FROM '" + csv + "'")).hasToString("[" + 49 * 19_999 + "]");
    }

    private static void longRecords(Path folder) throws IOException {
        String rows = "3,plain\n".repeat(1 << 17);
        for (String name : List.of("open.csv", "open.csv.gz")) {
            Path open =
                    write(folder.resolve(name), name.endsWith("gz") ? 20 : 70, i -> i == 0 ? "id,s\n1,\"open\n" : rows);
            assertRefused("SELECT count(*) FROM csv.`" + open + "` WITH (multiLine = true)", "22001");
            assertThat(first("SELECT min(s) FROM '" + open + "'")).hasToString("[\"open]");
        }
        Path line = write(folder.resolve("line"), 70, i -> MEGABYTE);
        assertRefused("SELECT count(*) FROM csv.`" + line + "`", "22001");
        assertRefused("SELECT count(*) FROM text.`" + line + "`", "5[34]\\d00");
        Path string = write(folder.resolve("string.json"), 17, i -> i == 0 ? "{\"s\":\"é" : i < 16 ? MEGABYTE : "\"}");
        assertRefused("SELECT length(s) FROM json.`" + string + "`", "53200");
        write(string, 5, i -> i == 0 ? "{\"s\":\"é" : i < 4 ? MEGABYTE : "\"}");
        assertThat(first("SELECT length(s) FROM json.`" + string + "`")).hasToString("[3145729]");
    }

    private static void manySessions(Path folder) throws Exception {
        String text = "x".repeat(200);
        Path csv = write(folder.resolve("rows.csv"), 45_000, i -> i + "," + text + "\n");
        Path json = write(folder.resolve("rows.json"), 20_000, i -> "{\"s\":\"" + text + "\"}\n");
        ExecutorService threads = Executors.newFixedThreadPool(32);
        try {
            List<Future<Row>> answers = new ArrayList<>();
            for (int i = 0; i < 32; i++) {
                String sql = "SELECT (SELECT count(_c1) FROM '" + csv + "'), count(s) FROM '" + json + "'";
                answers.add(threads.submit(() -> first(sql)));
            }
            for (Future<Row> answer : answers) {
                assertThat(answer.get()).hasToString("[45000,20000]");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static void assertRefused(String sql, String sqlState) {
        assertThatThrownBy(() -> first(sql)).hasMessageFindingMatch("SQLSTATE " + sqlState);
    }

    private static Row first(String sql) {
        try (Session session = Session.builder().build()) {
            return session.sql(sql).collectAsList().get(0);
        }
    }

    private static Path write(Path file, int pieces, IntFunction<String> piece) throws IOException {
        try (OutputStream bytes = Files.newOutputStream(file);
                Writer out = new OutputStreamWriter(
                        file.toString().endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes,
                        StandardCharsets.UTF_8)) {
            for (int i = 0; i < pieces; i++) {
                out.write(piece.apply(i));
            }
        }
        return file;
    }
}
