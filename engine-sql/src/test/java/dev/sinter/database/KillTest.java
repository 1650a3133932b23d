package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.RowFactory;
import dev.sinter.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes while they commit and make checkpoints. */
class KillTest {
    @TempDir
    Path folder;

    /** Moves a unit between two tables in each transaction, and prints its number once it is acknowledged. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            Session session = Session.open(arguments[0]);
            // Reading the file of the lock must not free it.
            session.read()
                    .format("binaryFile")
                    .load(arguments[0] + "/sinter.lock")
                    .collectAsList();
            Thread checkpoints = new Thread(() -> {
                Session other = session.newSession();
                for (int round = 0; ; round++) {
                    other.sql(round % 3 == 2 ? "CHECKPOINT PURGE" : "CHECKPOINT");
                }
            });
            checkpoints.setDaemon(true);
            checkpoints.start();
            for (long next = session.table("steps").count(); checkpoints.isAlive(); next++) {
                session.sql("BEGIN");
                session.sql("INSERT INTO steps VALUES (?)", next);
                session.sql("UPDATE total SET n = n + 1");
                session.sql("COMMIT");
                System.out.println(next + 1);
            }
        }
    }

    @Test
    void eachAcknowledgedCommitSurvivesAKill() throws Exception {
        try (Session session = Session.open(folder)) {
            session.sql("CREATE TABLE steps (id BIGINT PRIMARY KEY)");
            session.sql("CREATE TABLE total AS SELECT 0L AS n");
        }
        for (int commits : new int[] {10, 60}) {
            long acknowledged = killAfter(commits);
            try (Session session = Session.open(folder)) {
                long steps = session.table("steps").count();
                assertThat(steps).isBetween(acknowledged, acknowledged + 1);
                assertThat(session.sql("SELECT n, (SELECT max(id) + 1 FROM steps) FROM total")
                                .collectAsList())
                        .containsExactly(RowFactory.create(steps, steps));
            }
        }
    }

    private long killAfter(int commits) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader lines = child.inputReader()) {
            String last = lines.readLine();
            assertThatThrownBy(() -> Session.open(folder)).hasMessageContaining("is open in another process");
            for (int i = 1; i < commits; i++) {
                last = lines.readLine();
            }
            assertThat(last).as("the writer is still at work").isNotNull();
            // The process's own method would close the stream, with acknowledgements still in it.
            child.toHandle().destroyForcibly();
            child.waitFor();
            return Long.parseLong(lines.lines().reduce(last, (earlier, later) -> later));
        } finally {
            child.destroyForcibly();
        }
    }
}
