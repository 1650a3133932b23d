package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every function, on NULLs and extreme values, gives the same answer or the same clean error in both modes. */
class ExtremeArgumentsTest {
    private static final FunctionRegistry REGISTRY = FunctionRegistry.builtIn();
    private static final int CALLS_PER_OVERLOAD = Integer.getInteger("calls", 30);
    private static final int CALLS_PER_QUERY = 30;

    /** Their answers differ from run to run. */
    static final Set<String> VARYING = Set.of(
            "monotonically_increasing_id",
            "rand",
            "random",
            "randn",
            "randstr",
            "uniform",
            "uuid",
            "shuffle",
            "aes_encrypt",
            "now",
            "current_timestamp",
            "localtimestamp",
            "current_time",
            "localtime",
            "current_date",
            "curdate",
            "unix_timestamp");

    /** An argument is the size of their result, so a huge one would only test the heap. */
    static final Set<String> SIZED = Set.of(
            "repeat",
            "space",
            "lpad",
            "rpad",
            "randstr",
            "array_repeat",
            "array_insert",
            "sequence",
            "format_number",
            "stack");

    private final List<String> faults = new ArrayList<>();

    @Test
    void bothModesAgree() throws SQLException {
        try (Connection volcano = DriverManager.getConnection(Outcome.VOLCANO);
                Connection fused = DriverManager.getConnection(Outcome.FUSED)) {
            for (String name : REGISTRY.names()) {
                check(name, volcano, fused);
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }

    /** Volcano runs each call alone. Compiling is dear, so the calls that gave a value then share queries. */
    private void check(String name, Connection volcano, Connection fused) {
        Map<String, String> answers = new LinkedHashMap<>();
        Set<String> kindsRunAlone = new HashSet<>();
        for (String call : calls(name, volcano)) {
            Outcome expected = Outcome.of(volcano, "SELECT " + call);
            if (expected.state().startsWith("XX")) {
                faults.add(call + " gave " + expected);
            } else if (expected.isOneValue()) {
                answers.put(call, expected.rows().get(0).get(0));
            } else if (kindsRunAlone.add(expected.state())) {
                compare(name, call, expected, fused);
            }
        }
        List<String> calls = List.copyOf(answers.keySet());
        for (int first = 0; first < calls.size(); first += CALLS_PER_QUERY) {
            List<String> some = calls.subList(first, Math.min(calls.size(), first + CALLS_PER_QUERY));
            List<String> row = some.stream().map(answers::get).toList();
            if (!Outcome.of(fused, "SELECT " + String.join(", ", some)).rows().equals(List.of(row))) {
                int known = faults.size();
                some.forEach(call -> compare(name, call, Outcome.of(volcano, "SELECT " + call), fused));
                if (faults.size() == known && !VARYING.contains(name)) {
                    compare(name, String.join(", ", some), new Outcome("", List.of(row)), fused);
                }
            }
        }
    }

    private void compare(String name, String calls, Outcome expected, Connection fused) {
        Outcome actual = Outcome.of(fused, "SELECT " + calls);
        if (!actual.state().equals(expected.state())
                || (actual.state().isEmpty() && !VARYING.contains(name) && !actual.equals(expected))) {
            faults.add(calls + " gave " + expected + " on Volcano, but fused " + actual);
        }
    }

    private static Set<String> calls(String name, Connection connection) {
        Random random = new Random(name.hashCode());
        Set<String> calls = new LinkedHashSet<>();
        for (SqlFunction overload : REGISTRY.describe(name)) {
            String window = Outcome.needsWindow(connection, overload.example().replaceAll(" => .*", ""))
                    ? " OVER (ORDER BY 1)"
                    : "";
            for (int i = 0; i < CALLS_PER_OVERLOAD; i++) {
                List<String> arguments = ExtremeValues.arguments(overload.takes(), SIZED.contains(name), random);
                calls.add("`" + name + "`(" + String.join(", ", arguments) + ")" + window);
            }
        }
        return calls;
    }
}
