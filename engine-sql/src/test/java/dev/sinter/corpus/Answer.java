package dev.sinter.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.execution.ResultCursor;
import dev.sinter.expression.Attribute;
import dev.sinter.nullability.QuerySchema;
import dev.sinter.nullability.StoredShapes;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.session.SessionSpelling;
import dev.sinter.session.SessionState;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A statement's result as text, with a bar between columns. */
public record Answer(String names, String types, List<String> rows) {
    /** Runs a script, and gives the result of its last statement. */
    public static Answer of(SessionState session, String script) {
        Answer last = new Answer("", "", List.of());
        for (String statement : SqlParser.splitScript(script)) {
            last = of(session, session.parseAndRun(statement, new Cancellation()));
        }
        return last;
    }

    /** As {@link #of(SessionState, String)}, with each statement's plan printed as SQL and parsed again. */
    public static Answer ofPrinted(SessionState session, String script) {
        Answer last = new Answer("", "", List.of());
        for (String statement : SqlParser.splitScript(script)) {
            LogicalPlan plan = session.parseAndRun(statement, new Cancellation());
            String printed = SqlPrinter.print(plan, new SessionSpelling(session));
            LogicalPlan again;
            try {
                again = session.parseAndRun(printed, new Cancellation());
            } catch (SinterException e) {
                throw new AssertionError(e.reason() + " in " + printed, e);
            }
            assertThat(columnsOf(again)).as("%s", printed).isEqualTo(columnsOf(plan));
            last = of(session, again);
        }
        return last;
    }

    private static List<String> columnsOf(LogicalPlan plan) {
        return plan.output().stream()
                .map(column -> column.name() + " " + column.type().sql())
                .toList();
    }

    /** Runs an analyzed plan, whose rows must hold no NULL where its schema denies one. */
    public static Answer of(SessionState session, LogicalPlan plan) {
        List<Attribute> columns = plan.output();
        List<String> rows = new ArrayList<>();
        StructType reported =
                new QuerySchema(true, table -> StructType.of(table.table().schema()), Map.of()).of(plan);
        StoredShapes found = new StoredShapes(reported);
        try (ResultCursor cursor = session.execute(plan, new Cancellation())) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                found.admit(batch);
                for (int row = 0; row < batch.size; row++) {
                    StringJoiner cells = new StringJoiner(" | ");
                    for (int i = 0; i < columns.size(); i++) {
                        Value value = batch.columns[i].read(row, new Value());
                        String text = value.isNull
                                ? "NULL"
                                : ValueText.of(
                                        value,
                                        columns.get(i).type(),
                                        session.settings().timeZone());
                        cells.add(text.isEmpty() ? "(empty)" : text);
                    }
                    rows.add(cells.toString());
                }
            }
        }
        assertThat(found.schema()).as("the schema that the rows bear out").hasToString(reported.toString());
        return new Answer(
                columns.stream().map(Attribute::name).collect(Collectors.joining(" | ")),
                columns.stream().map(column -> column.type().sql()).collect(Collectors.joining(" | ")),
                rows);
    }
}
