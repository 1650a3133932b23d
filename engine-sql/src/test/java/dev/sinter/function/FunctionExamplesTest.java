package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example beside each function is SQL that gives what it says. */
class FunctionExamplesTest {
    private static final FunctionRegistry REGISTRY = FunctionRegistry.builtIn();

    @ParameterizedTest
    @ValueSource(strings = {Outcome.FUSED, Outcome.VOLCANO})
    void everyExampleHolds(String url) throws SQLException {
        Set<String> seen = new HashSet<>();
        List<String> faults = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url)) {
            for (String name : REGISTRY.names()) {
                for (String example : FunctionHelp.of(name, REGISTRY).examples()) {
                    String found = seen.add(example) ? fault(connection, name, example) : "";
                    if (!found.isEmpty()) {
                        faults.add(example + " gave " + found);
                    }
                }
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }

    private static String fault(Connection connection, String name, String example) {
        int arrow = example.lastIndexOf(" => ");
        String call = example.substring(0, arrow);
        String expected = example.substring(arrow + 4);
        String query = "SELECT " + call;
        if (REGISTRY.isAggregate(name)) {
            query += " FROM VALUES (1), (2), (NULL), (6) AS t(x)";
        } else if (Outcome.needsWindow(connection, call)) {
            query += " OVER (ORDER BY x) FROM VALUES (1), (2), (2), (6) AS t(x)";
        }
        Outcome outcome = Outcome.of(connection, query);
        List<String> rows = new ArrayList<>();
        outcome.rows().forEach(row -> rows.add(row.size() == 1 ? row.get(0) : "(" + String.join(", ", row) + ")"));
        String text = String.join(", ", rows);
        if (!text.equals(expected)) {
            return "<" + text + ">";
        }
        if (!outcome.isOneValue() || REGISTRY.isAggregate(name) || ExtremeArgumentsTest.VARYING.contains(name)) {
            return "";
        }
        // Holders are reused from row to row, and the interpreter changes how it calls a method after a hundred.
        Outcome repeated = Outcome.of(connection, query + " FROM range(120)");
        Set<List<String>> distinct = new HashSet<>(repeated.rows());
        return distinct.equals(Set.of(List.of(expected))) ? "" : distinct + " on many rows";
    }
}
