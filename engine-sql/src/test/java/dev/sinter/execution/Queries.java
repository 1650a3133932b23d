package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.session.SessionState;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A session for tests of the engine, which runs a query in every mode and insists that they agree. */
final class Queries implements AutoCloseable {
    private static final List<Map<String, String>> MODES = List.of(
            Map.of("codegen", "off", "threads", "1"),
            Map.of("codegen", "off", "threads", "3"),
            Map.of("codegen", "on", "threads", "1"),
            Map.of("codegen", "on", "threads", "3"),
            Map.of("codegen", "strict", "threads", "1"),
            Map.of("codegen", "strict", "threads", "3"));

    final SessionState session = new SessionState(Map.of("codegen", "strict", "threads", "3", "time_zone", "UTC"));

    /** Runs statements for their effect. */
    void given(String... statements) {
        for (String statement : statements) {
            session.parseAndRun(statement, new Cancellation());
        }
    }

    LogicalPlan plan(String sql) {
        return session.parseAndRun(sql, new Cancellation());
    }

    /** Runs a check once in each mode, and ends in the fused one on several threads. */
    void inEachMode(Runnable check) {
        for (Map<String, String> mode : MODES) {
            mode.forEach(session::set);
            check.run();
        }
    }

    /** The rows, in their order, on which all modes agree. Values are separated by commas. */
    List<String> rows(String sql) {
        List<List<String>> answers = new ArrayList<>();
        inEachMode(() -> answers.add(run(plan(sql))));
        assertThat(answers).as(sql).containsOnly(answers.get(0));
        return answers.get(0);
    }

    /** The only row, on which all modes agree. */
    String row(String sql) {
        List<String> rows = rows(sql);
        assertThat(rows).as(sql).hasSize(1);
        return rows.get(0);
    }

    /** The error of a query in the current mode. */
    SinterException failure(String sql) {
        return org.junit.jupiter.api.Assertions.assertThrows(SinterException.class, () -> run(plan(sql)), sql);
    }

    /** The rows in the current mode. */
    List<String> run(LogicalPlan plan) {
        List<String> rows = new ArrayList<>();
        try (ResultCursor cursor = session.execute(plan, new Cancellation())) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size; row++) {
                    StringJoiner text = new StringJoiner(",");
                    for (ColumnVector column : batch.columns) {
                        Value value = column.read(row, new Value());
                        text.add(value.isNull ? "NULL" : ValueText.of(value, column.type, ZoneId.of("UTC")));
                    }
                    rows.add(text.toString());
                }
            }
        }
        return rows;
    }

    String explain(String sql) {
        return session.explain(plan(sql), "simple");
    }

    /** The source of all stages, without their plans. */
    String source(String sql) {
        Matcher classes =
                Pattern.compile("(?ms)^Generated code:\n(.*?^}$)").matcher(session.explain(plan(sql), "codegen"));
        String source = classes.results().map(found -> found.group(1)).collect(Collectors.joining("\n"));
        assertThat(source).contains("extends BufferedRowIterator");
        return source;
    }

    /** The texts for the numbers from 0, with a separator between them. */
    static String repeat(int count, String separator, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
    }

    @Override
    public void close() {
        session.close();
    }
}
