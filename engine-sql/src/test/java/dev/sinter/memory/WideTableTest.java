package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that fits the heap can be made, though its rows take eight times as much before they are packed. */
class WideTableTest {
    /** The child process, which exits if its heap runs out. */
    public static void main(String[] arguments) {
        for (String value : List.of("id % 7", "string(id % 7)")) {
            try (Session session = Session.create()) {
                session.conf().set("threads", "4");
                String columns = IntStream.range(0, 300)
                        .mapToObj(i -> value + " AS c" + i)
                        .collect(Collectors.joining(", "));
                session.sql("CREATE TABLE t AS SELECT " + columns + " FROM range(200000)");
                assertThat(session.sql("SELECT count(*), sum(int(c0)), sum(int(c299)) FROM t")
                                .first())
                        .hasToString("[200000,599994,599994]");
            }
        }
    }

    @Test
    void threeHundredColumnsFit256Megabytes(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WideTableTest.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue()).as(Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }
}
