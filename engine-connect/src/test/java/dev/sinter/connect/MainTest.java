package dev.sinter.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.connect.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs processes and signals is in test_command_line.py. */
class MainTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final CompletableFuture<Void> stop = new CompletableFuture<>();

    @Test
    void servesADatabaseAtThePrintedUrlAndClosesIt(@TempDir Path folder) throws IOException {
        PipedInputStream printed = new PipedInputStream();
        PrintStream out = new PrintStream(new PipedOutputStream(printed), false, StandardCharsets.UTF_8);
        CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                () -> run(out, "serve", "--port", "0", "--set", "time_zone=Asia/Tokyo", folder.toString()));
        String url = new BufferedReader(new InputStreamReader(printed, StandardCharsets.UTF_8)).readLine();

        try (SparkSession spark = SparkSession.builder().remote(url).create()) {
            spark.sql("CREATE TABLE zones AS SELECT current_timezone() AS zone");
        } finally {
            stop.complete(null);
        }

        assertThat(status.join()).isZero();
        try (Session later = Session.open(folder)) {
            assertThat(later.table("zones").first().getString(0)).isEqualTo("Asia/Tokyo");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "start|Begin with serve or run",
                "run pytest -q|sinter run -- COMMAND",
                "run --|sinter run -- COMMAND",
                "serve shop|'shop' is not a database's folder",
                "run pom.xml -- true|'pom.xml' is not a database's folder",
                "serve --port x|--port",
                "serve --tls-key key.pem|Give both",
                "serve --set thread=2|threads"
            },
            quoteCharacter = '"')
    void namesAMistakeInTheCommandLine(String line, String message) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThat(run(new PrintStream(out, true, StandardCharsets.UTF_8), line.split(" ")))
                .isOne();

        assertThat(out.size()).isZero();
        assertThat(errors.toString(StandardCharsets.UTF_8))
                .startsWith("sinter: ")
                .contains(message);
    }

    private int run(PrintStream out, String... arguments) {
        return Main.run(List.of(arguments), out, new PrintStream(errors, true, StandardCharsets.UTF_8), stop);
    }
}
