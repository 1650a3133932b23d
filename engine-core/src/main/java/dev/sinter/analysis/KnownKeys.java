package dev.sinter.analysis;

import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Placeholder;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Narrows the target of a MERGE to the strings that a source of a few constant rows has as its keys. Joins filter their
 * scans only by integers, so an upsert of one row would otherwise decode every row of the table.
 *
 * <pre>
 * t JOIN (VALUES ('a'), ('b')) s ON t.k = s.k   =>   (Filter t.k IN ('a', 'b'), t) JOIN ...
 * </pre>
 */
final class KnownKeys {
    private static final int MOST_ROWS = 1000;

    private KnownKeys() {}

    /** The target without some of the rows that cannot have a match. */
    static LogicalPlan narrow(LogicalPlan target, LogicalPlan source, Expression on) {
        List<Expression> tests = new ArrayList<>();
        for (Expression conjunct : And.conjunctsOf(on)) {
            if (conjunct instanceof Comparison equal
                    && equal.operator() == Comparison.Operator.EQUAL
                    && equal.left().type() == AtomicType.STRING) {
                boolean targetFirst = target.outputSet().contains(equal.left());
                Expression key = equal.child(targetFirst ? 0 : 1);
                List<Expression> values = valuesOf(equal.child(targetFirst ? 1 : 0), source);
                if (target.outputSet().contains(key) && !values.isEmpty()) {
                    tests.add(values.size() == 1 ? Comparison.equal(key, values.get(0)) : new In(key, values));
                }
            }
        }
        return Filter.of(tests, target);
    }

    /** All that an expression can be over a plan's rows, or nothing if that is not known. */
    private static List<Expression> valuesOf(Expression value, LogicalPlan rows) {
        if (value instanceof Literal || value instanceof Placeholder) {
            return List.of(value);
        }
        int ordinal = rows.output().indexOf(value);
        if (ordinal >= 0 && rows instanceof Project project) {
            return valuesOf(project.columns().get(ordinal).unaliased(), project.child());
        }
        List<Expression> values = new ArrayList<>();
        if (ordinal >= 0 && rows instanceof LocalRelation local && local.rows().size <= MOST_ROWS) {
            for (int row = 0; row < local.rows().size; row++) {
                values.add(new Literal(local.rows().columns[ordinal].read(row, new Value()), value.type()));
            }
        }
        return values;
    }
}
