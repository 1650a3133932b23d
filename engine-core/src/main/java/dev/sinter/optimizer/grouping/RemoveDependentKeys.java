package dev.sinter.optimizer.grouping;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;

/**
 * Stops grouping by keys that the other keys determine, so that they are neither hashed nor compared.
 *
 * <pre>
 * Aggregate [id, name], [sum(v)]  =>  Project [id, name, sum]
 *   (id is unique in its scan)          Aggregate [id], [sum(v), any_value(name)]
 * </pre>
 */
public final class RemoveDependentKeys extends BottomUpRule<LogicalPlan> {
    /** Each key is tried against all others, which would take longer than it saves for very many. */
    private static final int MAX_KEYS = 64;

    public RemoveDependentKeys() {
        super(NodeKinds.AGGREGATE);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || aggregate.keys().size() < 2
                || aggregate.keys().size() > MAX_KEYS
                || aggregate.groupingSets() != null) {
            return plan;
        }
        Dependencies dependencies = new Dependencies(aggregate.child());
        List<NamedExpression> keys = new ArrayList<>(aggregate.keys());
        // Of two keys that determine each other, an integer is the cheaper one to keep.
        removeDependent(keys, dependencies, false);
        removeDependent(keys, dependencies, true);
        if (keys.size() == aggregate.keys().size()) {
            return plan;
        }
        List<NamedExpression> calls = new ArrayList<>(aggregate.aggregates());
        List<NamedExpression> columns = new ArrayList<>(aggregate.output());
        for (int i = 0; i < aggregate.keys().size(); i++) {
            NamedExpression key = aggregate.keys().get(i);
            if (keys.contains(key)) {
                continue;
            }
            Expression value = key.unaliased();
            if (!keys.containsAll(value.references())) {
                Alias call = new Alias(Aggregates.anyValue(value), key.name());
                calls.add(call);
                value = call.toAttribute();
            }
            columns.set(i, key.toAttribute().defineAs(value));
        }
        return new Project(columns, new Aggregate(keys, calls, aggregate.child()));
    }

    private static void removeDependent(List<NamedExpression> keys, Dependencies dependencies, boolean integers) {
        for (int i = keys.size() - 1; i >= 0 && keys.size() > 1; i--) {
            Expression key = keys.get(i).unaliased();
            // Grouping turns -0.0 into 0.0, which any_value would not. A subquery must run, as it may have two rows.
            if (key.type().layout().isInteger() != integers
                    || !Safety.equalMeansSame(key.type())
                    || !key.deterministic()
                    || key.exists(ScalarSubquery.class::isInstance)) {
                continue;
            }
            List<Attribute> others = new ArrayList<>();
            for (int other = 0; other < keys.size(); other++) {
                if (other != i
                        && keys.get(other).unaliased() instanceof Attribute column
                        && Safety.equalMeansSame(column.type())) {
                    others.add(column);
                }
            }
            if (dependencies.closure(others).containsAll(key.references())) {
                keys.remove(i);
            }
        }
    }
}
