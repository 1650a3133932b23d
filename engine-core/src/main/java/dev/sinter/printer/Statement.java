package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What all the queries in one printed statement share: the spelling, the names in use, and what repeats. */
final class Statement {
    private final Spelling spelling;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();
    private final RepeatedPlans repeated;

    Statement(LogicalPlan plan, Spelling spelling) {
        this.spelling = spelling;
        this.repeated = new RepeatedPlans(plan);
        reserveNames(plan);
    }

    /** An alias with a column's name could be read as that column, and a CTE would hide a table of its name. */
    private void reserveNames(LogicalPlan plan) {
        if (plan instanceof TableRelation table) {
            taken.add(Names.key(table.name()));
            for (Field field : table.table().schema().fields()) {
                taken.add(Names.key(field.name()));
            }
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

    RepeatedPlans repeated() {
        return repeated;
    }
}
