package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Union;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReuseSubplansTest extends Warehouse {
    private final LogicalPlan totals =
            aggregate(filter(sales, less(amount, 500)), List.of(seller), as(Aggregates.sum(amount), "total"));

    @Override
    protected Rule<LogicalPlan> rule() {
        return new ReuseSubplans();
    }

    @Test
    void sharesAPartOfARepeatWithAThirdPlace() {
        LogicalPlan named = inner(totals, sellers, equal(seller, sellerId));
        List<Shared> shared =
                rewrite(inner(twice(named), Renaming.withNewIds(totals))).collect(Shared.class);
        assertThat(shared)
                .hasSize(5)
                .filteredOn(each -> each.child() instanceof Aggregate)
                .hasSize(3);
    }

    @Test
    void sharesAnAggregateWithAScalarSubquery() {
        LogicalPlan copy = Renaming.withNewIds(totals);
        LogicalPlan top = aggregate(copy, List.of(), as(Aggregates.max(column(copy, "total")), "top"));
        LogicalPlan result = rewrite(filter(totals, equal(column(totals, "total"), new ScalarSubquery(top))));
        long shared = ((Shared) result.child(0)).id();
        assertThat(result.child(0).child(0)).isSameAs(totals);
        assertThat(result.subqueries().get(0).plan().child(0)).isEqualTo(new Shared(shared, copy));
    }

    @Test
    void sharesOnlyTheLargestRepeat() {
        LogicalPlan named = inner(totals, sellers, equal(seller, sellerId));
        assertThat(rewrite(twice(named)).collect(Shared.class))
                .hasSize(2)
                .allMatch(shared -> shared.child() instanceof Join);
    }

    @Test
    void leavesAloneWhatIsCheapOrLargeOrRandom() {
        assertLeavesAlone(twice(filter(sales, equal(amount, 1))));
        assertLeavesAlone(twice(inner(sales, buyers, equal(buyer, buyerId))));
        assertLeavesAlone(twice(aggregate(sales, List.of(seller), as(Aggregates.sum(random()), "total"))));
    }

    @Test
    void leavesAlonePlansThatDifferInAConstantOrAColumn() {
        assertLeavesAlone(Union.of(List.of(totals, totals(501, "seller"))));
        assertLeavesAlone(Union.of(List.of(totals, totals(500, "buyer"))));
        assertThat(rewrite(Union.of(List.of(totals, totals(500, "seller")))).children())
                .allMatch(Shared.class::isInstance);
    }

    private LogicalPlan totals(int bound, String groupedBy) {
        Scan other = salesTable.scan();
        Attribute value = column(other, "amount");
        return aggregate(
                filter(other, less(value, bound)), List.of(column(other, groupedBy)), as(Aggregates.sum(value), "sum"));
    }

    private static LogicalPlan twice(LogicalPlan plan) {
        return Union.of(List.of(plan, Renaming.withNewIds(plan)));
    }
}
