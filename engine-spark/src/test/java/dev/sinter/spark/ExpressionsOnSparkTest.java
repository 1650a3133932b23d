package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.analytic.WindowFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Spark must give what the local engine gives. Many expressions share a query, since each query costs Spark a job. */
class ExpressionsOnSparkTest {
    private static final String ZONE = "America/Los_Angeles";

    @Test
    void theDocumentedExamples() {
        FunctionRegistry functions = FunctionRegistry.builtIn();
        // Each engine has a version of its own, and a SELECT has room for only one time window.
        List<String> skipped = List.of(("version window session_window " + WindowFunctions.NAMES).split(" ", -1));
        Set<String> calls = new LinkedHashSet<>();
        for (String name : functions.names()) {
            if (!functions.isAggregate(name) && !functions.isGenerator(name) && !skipped.contains(name)) {
                for (SqlFunction overload : functions.describe(name)) {
                    calls.add(overload.example().split(" => ", -1)[0]);
                }
            }
        }
        calls.remove("");
        calls.removeIf(call -> call.startsWith("raise_error"));
        assertThat(calls).hasSizeGreaterThan(250);
        assertSameRow(List.copyOf(calls), 100, "VALUES (1)");
    }

    @Test
    void literalsOperatorsAndLambdas() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("../engine-sql/src/test/resources/printer/expressions.txt"));
        assertSameRow(lines.subList(2, lines.size()), 10, lines.get(1));
    }

    private static void assertSameRow(List<String> items, int perQuery, String from) {
        try (Session local = Session.builder().config("time_zone", ZONE).build();
                Session remote = LocalSpark.builder().config("time_zone", ZONE).build()) {
            for (int start = 0; start < items.size(); start += perQuery) {
                List<String> batch = items.subList(start, Math.min(items.size(), start + perQuery));
                String query = "SELECT " + String.join(", ", batch) + " FROM " + from;
                assertThat(cells(remote.sql(query))).containsExactlyElementsOf(cells(local.sql(query)));
            }
        }
    }

    private static List<List<Object>> cells(DataFrame query) {
        Row row = query.collectAsList().get(0);
        String[] names = query.columns();
        List<List<Object>> cells = new ArrayList<>();
        for (int i = 0; i < names.length; i++) {
            Object value = row.get(i);
            cells.add(Arrays.asList(names[i], value instanceof byte[] bytes ? Arrays.toString(bytes) : value));
        }
        return cells;
    }
}
