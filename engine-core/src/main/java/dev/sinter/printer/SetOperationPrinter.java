package dev.sinter.printer;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Window;
import dev.sinter.printer.QueryBlock.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prints as INTERSECT and EXCEPT the joins that those were analyzed to. On the right of a semi or anti join, Spark would
 * take neither a column of an outer query nor the last round of a recursion.
 */
final class SetOperationPrinter {
    private SetOperationPrinter() {}

    /** Null unless the plan is such a join of numbered copies, or the distinct rows of such a join. */
    static @Nullable QueryBlock print(LogicalPlan plan, PlanPrinter printer) {
        if (plan instanceof Join join
                && matchesRows(join)
                && numbersCopies(join.left())
                && numbersCopies(join.right())) {
            QueryBlock block = combine(
                    join, " ALL", List.of(join.left().child(0), join.right().child(0)), printer);
            // Nothing above the join reads the number.
            block.define(join.output().get(join.output().size() - 1), "CAST(NULL AS INT)", Kind.FIXED);
            return block;
        }
        if (plan instanceof Aggregate distinct
                && isDistinct(distinct)
                && distinct.child() instanceof Join join
                && matchesRows(join)) {
            Deque<LogicalPlan> inputs = new ArrayDeque<>();
            LogicalPlan first = join;
            while (first instanceof Join link && link.type() == join.type() && matchesRows(link)) {
                inputs.addFirst(link.right());
                first = link.left();
            }
            inputs.addFirst(first);
            QueryBlock block = combine(join, "", List.copyOf(inputs), printer);
            block.define(distinct.keys().stream()
                    .map(key -> key.toAttribute().defineAs(AggregateCallPrinter.unnormalized(key.unaliased())))
                    .toList());
            return block;
        }
        return null;
    }

    private static QueryBlock combine(Join join, String quantifier, List<LogicalPlan> inputs, PlanPrinter printer) {
        String operator = (join.type() == JoinType.LEFT_SEMI ? "INTERSECT" : "EXCEPT") + quantifier;
        return UnionPrinter.combine(operator, inputs, inputs.get(0).output(), printer);
    }

    private static boolean matchesRows(Join join) {
        List<Attribute> left = join.left().output();
        List<Attribute> right = join.right().output();
        List<Expression> tests = And.conjunctsOf(join.condition());
        boolean matches = (join.type() == JoinType.LEFT_SEMI || join.type() == JoinType.LEFT_ANTI)
                && !left.isEmpty()
                && left.size() == right.size()
                && left.size() == tests.size();
        for (int i = 0; matches && i < left.size(); i++) {
            matches = left.get(i).type().equals(right.get(i).type())
                    && tests.get(i) instanceof Comparison test
                    && test.operator() == Comparison.Operator.NULL_SAFE_EQUAL
                    && test.children().equals(List.of(left.get(i), right.get(i)));
        }
        return matches;
    }

    /** No query can ask for a row number without an order. */
    private static boolean numbersCopies(LogicalPlan plan) {
        return plan instanceof Window window
                && window.order().isEmpty()
                && window.calls().size() == 1
                && window.calls().get(0).unaliased() instanceof WindowCall call
                && call.function() instanceof WindowFunction function
                && function.kind() == WindowFunction.Kind.ROW_NUMBER
                && !window.child().output().isEmpty()
                && window.partitionKeys().equals(window.child().output());
    }

    private static boolean isDistinct(Aggregate aggregate) {
        Set<Expression> keys = new HashSet<>();
        for (NamedExpression key : aggregate.keys()) {
            keys.add(AggregateCallPrinter.unnormalized(key.unaliased()));
        }
        return aggregate.aggregates().isEmpty()
                && aggregate.groupingSets() == null
                && keys.equals(aggregate.child().outputSet());
    }
}
