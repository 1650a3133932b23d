package dev.sinter.printer;

import dev.sinter.catalog.Names;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.TableRelation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** What all the queries in one printed statement share: the names in use, and the WITH clause. */
final class Statement {
    private final Spelling spelling;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();
    private final List<String> definitions = new ArrayList<>();
    private final RepeatedPlans repeated;
    private final Map<Object, DerivedTable> defined = new HashMap<>();
    private final Map<Long, String> openRecursions = new HashMap<>();

    Statement(LogicalPlan plan, Spelling spelling) {
        this.spelling = spelling;
        this.repeated = new RepeatedPlans(plan);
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

    RepeatedPlans repeated() {
        return repeated;
    }

    /** Whether a plan reads nothing that the WITH clause cannot see. */
    boolean canDefine(LogicalPlan plan) {
        for (long recursion : openRecursions.keySet()) {
            if (PreviousRound.isReadBy(plan, recursion)) {
                return false;
            }
        }
        return plan.outerReferences().isEmpty();
    }

    /** The definition of a repeated plan, which is printed at its first use. */
    DerivedTable once(Object identity, Supplier<QueryBlock> printing) {
        DerivedTable table = defined.get(identity);
        if (table == null) {
            table = printing.get().derived(this::define, 0);
            defined.put(identity, table);
        }
        return table;
    }

    /** Begins the step of a recursion, and gives the name by which it reads itself. */
    String enter(Recursion recursion) {
        String name = freshName("cte");
        openRecursions.put(recursion.id(), name);
        return name;
    }

    void leave(Recursion recursion) {
        openRecursions.remove(recursion.id());
    }

    String nameOf(PreviousRound round) {
        return Objects.requireNonNull(openRecursions.get(round.id()));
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
