package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a small heap, which dies of its first OutOfMemoryError, large values are refused or work. */
class LargeValuesTest {
    private static final String MEGABYTE = "repeat('a', 1000000 + n)";
    private static final String TEN_MEGABYTES = "repeat('a', 10000000 + n)";

    private static final List<String> TOO_LARGE = List.of(
            "repeat('ab', 1000000000 + n)",
            "space(2000000000 + n)",
            "lpad('a', 2000000000 + n, 'xy')",
            TEN_MEGABYTES + " || " + TEN_MEGABYTES,
            "replace(" + MEGABYTE + ", 'a', " + MEGABYTE + ")",
            "regexp_replace(" + MEGABYTE + ", 'a', " + MEGABYTE + ")",
            "sequence(1, 49000000 + n)",
            "array_repeat(n, 49000000)",
            "array_repeat(" + MEGABYTE + ", 1000)",
            "flatten(array_repeat(sequence(1, 100000 + n), 100000))",
            "array_join(sequence(1, 100000), " + MEGABYTE + ")",
            "format_string('%2000000000d', n)",
            "format_string(repeat('%1$s', 1000), " + MEGABYTE + ")",
            "to_json(array(repeat(chr(1), 10000000 + n)))",
            "to_json(array_repeat(named_struct('" + "k".repeat(500) + "', n), 1000000))",
            "split(" + TEN_MEGABYTES + ", '')",
            "hex(hex(" + TEN_MEGABYTES + "))",
            "levenshtein('a', repeat('a', 15000000 + n))",
            "transform(sequence(1, 1000), x -> " + MEGABYTE + ")",
            "aggregate(sequence(1, 60 + n), 'a', (text, x) -> text || text)",
            "aggregate(sequence(1, 60 + n), array(1), (items, x) -> concat(items, items))",
            columns("repeat('a', 10000000 + n + #)"),
            columns("repeat('a', 10000000 + #)"),
            columns(TEN_MEGABYTES));

    @Timeout(300)
    @ParameterizedTest
    @ValueSource(strings = {"strict", "on", "off"})
    void neverExhaustTheHeap(String codegen) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeValuesTest.class.getName(),
                        codegen)
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
        assertThat(output).doesNotContain("WRONG");
    }

    private static String columns(String pattern) {
        StringJoiner columns = new StringJoiner(", ");
        for (int i = 0; i < 40; i++) {
            columns.add(pattern.replace("#", Integer.toString(i)));
        }
        return columns.toString();
    }

    private static String over(String expression, int rows) {
        return "SELECT " + expression + " FROM (SELECT CAST(id AS INT) AS n FROM range(" + rows + "))";
    }

    public static void main(String[] arguments) {
        try (Session session = Session.builder()
                .config("codegen", arguments[0])
                .config("threads", 2)
                .build()) {
            List<String> refused = new ArrayList<>();
            TOO_LARGE.forEach(expression -> refused.add(over(expression, 2)));
            refused.add(
                    "WITH RECURSIVE r(s) AS (SELECT 'a' UNION ALL SELECT s || s FROM r) SELECT max(length(s)) FROM r");
            for (String query : refused) {
                expect(session, query, "5[34]...");
            }
            expect(session, over(TEN_MEGABYTES, 3), "3 rows");
            expect(session, over("size(sequence(1, 3000000 + n))", 3), "3 rows");
            expect(session, over(MEGABYTE, 1024), "1024 rows");
            expect(session, over("array_repeat(" + MEGABYTE + ", 1)", 1024), "1024 rows");
            expect(session, over("max(" + MEGABYTE + ")", 1024), "1 rows");
            expect(session, over(MEGABYTE + " AS s", 1024) + " ORDER BY s LIMIT 2", "2 rows|53200");
            expect(session, over("count(DISTINCT " + MEGABYTE + ")", 400), "1 rows|53200");
            expect(session, over("collect_list(" + MEGABYTE + ")", 1024), "5[34]...");
            expect(session, over("repeat('a', 1000000 + n), explode(sequence(1, 400))", 1), "400 rows|53200");
            expect(session, "CREATE TABLE large AS " + over(MEGABYTE + " AS s", 1024), "53200");
        }
    }

    private static void expect(Session session, String query, String wanted) {
        System.out.println(query.substring(0, Math.min(100, query.length())));
        String outcome;
        try {
            int count = 0;
            for (Iterator<Row> rows = session.sql(query).toLocalIterator(); rows.hasNext(); rows.next()) {
                count++;
            }
            outcome = count + " rows";
        } catch (SinterException e) {
            outcome = e.sqlState();
            System.out.println("  " + e.reason());
        }
        System.out.println((outcome.matches(wanted) ? "  " : "  WRONG ") + outcome);
    }
}
