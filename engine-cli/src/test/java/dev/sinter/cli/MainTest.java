package dev.sinter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.session.SessionState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    private record Outcome(int status, String out, String err) {}

    private static Outcome run(String... arguments) {
        return run(new StringWriter(), "", arguments);
    }

    private static Outcome run(Writer out, String input, String... arguments) {
        StringWriter err = new StringWriter();
        InputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int status = Main.run(arguments, in, out, new PrintWriter(err, true), () -> false);
        return new Outcome(status, out.toString(), err.toString());
    }

    private static String output(String... arguments) {
        Outcome outcome = run(arguments);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        return outcome.out();
    }

    private static String error(String... arguments) {
        Outcome outcome = run(arguments);
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).doesNotContain("\tat ", "XX000");
        return outcome.err();
    }

    private static Writer failingWith(String message) {
        return new Writer() {
            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                throw new IOException(message);
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }

    @Test
    void printsATableWithControlCharactersEscaped() {
        assertThat(output("-e", "SELECT * FROM VALUES (1, 'a;\033[2J'), (NULL, 'b\\n') t(n, s)"))
                .isEqualTo("""
                +----+-----------+
                |   n|s          |
                +----+-----------+
                |   1|a;\\u001b[2J|
                |NULL|b\\n        |
                +----+-----------+
                """);
    }

    @Test
    void takesACommandLineForSparkSql(@TempDir Path folder) throws IOException {
        Path first = Files.writeString(
                folder.resolve("first.sql"),
                "SET glob=/data/*.csv;\nSET who=it's; CREATE SCHEMA ${db}; CREATE TABLE ${db}.t AS SELECT ${threads} AS n");
        String line =
                "-S --master local[2] --name job --conf spark.sql.session.timeZone=UTC --hiveconf hive.exec.parallel=true"
                        + " -d threads=7 --hivevar db=shop --define text=a;b=${db} --database shop --format csv -i "
                        + first + " -e";
        String sql = "SELECT n, '${glob}' g, \"${who}\" w, '${hivevar:text}' x, current_timezone() z FROM t";
        assertThat(output(Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(sql))
                        .toArray(String[]::new)))
                .isEqualTo("n,g,w,x,z\n7,/data/*.csv,it's,a;b=shop,UTC\n");
        assertThat(error("--master", "yarn", "-e", "SELECT 1")).contains("--master takes local");
        assertThat(output("--help")).contains("${NAME}");
    }

    @Test
    void placesAnErrorAfterAReferenceInTheScriptAsWritten() {
        assertThat(error("-d", "x=1 +\n 2", "-e", "SET a=1;\nSELECT ${x}, nothing"))
                .contains("line 2, column 14:\nSELECT ${x}, nothing\n             ^^^^^^^");
    }

    @Test
    void aBlockIsOneStatementAndIsRefused() {
        String block = "outer: BEGIN IF true THEN SELECT CASE WHEN true THEN 1 END; END IF; DROP TABLE t;";
        assertThat(Input.of(block).finished()).isFalse();
        assertThat(Input.of(block + " END outer; SELECT 1;").parts()).hasSize(2);
        assertThat(Input.of("BEGIN; SELECT 1;").parts()).hasSize(2);
        assertThat(Input.of("BEGIN READ ONLY; SELECT 1; COMMIT;").parts()).hasSize(3);
        assertThat(error("-e", block + " END")).contains("SQL scripting", "0A000");
    }

    @Test
    void printsEveryRowOfALongTable() {
        assertThat(output("-e", "SELECT id FROM range(2500)").lines())
                .hasSize(2504)
                .contains("|2499|");
    }

    @Test
    void printsCsvThatTellsNullFromEmpty() {
        assertThat(output("--format", "csv", "-e", "SELECT NULL a, '' b, 'x,\"y\"\\n' `c,d`, X'FF00' e"))
                .isEqualTo("a,b,\"c,d\",e\n,\"\",\"x,\"\"y\"\"\n\",/wA=\n");
    }

    @Test
    void printsValidJson() {
        String sql =
                "SELECT CAST('NaN' AS DOUBLE) a, 1.50 a, array(1, NULL) a_2, '\"\001' s, DATE '2020-01-02' d, true t";
        assertThat(output("--format", "json", "-e", sql)).isEqualTo("""
                [
                {"a":"NaN","a_3":1.50,"a_2":[1,null],"s":"\\"\\u0001","d":"2020-01-02","t":true}
                ]
                """);
        assertThat(output("--format", "json", "-e", "SELECT id FROM range(0)")).isEqualTo("[]\n");
    }

    @Test
    void appliesSettingsAndPrintsPlansAsLines() {
        String sql = "EXPLAIN SELECT sum(id) FROM range(10)";
        assertThat(output("-e", sql)).contains("*(1)").doesNotContain("\\n");
        assertThat(output("--set", "codegen=off", "-e", sql)).doesNotContain("*(");
        assertThat(error("--set", "treads=2", "-e", sql)).contains("treads");
    }

    @Test
    void stopsAtTheFirstFailureAndGivesItsLineInTheFile(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("a.sql"), (char) 0xFEFF + """
                CREATE TABLE t AS SELECT 'é' AS s;
                SELECT s FROM t; -- SELECT nope FROM t;

                SELECT nope FROM t;
                SELECT 2;
                """);
        Outcome outcome = run("--format", "csv", "-f", file.toString());
        assertThat(outcome.status()).isOne();
        assertThat(outcome.out()).isEqualTo("s\né\n");
        assertThat(outcome.err()).contains("a.sql:4: ", "42703", "line 4, column 8");
    }

    @Test
    void readsStandardInput() {
        assertThat(run(new StringWriter(), "SELECT 1 AS a", "--format", "csv", "-f", "-")
                        .out())
                .isEqualTo("a\n1\n");
    }

    @Test
    void printsOnlyWholeResultsForAPipe() {
        String script =
                (char) 0xFEFF + "CREATE TABLE t AS\r\nSELECT 'é;' AS s; -- a;\r\nTABLE t;\r\nSELECT id FROM range(100)";
        Outcome outcome = run(new StringWriter(), script);
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().lines())
                .hasSize(5 + 104)
                .contains("|é; |", "| 99|")
                .allMatch(line -> line.matches("[+|].*"));
        assertThat(run(new StringWriter(), "")).isEqualTo(new Outcome(0, "", ""));
        assertThat(run(new StringWriter(), "exit; SELECT nope")).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void answersEachPipedStatementBeforeReadingTheNext() {
        byte[] script = "SELECT 'a;é' AS s; -- b;\nSELECT 2 AS n;\n\nSELECT 3 AS n; SELECT '東', nope;"
                .getBytes(StandardCharsets.UTF_8);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        List<String> printedAtEachRead = new ArrayList<>();
        InputStream trickle = new ByteArrayInputStream(script) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                printedAtEachRead.add(out.toString());
                return super.read(into, offset, 1);
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
        assertThat(Main.run(new String[] {"--format", "csv"}, trickle, out, new PrintWriter(err, true), () -> false))
                .isOne();
        assertThat(printedAtEachRead.get("SELECT 'a;é' AS s;".getBytes(StandardCharsets.UTF_8).length))
                .isEqualTo("s\na;é\n");
        assertThat(out.toString()).isEqualTo("s\na;é\nn\n2\nn\n3\n");
        assertThat(err.toString())
                .contains("<stdin>:4: ", "line 4, column 28")
                .endsWith("SELECT 3 AS n; SELECT '東', nope;\n" + " ".repeat(28) + "^^^^\n");
    }

    @Test
    void writesTheProfileOfTheLastQuery(@TempDir Path directory) throws IOException {
        Path page = directory.resolve("out.html");
        String sql = "SELECT 1 AS earlier; SELECT sum(id + (1 + 2)) AS later FROM range(4); SHOW TABLES";
        assertThat(output("--profile", page.toString(), "-e", sql)).contains("|   18|");
        assertThat(page).content().contains("<html", "later").doesNotContain("earlier");
        run(new StringWriter(), "SELECT 1 AS piped", "--set", "file_access=none", "--profile", page.toString());
        assertThat(page).content().contains("piped");
        Path script = Files.writeString(directory.resolve("report.sql"), "SELECT 1 + 2 AS filed;");
        assertThat(output("-f", script.toString(), "--profile", page.toString()))
                .contains("filed");
        assertThat(page).content().contains("filed", "SimplifyExpressions");
    }

    @Test
    void refusesAProfileThatItCannotWrite(@TempDir Path directory) {
        Outcome outcome = run("--profile", directory.toString(), "-e", "SELECT 1");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("58030", "directory");
        assertThat(error("--profile", directory.resolve("a.html").toString(), "-e", ""))
                .contains("No query");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void refusesFilesThatItCannotRead(@TempDir Path directory) throws IOException {
        assertThat(error("-f", directory.resolve("absent.sql").toString())).contains("58030", "no such file");
        Path latin = Files.writeString(directory.resolve("latin.sql"), "SELECT 'é'", StandardCharsets.ISO_8859_1);
        assertThat(error("-f", latin.toString())).contains("not UTF-8");
    }

    @Test
    void explainsItsArguments() {
        assertThat(output("--help")).contains("--format", "demo");
        assertThat(output("--version")).startsWith("sinter ");
        assertThat(error("--nope")).contains("--help");
        assertThat(error("--format", "xml", "-e", "SELECT 1")).contains("xml");
        assertThat(error("-e", "SELECT 1", "demo")).contains("one of");
        assertThat(error("dmeo")).contains("dmeo");
    }

    @Test
    void keepsTablesInAFolder(@TempDir Path directory) {
        String folder = directory.resolve("shop").toString();
        output(folder, "-e", "CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 7 AS id");
        assertThat(output("--format", "csv", "--database", "s", folder, "-e", "SELECT * FROM t"))
                .isEqualToNormalizingNewlines("id\n7\n");
        assertThat(error(directory.resolve("report.sql").toString())).contains("-f");
        assertThat(error("SELECT 1 / 2")).contains("-e");
    }

    @Test
    void endsQuietlyOnAClosedPipeButNotOnAFullDisk() {
        String endless = "SELECT id FROM range(9000000000000000000)";
        Outcome pipe = run(failingWith("Broken pipe"), "", "-e", endless);
        assertThat(pipe.status()).isEqualTo(Main.CLOSED_PIPE);
        assertThat(pipe.err()).isEmpty();
        Outcome disk = run(failingWith("No space left on device"), "", "-e", endless);
        assertThat(disk.status()).isOne();
        assertThat(disk.err()).contains("58030", "No space");
    }

    @Test
    void demonstratesBothModes() throws IOException {
        StringWriter out = new StringWriter();
        try (SessionState session = new SessionState(Map.of())) {
            new Demo(session, out).run(10_000, () -> {});
        }
        assertThat(out.toString()).contains("*(1)", "|north", "|west", "Fused", "Volcano", "same rows");
    }
}
