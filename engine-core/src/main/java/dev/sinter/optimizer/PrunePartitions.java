package dev.sinter.optimizer;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import dev.sinter.table.TableSource;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tests conditions on partition columns once for each part, before any file is opened for an estimate.
 *
 * <pre>
 * Filter (year % 2 = 0 AND amount > 5)  =>  Filter (amount > 5)
 *   Scan sales                                Scan sales, even years
 * </pre>
 */
public final class PrunePartitions implements Rule<LogicalPlan> {
    private final Cancellation cancellation;

    PrunePartitions(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    @Override
    public int needs() {
        return NodeKinds.FILTER;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof Filter filter && filter.child(0) instanceof Scan scan) {
            return scan.source().partitionOrdinals().isEmpty() ? plan : prune(filter, scan, scan.source());
        }
        return plan.mapChildren(this::apply);
    }

    private LogicalPlan prune(Filter filter, Scan scan, TableSource whole) {
        List<Attribute> columns = new ArrayList<>();
        for (int ordinal : whole.partitionOrdinals()) {
            int position = scan.ordinals().indexOf(ordinal);
            Field field = whole.schema().field(ordinal);
            columns.add(
                    position < 0
                            ? new Attribute(field.name(), field.type())
                            : scan.output().get(position));
        }
        TableSource source = whole;
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : And.conjunctsOf(filter.condition())) {
            Expression implied = implied(conjunct, columns);
            if (implied == null) {
                rest.add(conjunct);
                continue;
            }
            PartitionPredicate test = new PartitionPredicate(
                    new Interpreter(columns, new QueryEvaluationContext(cancellation)).bindCondition(implied));
            source = source.pruned(implied.toString(), test);
            cancellation.check();
            if (test.failed || !implied.equals(conjunct)) {
                rest.add(conjunct);
            }
        }
        if (source.equals(whole)) {
            return filter;
        }
        LogicalPlan pruned = new Scan(scan.name(), source, scan.ordinals(), scan.output()).at(scan.origin());
        return rest.isEmpty() ? pruned : new Filter(And.of(rest), pruned);
    }

    /** A condition on the partition columns alone that is true wherever the given one is, or null. */
    private static @Nullable Expression implied(Expression condition, List<Attribute> columns) {
        Set<Attribute> references = condition.references();
        if (!references.isEmpty()
                && columns.containsAll(references)
                && condition.deterministic()
                && condition.collect(SubqueryExpression.class).isEmpty()) {
            return condition;
        }
        if (!(condition instanceof And || condition instanceof Or)) {
            return null;
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : condition.children()) {
            Expression weaker = implied(operand, columns);
            if (weaker != null) {
                operands.add(weaker);
            } else if (condition instanceof Or) {
                return null;
            }
        }
        return operands.isEmpty() ? null : condition instanceof Or ? new Or(operands) : And.of(operands);
    }

    /** A part for which the condition fails is kept, since another condition may guard its rows. */
    private static final class PartitionPredicate implements Predicate<Value[]> {
        private final Evaluator condition;
        private boolean failed;

        PartitionPredicate(Evaluator condition) {
            this.condition = condition;
        }

        @Override
        public boolean test(Value[] values) {
            try {
                return condition.evaluate(values).isTrue();
            } catch (SinterException e) {
                failed = true;
                return true;
            }
        }
    }
}
