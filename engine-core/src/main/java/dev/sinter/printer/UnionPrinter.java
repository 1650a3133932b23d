package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Union;
import dev.sinter.text.Names;
import java.util.List;
import java.util.StringJoiner;

/** Prints UNION ALL, and the recursive CTE, which is made of one. */
final class UnionPrinter {
    private UnionPrinter() {}

    static QueryBlock print(Union union, PlanPrinter printer) {
        return combine("UNION ALL", union.children(), union.output(), printer);
    }

    /** Plans with a set operator between them. */
    static QueryBlock combine(String operator, List<LogicalPlan> plans, List<Attribute> output, PlanPrinter printer) {
        StringJoiner inputs = new StringJoiner(" " + operator + " ", "(", ")");
        int depth = 0;
        for (LogicalPlan child : plans) {
            QueryBlock input = printer.print(child);
            depth = Math.max(depth, input.depth());
            inputs.add("(" + input.query() + ")");
        }
        List<String> names = InnerNames.of(plans.get(0).output());
        QueryBlock block = QueryBlock.reading(printer, inputs.toString(), names, output);
        block.inherit(List.of(), depth + 1);
        return block;
    }

    static QueryBlock print(Recursion recursion, PlanPrinter printer) {
        String anchor = printer.print(recursion.left()).query();
        String name = printer.statement().freshName("cte");
        String step = printer.inside(recursion, name).query(recursion.right());
        List<String> names = InnerNames.of(recursion.output());
        StringJoiner columns = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (String column : names) {
            columns.add(Names.quote(column));
        }
        int levels = recursion.limits().levels();
        String bound = levels == Recursion.Limits.DEFAULT.levels() ? "" : " MAX RECURSION LEVEL " + levels;
        String unbounded = recursion.limits().rows() == Long.MAX_VALUE ? " LIMIT ALL" : "";
        String query = "(WITH RECURSIVE " + name + columns + bound + " AS ((" + anchor + ") UNION ALL (" + step
                + ")) SELECT * FROM " + name + unbounded + ")";
        return QueryBlock.reading(printer, query, names, recursion.output());
    }
}
