package dev.sinter.command;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Sorts rows so that neighbours are alike in several columns. Each value becomes its rank, scaled to a few bits, and the
 * key takes one bit of each rank in turn: the ranks 10 and 01 give 1001.
 */
final class ZOrder {
    private static final int KEY_BITS = 48;
    private static final int MOST_RANK_BITS = 12;

    /** A column may have any name, but hardly this one. */
    private static final String RANK = "z order rank ";

    private ZOrder() {}

    /** The rows of a relation in the order of some columns, which are given by path. */
    static LogicalPlan of(LogicalPlan rows, List<List<String>> columns, Environment session) {
        if (columns.size() < 2) {
            return columns.isEmpty() ? rows : sorted(rows, new UnresolvedAttribute(columns.get(0)));
        }
        int bits = Math.max(1, Math.min(MOST_RANK_BITS, KEY_BITS / columns.size()));
        List<Expression> ranked = new ArrayList<>(rows.output());
        StringJoiner key = new StringJoiner(" | ");
        for (int i = 0; i < Math.min(KEY_BITS, columns.size()); i++) {
            StringJoiner name = new StringJoiner(".");
            columns.get(i).forEach(part -> name.add("`" + part.replace("`", "``") + "`"));
            String rank = "CAST(percent_rank() OVER (ORDER BY " + name + ") * " + ((1 << bits) - 1) + " AS BIGINT)";
            ranked.add(new Alias(session.parseExpression(rank), RANK + i));
            for (int bit = 0; bit < bits; bit++) {
                int place = bit * columns.size() + i;
                key.add("((`" + RANK + i + "` & " + (1 << bit) + ") << " + (place - bit) + ")");
            }
        }
        LogicalPlan sorted = sorted(new Select(ranked, rows), session.parseExpression(key.toString()));
        return new Select(new ArrayList<>(rows.output()), sorted);
    }

    private static LogicalPlan sorted(LogicalPlan rows, Expression key) {
        return new UnresolvedSort(List.of(new SortOrder(key, true)), rows);
    }
}
