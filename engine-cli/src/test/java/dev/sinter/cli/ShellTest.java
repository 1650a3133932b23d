package dev.sinter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
    private static final String ENDLESS = "SELECT max(xxhash64(id)) FROM range(9000000000000000000);";

    @Test
    void readsUpToASemicolonOutsideStringsAndComments() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            String answer =
                    shell.enter("SELECT 'a;\rb' AS `c;\r`, -- why;\r/* no;\r*/ 1 != 2 AS x, 'it\\'s!' AS y\r; -- end");
            assertThat(answer).matches("(?s).*\n1 row \\(\\d+\\.\\d{3} s\\)\n").startsWith("""
                    +-----+----+-----+
                    |c;\\n |x   |y    |
                    +-----+----+-----+
                    |a;\\nb|true|it's!|
                    +-----+----+-----+
                    """);
            assertThat(shell.printed()).contains("...>");
            assertThat(shell.enter("-- nothing")).isEmpty();
            assertThat(shell.enter(";")).isEmpty();
        }
    }

    @Test
    void runsAPasteInOrderUntilAFailure() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            String paste =
                    ".format csv\nCREATE TABLE t AS\n\tSELECT 7 AS a;\nSELECT * FROM t; SELECT b FROM t; DROP TABLE t;";
            assertThat(shell.enter("\033[200~" + paste + "\033[201~"))
                    .containsSubsequence("OK, 1 row", "a\n7\n", "42703", "Skipped 1 more statement");
            assertThat(shell.enter("TABLE t;")).startsWith("a\n7\n");
        }
    }

    @Test
    void putsTheCaretUnderTheMistake() throws IOException {
        try (ShellSession shell = new ShellSession(40, null)) {
            assertThat(shell.enter("SELECT 1,\r'東京e\u0301', nope;"))
                    .startsWith("Error: ")
                    .endsWith("""
                    (SQLSTATE 42703)
                    at line 2, column 9:
                    '東京e\u0301', nope
                             ^^^^
                    """);
            List<String> lines = shell.enter("SELECT " + "1, ".repeat(40) + "nope" + ", 2".repeat(40) + ";")
                    .lines()
                    .toList();
            assertThat(lines.get(2)).hasSizeLessThan(40).startsWith("...").endsWith("...");
            assertThat(lines.get(3).indexOf("^^^^")).isEqualTo(lines.get(2).indexOf("nope"));
        }
    }

    @Test
    void showsControlCharactersAsText() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            assertThat(shell.enter("SELECT '\\u001b[31m\\u0007';")).contains("|\\u001b[31m\\u0007|");
            assertThat(shell.enter("SELECT CAST('\\u001b[31m' AS INT);")).contains("Error", "\\u001b[31m");
            shell.enter(".format csv");
            assertThat(shell.enter("SELECT '\\u001b[31m' AS a;")).startsWith("a\n\\u001b[31m\n");
            assertThat(shell.printed()).doesNotContain("\033[31m");
        }
    }

    @Test
    void cutsLongResultsAndSaysHowToSeeAll() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            assertThat(shell.enter("SELECT id FROM range(3000000);"))
                    .contains("| 39|", "2,999,960 more rows hidden; .rows all", "3,000,000 rows (")
                    .doesNotContain("| 40|");
            assertThat(shell.enter("SELECT id FROM range(40);")).doesNotContain("hidden");
            shell.enter(".rows all");
            String all = shell.enter("SELECT id FROM range(2000) ORDER BY id;");
            assertThat(all).contains("|999|", "|1999|", "2,000 rows").doesNotContain("hidden");
            assertThat(all.lines().filter(line -> line.matches("\\| *\\d+\\|"))).hasSize(2000);
            assertThat(shell.enter("SELECT id FROM range(0);")).contains("| id|", "0 rows");
        }
    }

    @Test
    void fitsTablesToTheTerminalAndNeverCutsANumber() throws IOException {
        try (ShellSession shell = new ShellSession(40, null)) {
            String sql =
                    "SELECT 123456789012345678 AS n, repeat('東', 5000) AS s UNION ALL SELECT 1, 'e\\u0301' ORDER BY n;";
            assertThat(shell.enter(sql)).startsWith("""
                    +------------------+-------------------+
                    |                 n|s                  |
                    +------------------+-------------------+
                    |                 1|e\u0301                  |
                    |123456789012345678|東東東東東東東東東…|
                    +------------------+-------------------+
                    Long text is cut; .width all shows it whole
                    """);
            String wide = "SELECT 123456789012345678 a, 123456789012345678 b, 3 c, 4 d;";
            assertThat(shell.enter(wide)).contains("2 more columns hidden; .width all");
            shell.enter(".width all");
            assertThat(shell.enter(wide)).contains("|  3|  4|").doesNotContain("hidden");
            assertThat(shell.enter(sql)).contains("東".repeat(5000));
        }
    }

    @Test
    void showsProgressAndCancelsWithoutLeaving() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            shell.enter("CREATE TABLE t AS SELECT 7 AS a;");
            shell.type(ENDLESS + " DROP TABLE t;\r");
            assertThat(shell.await("Ctrl-C cancels")).containsPattern("\\[[#-]+] +\\d+% \\d+\\.\\d s");
            shell.type(ShellSession.CTRL_C);
            shell.await("cancelled (SQLSTATE 57014)");
            shell.await(Shell.PROMPT.strip());
            assertThat(shell.enter("TABLE t;")).contains("|  7|");
        }
    }

    @Test
    void drawsTheBarWithinTheTerminal() {
        assertThat(ProgressBar.line(0.5, 1_500_000_000, 30)).isEqualTo("[#####-----]  50% 1.5 s");
        for (int width = 1; width < 120; width++) {
            assertThat(ProgressBar.line(1, 1_500_000_000, width)).hasSizeLessThan(width);
        }
    }

    @Test
    void clearsTheInputOnCtrlC() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            shell.type("SELECT 'unfinished\rmore");
            shell.await("more");
            shell.type(ShellSession.CTRL_C);
            assertThat(shell.answer()).doesNotContain("Error");
            assertThat(shell.enter("SELECT 5 AS a;")).contains("|  5|");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit\r", "QUIT;\r", ".exit\r", "\\q\r", ShellSession.CTRL_D})
    void leavesQuietlyWhenNothingIsLost(String keys) throws IOException {
        try (ShellSession shell = new ShellSession()) {
            assertThat(shell.leave(keys)).isBlank();
        }
    }

    @Test
    void namesTheTablesThatAreOnlyInMemory(@TempDir Path directory) throws IOException {
        try (ShellSession shell = new ShellSession()) {
            shell.enter("CREATE TABLE scratch AS SELECT * FROM range(3); CREATE TABLE gone (a INT); DROP TABLE gone;");
            assertThat(shell.enter("CREATE TABLE filed USING parquet LOCATION '" + directory.resolve("f")
                            + "' AS SELECT 1 a;"))
                    .startsWith("OK");
            assertThat(shell.leave(ShellSession.CTRL_D))
                    .contains("only in memory", "scratch (3 rows)", "COPY")
                    .doesNotContain("gone", "filed");
        }
    }

    @Test
    void completesWithTab() throws IOException {
        try (ShellSession shell = new ShellSession()) {
            shell.enter("CREATE TABLE `Big Orders` AS SELECT 'x' AS customer_name, 2 AS `unit price`, 3 AS `from`;");
            assertThat(shell.enter("sele\t'😀' AS e, uppe\t(CUSTO\t) AS u, unit\t, o.fr\t FROM bi\tAS o;"))
                    .contains("|e  |u  |unit price|from|", "|😀 |X  |         2|   3|");
            assertThat(shell.enter("SELECT `unit p\tFROM `b\t;")).contains("|unit price|");
        }
    }

    @Test
    void keepsPrivateHistoryWithoutSecrets(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("history");
        try (ShellSession shell = new ShellSession(80, file)) {
            shell.enter("SELECT 41 +\r1 AS a;");
            shell.enter("SELECT 'jdbc:postgresql://me:hunter2@db/x' AS url;");
            shell.enter("SELECT map('Password', 'hunter2') AS options;");
            assertThat(shell.enter(ShellSession.UP)).contains("hunter2");
            shell.leave(ShellSession.CTRL_D);
        }
        assertThat(file).content().contains("41").doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (ShellSession shell = new ShellSession(80, file)) {
            assertThat(shell.enter(ShellSession.UP)).contains("| 42|");
        }
    }

    @Test
    void worksWithADamagedOrImpossibleHistory(@TempDir Path directory) throws IOException {
        Path damaged = Files.write(directory.resolve("damaged"), new byte[] {'x', -1, '\n', 'y'});
        for (Path file : List.of(damaged, directory, damaged.resolve("below"))) {
            try (ShellSession shell = new ShellSession(80, file)) {
                assertThat(shell.enter("SELECT 5 AS a;")).contains("|  5|");
            }
        }
        assertThat(PrivateHistory.locate(Map.of("HOME", "/h"))).isEqualTo(Path.of("/h/.sinter_history"));
        assertThat(PrivateHistory.locate(Map.of("SINTER_HISTORY", ""))).isNull();
    }

    @Test
    void explainsItsCommands(@TempDir Path directory) throws IOException {
        try (ShellSession shell = new ShellSession()) {
            assertThat(shell.enter("help")).contains(".rows", "Ctrl-C");
            assertThat(shell.enter(".nope")).contains("Unknown command .nope");
            assertThat(shell.enter(".rows -1")).contains(".rows takes");
            assertThat(shell.enter("EXPLAIN SELECT id FROM range(5);")).startsWith("== Physical Plan ==\n");
            shell.enter("SELECT sum(id + (1 + 2)) AS profiled FROM range(5);");
            Path page = directory.resolve("it's.html");
            assertThat(shell.enter(".profile " + page)).startsWith("Wrote");
            assertThat(page).content().contains("profiled", "SimplifyExpressions");
        }
    }
}
