package dev.sinter.printer;

import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** Writes an analyzed plan as one Spark SQL query with the same rows, order, column names and types. */
public final class SqlPrinter {
    private SqlPrinter() {}

    /** What has no SQL is refused with SQLSTATE 0A000. */
    public static String print(LogicalPlan analyzed) {
        return print(analyzed, Spelling.DEFAULT);
    }

    /** A string literal. */
    public static String literal(String text) {
        Statement statement = new Statement(LocalRelation.oneRow(), Spelling.DEFAULT);
        return new QueryBlock(new PlanPrinter(statement)).sql(Literal.of(text));
    }

    public static String print(LogicalPlan analyzed, Spelling spelling) {
        return DeepStack.callIf(analyzed.isLarge(), () -> {
            Statement statement = new Statement(analyzed, spelling);
            List<String> names = new ArrayList<>();
            for (Attribute column : analyzed.output()) {
                names.add(column.name());
            }
            PlanPrinter printer = new PlanPrinter(statement);
            return printer.complete(printer.print(analyzed).query(names));
        });
    }
}
