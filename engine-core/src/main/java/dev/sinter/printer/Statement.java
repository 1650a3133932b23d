package dev.sinter.printer;

import dev.sinter.catalog.Names;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all the queries in one printed statement share: the names in use, and the WITH clause. */
final class Statement {
    private final Spelling spelling;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();
    private final List<String> definitions = new ArrayList<>();

    Statement(LogicalPlan plan, Spelling spelling) {
        this.spelling = spelling;
        reserveNames(plan);
    }

    /** An alias with a column's name could be read as that column, and a CTE would hide a table of its name. */
    private void reserveNames(LogicalPlan plan) {
        if (plan instanceof TableRelation table) {
            taken.add(Names.key(table.name()));
        }
        for (Attribute column : plan.output()) {
            taken.add(Names.key(column.name()));
        }
        for (SubqueryExpression subquery : plan.subqueries()) {
            reserveNames(subquery.plan());
        }
        for (LogicalPlan child : plan.children()) {
            reserveNames(child);
        }
    }

    Spelling spelling() {
        return spelling;
    }

    String freshName(String prefix) {
        String name;
        do {
            name = prefix + counters.merge(prefix, 1, Integer::sum);
        } while (!taken.add(Names.key(name)));
        return name;
    }

    /** Adds a query to the WITH clause, and gives its name. */
    String define(String query) {
        String name = freshName("cte");
        definitions.add(name + " AS (" + query + ")");
        return name;
    }

    String complete(String query) {
        return definitions.isEmpty() ? query : "WITH " + String.join(",\n", definitions) + "\n" + query;
    }
}
