package dev.sinter.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ChildJvm;
import dev.sinter.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the SQL files under flags that only a new JVM can have. */
class DebugFlagsCorpusTest {
    @TempDir
    Path scratch;

    /** Most files have too few rows to fill an ordinary batch, let alone a morsel. Stages are fused at random ones. */
    @Test
    void tinyBatchesAndMorsels() throws Exception {
        ChildJvm.run(
                Run.class,
                List.of(
                        "-ea",
                        "-XX:TieredStopAtLevel=1",
                        "-Dsinter.debug.batchRows=2",
                        "-Dsinter.debug.morselRows=3",
                        "-Dsinter.debug.randomFusion=true"),
                scratch.toString(),
                "batches");
    }

    /** Both modes run the same plan, so a false proof would fool them alike. */
    @Test
    void noProofs() throws Exception {
        ChildJvm.run(
                Run.class,
                List.of("-ea", "-XX:TieredStopAtLevel=1", "-Dsinter.debug.noProofs=true"),
                scratch.toString(),
                "proofs");
    }

    static final class Run {
        private Run() {}

        public static void main(String[] arguments) throws Exception {
            checkInForce(arguments[1]);
            List<String> failures = new ArrayList<>();
            try (Stream<Path> files = Files.list(SqlCorpusTest.folder())) {
                for (Path file : files.sorted().toList()) {
                    for (String settings :
                            List.of("codegen=strict;threads=3", "threads=2", "codegen=off;broadcast_threshold=-1")) {
                        String name = file.getFileName() + " with " + settings;
                        try {
                            SqlCorpusTest.run(
                                    name, file, settings, Files.createTempDirectory(Path.of(arguments[0]), "files"));
                        } catch (AssertionError e) {
                            failures.add(e.getMessage());
                        }
                    }
                }
            }
            assertThat(failures).isEmpty();
        }

        private static void checkInForce(String flag) {
            try (Session session = Session.create()) {
                session.sql("CREATE TABLE t AS SELECT id FROM range(10)");
                if (flag.equals("proofs")) {
                    assertThat(session.sql("EXPLAIN SELECT * FROM t WHERE id IS NULL")
                                    .first()
                                    .getString(0))
                            .contains("IS NULL");
                } else {
                    assertThat(session.table("t").batches().count()).isGreaterThanOrEqualTo(5);
                }
            }
        }
    }
}
