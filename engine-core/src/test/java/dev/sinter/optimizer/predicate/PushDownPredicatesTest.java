package dev.sinter.optimizer.predicate;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.limit;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;
import static dev.sinter.optimizer.Plans.remainder;
import static dev.sinter.optimizer.Plans.sort;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.WindowCall;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.Rule;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushDownPredicatesTest extends RuleFixture {
    private final Alias total = as(Aggregates.max(b), "total");

    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushDownPredicates();
    }

    @Test
    void passesProjectionsSortsAndFiltersInOrder() {
        Alias sum = as(plus(a, b), "sum");
        assertRewrites(
                filter(sort(project(filter(left, less(b, 9)), sum), sum.toAttribute()), less(sum.toAttribute(), 1)),
                sort(project(filter(left, less(b, 9), less(plus(a, b), 1)), sum), sum.toAttribute()));
    }

    @Test
    void passesAggregatesOnTheirKeys() {
        Expression having = less(total.toAttribute(), 3);
        assertRewrites(
                filter(aggregate(left, List.of(a), total), having, less(a, 5)),
                filter(aggregate(filter(left, less(a, 5)), List.of(a), total), having));
    }

    @Test
    void passesWindowsOnTheirPartitionKeys() {
        Alias call = as(new WindowCall(Aggregates.max(b), Frame.WHOLE_PARTITION), "top");
        Window window = new Window(List.of(call), List.of(a), List.of(), left);
        assertRewrites(
                filter(window, less(b, 1), less(a, 5)), filter(window.withChild(filter(left, less(a, 5))), less(b, 1)));
    }

    @Test
    void entersEveryInputOfAUnion() {
        Union union = Union.of(List.of(left, right));
        assertRewrites(
                filter(union, less(union.output().get(1), 5)),
                union.withChildren(List.of(filter(left, less(a, 5)), filter(right, less(x, 5)))));
    }

    @Test
    void stopsWhereRowsWouldChange() {
        Alias rolled = as(a, "rolled");
        Alias drawn = as(random(), "drawn");
        Aggregate.GroupingSets sets =
                new Aggregate.GroupingSets(List.of(List.of(0), List.of()), new Attribute("set", AtomicType.INT));
        assertLeavesAlone(
                filter(new Aggregate(List.of(rolled), List.of(total), sets, left), new IsNull(rolled.toAttribute())));
        assertLeavesAlone(filter(aggregate(left, List.of(), total), Literal.FALSE));
        assertLeavesAlone(filter(limit(left, 5), less(a, 1)));
        assertLeavesAlone(filter(new Shared(1, left), less(a, 1)));
        assertLeavesAlone(filter(project(left, drawn), less(drawn.toAttribute(), 1)));
        assertLeavesAlone(filter(sort(left, a), less(random(), 1)));
    }

    @Test
    void aConjunctThatCanFailStaysBehindItsGuard() {
        assertLeavesAlone(
                filter(aggregate(left, List.of(id), total), less(total.toAttribute(), 3), less(remainder(id, 0), 1)));
    }
}
