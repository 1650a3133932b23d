package dev.sinter.cli;

import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.result.TerminalText;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The result of EXPLAIN, which reads better as plain lines than in a table's cell. */
final class PlanText {
    private PlanText() {}

    static boolean isResultOf(LogicalPlan plan) {
        return plan instanceof LocalRelation
                && RowCursor.schemaOf(plan).fields().equals(List.of(new Field("plan", AtomicType.STRING)));
    }

    static void print(RowCursor rows, Writer out) throws IOException {
        while (rows.next()) {
            out.write(TerminalText.escapeLines(String.valueOf(rows.text(0)).stripTrailing()) + "\n");
        }
    }
}
