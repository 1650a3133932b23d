package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.ChildJvm;
import dev.sinter.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sessions that all meet long records at once wait for each other, and none runs out of memory. */
class LongRecordsHeapTest {
    @TempDir
    Path folder;

    @Test
    void manySessionsInASmallHeap() throws Exception {
        write("open.csv", "a,b\n1,\"" + "1234567,some text\n".repeat(1_200_000));
        writeLongJson();
        ChildJvm.runInHeap(128, Crowd.class, folder.toString());
    }

    @Test
    void manyWorkersOfOneQueryTakeTurns() throws Exception {
        writeLongJson();
        ChildJvm.run(Alone.class, List.of("-Xmx128m", "-XX:ActiveProcessorCount=8"), folder.toString());
    }

    private void writeLongJson() throws IOException {
        Files.writeString(folder.resolve("long.json"), ("{\"b\":\"" + "x".repeat(2_100_000) + "\"}\n").repeat(4));
    }

    @Test
    void longRecordsArriveWholeFromPlainAndCompressedFiles() throws IOException {
        Random random = new Random(1);
        List<Integer> lengths = new ArrayList<>();
        StringBuilder text = new StringBuilder("n,s");
        for (int i = 0; i < 60; i++) {
            lengths.add(2 + 2 * random.nextInt(random.nextBoolean() ? 20_000 : 300_000));
            text.append("\r\n")
                    .append(i)
                    .append(",\"")
                    .append("x\n".repeat(lengths.get(i) / 2))
                    .append('"');
        }
        write("long.csv", text.toString());
        try (Session session = Session.create()) {
            for (String name : List.of("long.csv", "long.csv.gz")) {
                assertThat(session.sql("SELECT length(s) FROM '" + folder.resolve(name) + "' ORDER BY n").stream()
                                .map(row -> row.getInt(0)))
                        .containsExactlyElementsOf(lengths);
            }
        }
    }

    /** Writes a file, and a compressed copy beside it. */
    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".gz")))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    static final class Alone {
        private Alone() {}

        public static void main(String[] arguments) {
            String query = "SELECT sum(length(b)) FROM '" + Path.of(arguments[0], "long.json") + "'";
            try (Session session = Session.create()) {
                for (int i = 0; i < 10; i++) {
                    assertThat(session.sql(query).first().getLong(0)).isEqualTo(8_400_000);
                }
            }
        }
    }

    static final class Crowd {
        private Crowd() {}

        public static void main(String[] arguments) throws Exception {
            for (String name : List.of("open.csv", "open.csv.gz")) {
                String query = "SELECT count(*) FROM csv.`" + Path.of(arguments[0], name) + "` WITH (multiLine = true)";
                together(
                        8,
                        session -> assertThatThrownBy(() -> session.sql(query).first())
                                .hasMessageContainingAll("line 2, column 2", "is a quote left open?"));
            }
            String query = "SELECT sum(length(b)) FROM '" + Path.of(arguments[0], "long.json") + "'";
            together(
                    12,
                    session -> assertThat(session.sql(query).first().getLong(0)).isEqualTo(8_400_000));
        }

        private static void together(int sessions, Consumer<Session> work) throws Exception {
            Callable<Boolean> task = () -> {
                try (Session session = Session.builder().config("threads", "8").build()) {
                    work.accept(session);
                }
                return true;
            };
            ExecutorService threads = Executors.newFixedThreadPool(sessions);
            try {
                for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(sessions, task))) {
                    result.get();
                }
            } finally {
                threads.shutdown();
            }
        }
    }
}
