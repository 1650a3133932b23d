package dev.sinter.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.corpus.Answer;
import dev.sinter.memory.MemoryPool;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs statements again and again, with a fault at a later I/O call each time, until one runs through untouched. */
final class FaultRun {
    private static final String ROWS =
            "SELECT id, id % 700 AS k, concat('text ', id % 900) AS s FROM range(0, 3000, 1, 3)";
    private static final List<String> SPILLING = List.of(
            "SELECT * FROM t ORDER BY s, id",
            "SELECT s, count(*), max(id), sort_array(collect_list(k)) FROM t GROUP BY s ORDER BY s",
            "SELECT count(DISTINCT s), count(DISTINCT k) FROM t",
            "SELECT count(*), sum(a.id * b.id) FROM t a FULL JOIN t b ON a.s = b.s AND a.id < b.id",
            "SELECT sum(n * id) FROM (SELECT id, sum(id) OVER (PARTITION BY k % 2 ORDER BY id) AS n FROM t)",
            "WITH RECURSIVE r(n) AS (SELECT id FROM t UNION ALL SELECT n + 3000 FROM r WHERE n < 6000)"
                    + " SELECT sum(n) FROM r");
    private static final List<String> DELTA_WRITES = List.of(
            "UPDATE @ SET k = k + 1 WHERE id = 1", "INSERT INTO @ VALUES (-1, 1, 'new')", "OPTIMIZE @ ZORDER BY (id)");

    private static final String FULL = "No space left on device";
    private static final String BROKEN = "Input/output error";

    private final Faults faults;
    private final Path root;
    private final SessionState session;

    private FaultRun(Faults faults, Path root, SessionState session) {
        this.faults = faults;
        this.root = root;
        this.session = session;
    }

    /** Takes an empty folder. The JVM's default file system provider has to be a {@link FaultyProvider}. */
    public static void main(String[] arguments) throws IOException {
        FaultyProvider provider = (FaultyProvider) FileSystems.getDefault().provider();
        Path root = Path.of(arguments[0]).toRealPath();
        provider.watched = root.toString();
        String spills = Files.createDirectory(root.resolve("spills")).toString();
        try (SessionState session = new SessionState(Map.of("temp_directory", spills, "threads", "2"))) {
            FaultRun run = new FaultRun(provider.faults, root, session);
            run.rows("CREATE TABLE t AS " + ROWS);
            for (String format : List.of("parquet", "csv", "json")) {
                run.files(format);
            }
            for (String write : DELTA_WRITES) {
                run.delta(write);
            }
            for (String query : SPILLING) {
                run.spilling(query);
            }
        }
    }

    private void spilling(String query) throws IOException {
        rows("RESET spill_threshold; RESET broadcast_threshold");
        List<String> expected = rows(query);
        rows("SET spill_threshold = 4kb; SET broadcast_threshold = -1");
        reading(query, expected, true);
    }

    private void reading(String query, List<String> expected, boolean spills) throws IOException {
        String failed = "none yet";
        for (int call = 1; !failed.isEmpty(); call += 1 + call / 8) {
            String words = call % 2 == 0 ? FULL : BROKEN;
            faults.failAt(call, words);
            try {
                assertThat(rows(query)).as("%s with a fault at %d", query, call).isEqualTo(expected);
                assertThat(call).as("%s does I/O", query).isGreaterThan(1);
            } catch (SinterException e) {
                checkClean(e, query, call);
                assertThat(!spills || e.sqlState().equals(words.equals(FULL) ? "53100" : "58030"))
                        .as("%s: %s", words, e)
                        .isTrue();
            }
            failed = faults.stop();
            checkNothingIsHeld(query + " after a failed " + failed + " at " + call);
        }
    }

    private void files(String format) throws IOException {
        Path folder = Files.createDirectory(root.resolve(format));
        String target = folder.resolve("out").toString().replace("\\", "\\\\");
        String write = "INSERT OVERWRITE DIRECTORY '" + target + "' USING " + format + " SELECT * FROM t";
        String read = "SELECT count(*), sum(hash(*)) FROM " + format + ".`" + folder.resolve("out") + "`";
        rows(write);
        List<String> after = rows(read);
        reading(read, after, false);
        String failed = "none yet";
        for (int call = 1; !failed.isEmpty(); call++) {
            rows(write + " WHERE id < 10");
            List<String> before = rows(read);
            assertThat(namesIn(folder))
                    .as("a write clears up after earlier ones")
                    .containsExactly("out");
            faults.failAt(call, call % 2 == 0 ? FULL : BROKEN);
            boolean written = false;
            try {
                rows(write);
                written = true;
            } catch (SinterException e) {
                checkClean(e, write, call);
            }
            failed = faults.stop();
            String what = write + " after a failed " + failed + " at " + call;
            checkNothingIsHeld(what);
            assertThat(rows(read)).as(what).isEqualTo(written ? after : before);
            // A fault in the clearing up itself leaves that to the next write.
            if (!written && !failed.equals("delete")) {
                assertThat(namesIn(folder)).as(what).containsExactly("out");
            }
        }
    }

    /** Each commit has a checkpoint. Only a commit that is in doubt may fail and yet be there. */
    private void delta(String statement) throws IOException {
        Path folder = Files.createTempDirectory(root, "delta");
        String table = "delta.`" + folder + "`";
        String write = statement.replace("@", table);
        String read = "SELECT max(version) FROM (DESCRIBE HISTORY " + table + ")";
        rows("CREATE TABLE " + table + " USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = true,"
                + " 'delta.checkpointInterval' = 1) AS SELECT * FROM t WHERE id < 10");
        String failed = "none yet";
        for (int call = 1; !failed.isEmpty(); call += 1 + call / 64) {
            List<String> before = rows(read);
            Set<String> files = Set.copyOf(namesIn(folder));
            faults.failAt(call, call % 2 == 0 ? FULL : BROKEN);
            String state = "";
            try {
                rows(write);
            } catch (SinterException e) {
                state = e.sqlState();
                if (!state.equals("40003")) {
                    checkClean(e, write, call);
                }
            }
            failed = faults.stop();
            String what = write + " after a failed " + failed + " at " + call;
            checkNothingIsHeld(what);
            assertThat(rows("SELECT count(s) FROM " + table + " WHERE id >= 0"))
                    .as(what)
                    .containsExactly("10");
            if (state.isEmpty()) {
                assertThat(rows(read)).as(what).isNotEqualTo(before);
            } else if (!state.equals("40003")) {
                assertThat(rows(read)).as(what).isEqualTo(before);
                assertThat(namesIn(folder)).as(what).hasSameElementsAs(files);
            }
        }
    }

    private static void checkClean(SinterException failure, String statement, int call) {
        if (!failure.sqlState().matches("53100|58030")) {
            throw new AssertionError(statement + " with a fault at " + call, failure);
        }
    }

    private void checkNothingIsHeld(String what) throws IOException {
        assertThat(faults.openFiles).as("open files of %s", what).hasValue(0);
        assertThat(MemoryPool.process().working()).as("memory of %s", what).isZero();
        assertThat(namesIn(root.resolve("spills"))).as(what).isEmpty();
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    private List<String> rows(String script) {
        return Answer.of(session, script).rows();
    }
}
