package dev.sinter.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.session.SessionState;
import dev.sinter.tree.Origin;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each file of {@code src/test/resources/sql} in a new session under each of several settings. {@link SqlCase}
 * describes the format. {@code -Dsql=joins} runs only the tests whose names hold that text.
 */
class SqlCorpusTest {
    /** Ends the settings under which the operators count their rows for a listener. */
    private static final String OBSERVED = ";observed";

    /** Ends the settings under which each plan is printed as SQL, and that text runs in its place. */
    private static final String PRINTED = ";printed";

    private static final List<String> SETTINGS = List.of(
            "codegen=off;printed",
            "codegen=strict",
            "codegen=strict;fold_constants=false;observed",
            "codegen=off",
            "threads=1",
            "threads=4;fold_constants=false;observed",
            "threads=3;spill_threshold=0",
            "codegen=strict;threads=3;spill_threshold=0",
            "codegen=off;spill_threshold=2kb;observed");
    private static final List<String> JOIN_STRATEGIES = List.of(
            "codegen=strict;broadcast_threshold=-1",
            "codegen=off;broadcast_threshold=-1",
            "broadcast_threshold=-1",
            "broadcast_threshold=-1;spill_threshold=0;observed",
            "broadcast_threshold=-1;prefer_merge_join=true",
            "codegen=strict;broadcast_threshold=-1;spill_threshold=0;observed",
            "codegen=strict;broadcast_threshold=-1;prefer_merge_join=true;spill_threshold=0",
            "codegen=strict;broadcast_threshold=-1;prefer_merge_join=true",
            "codegen=off;broadcast_threshold=-1;prefer_merge_join=true");
    private static final Pattern JOINS = Pattern.compile("JOIN|INTERSECT|EXCEPT|EXISTS \\(|IN \\(SELECT");

    @TestFactory
    List<DynamicTest> corpus(@TempDir Path scratch) throws IOException, URISyntaxException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder())) {
            for (Path file : files.sorted().toList()) {
                List<String> all = new ArrayList<>(SETTINGS);
                if (JOINS.matcher(Files.readString(file)).find()) {
                    all.addAll(JOIN_STRATEGIES);
                }
                for (String settings : all) {
                    String name = file.getFileName() + " with " + settings;
                    if (name.contains(System.getProperty("sql", ""))) {
                        tests.add(DynamicTest.dynamicTest(
                                name, () -> run(name, file, settings, Files.createTempDirectory(scratch, "files"))));
                    }
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    static Path folder() throws URISyntaxException {
        return Path.of(SqlCorpusTest.class.getResource("/sql").toURI());
    }

    static void run(String name, Path file, String settings, Path directory) throws IOException {
        Map<String, String> chosen = new HashMap<>(Map.of("time_zone", "UTC"));
        for (String setting :
                settings.replace(OBSERVED, "").replace(PRINTED, "").split(";")) {
            chosen.put(setting.split("=")[0], setting.split("=")[1]);
        }
        try (SessionState session = new SessionState(chosen)) {
            List<String> miscounted = new CopyOnWriteArrayList<>();
            if (settings.endsWith(OBSERVED)) {
                session.monitor().addListener(query -> {
                    if (isMiscounted(query)) {
                        miscounted.add(query.text());
                    }
                });
            }
            List<Executable> checks = new ArrayList<>();
            for (SqlCase each : SqlCase.read(file)) {
                checks.add(() -> {
                    try {
                        check(each, session, directory, settings.endsWith(PRINTED));
                    } catch (AssertionError | SinterException e) {
                        throw new AssertionError("line " + each.line() + ": " + each.sql() + "\n" + e.getMessage(), e);
                    }
                });
            }
            assertAll(name, checks);
            assertThat(session.monitor().awaitListeners(Duration.ofMinutes(1))).isTrue();
            assertThat(miscounted).isEmpty();
        }
    }

    private static boolean isMiscounted(QueryMetrics query) {
        return query.outcome() == QueryMetrics.Outcome.SUCCEEDED
                && query.text().startsWith("SELECT")
                && query.root() != null
                && query.root().rows() != query.rows();
    }

    private static void check(SqlCase each, SessionState session, Path directory, boolean printed) throws IOException {
        Map<String, String> expected = each.directives();
        if (expected.containsKey("file")) {
            Path file = directory.resolve(expected.get("file"));
            Files.createDirectories(file.getParent());
            Files.write(file, each.body());
            return;
        }
        String folder = directory.toString().replace("\\", "\\\\").replace("'", "''");
        String script = each.sql().replace("${directory}", folder);
        Supplier<Answer> run = () -> printed ? Answer.ofPrinted(session, script) : Answer.of(session, script);
        if (expected.containsKey("error")) {
            checkError(expected, assertThrows(SinterException.class, run::get), printed);
            return;
        }
        Answer answer = run.get();
        if (expected.containsKey("names")) {
            assertThat(answer.names()).isEqualTo(expected.get("names"));
        }
        if (expected.containsKey("ordered")) {
            assertThat(answer.types()).isEqualTo(expected.get("ordered"));
            assertThat(answer.rows()).containsExactlyElementsOf(each.body());
        } else if (expected.containsKey("rows")) {
            assertThat(answer.types()).isEqualTo(expected.get("rows"));
            assertThat(answer.rows()).containsExactlyInAnyOrderElementsOf(each.body());
        }
    }

    private static void checkError(Map<String, String> expected, SinterException error, boolean printed) {
        String[] stateAndText = expected.get("error").split(" ", 2);
        assertThat(error.sqlState()).as("%s", error.getMessage()).startsWith(stateAndText[0]);
        assertThat(error.reason()).contains(stateAndText[1]);
        // A place in the printed text is not the place in the file.
        if (expected.containsKey("at") && !printed) {
            Origin place = error.origin();
            assertThat(place == null ? "nowhere" : place.line() + ":" + place.column())
                    .isEqualTo(expected.get("at"));
        }
    }
}
