package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.remainder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Not;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.tree.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class EstimatorTest extends Warehouse {
    private final Estimator estimator = new Estimator();

    @Override
    protected Rule<LogicalPlan> rule() {
        return plan -> plan;
    }

    @Test
    void twoBoundsOnAColumnAreOneRange() {
        assertRows(filter(sales, greater(amount, 500), less(amount, 511)), 10_000);
        assertRows(filter(sales, greater(amount, 2000)), 1);
    }

    @Test
    void equalitiesListsAndConnectives() {
        assertRows(filter(sales, equal(seller, 7)), 10_000);
        assertRows(filter(sales, in(seller, 1, 2, 3)), 30_000);
        assertRows(filter(sales, new Not(equal(seller, 7))), 990_000);
        assertRows(filter(sales, or(equal(seller, 7), less(amount, 501))), 505_000);
        assertRows(filter(sales, less(amount, buyer)), 950_000);
        assertRows(filter(left, new IsNull(a)), 100);
    }

    @Test
    void aFilterThinsTheValuesOfOtherColumns() {
        LogicalPlan few = filter(sales, equal(amount, 7));
        assertThat(estimator.distinct(few, amount)).isCloseTo(1, withinPercentage(1));
        assertThat(estimator.distinct(few, seller)).isCloseTo(100, withinPercentage(1));
        assertThat(estimator.distinct(few, buyer)).isCloseTo(952, withinPercentage(2));
        assertThat(estimator.distinct(sales, remainder(sale, 10))).isEqualTo(10);
    }

    @Test
    void aJoinOnAKeyKeepsTheShareThatItsFilterDoes() {
        LogicalPlan oneTown = filter(buyers, equal(town, 1));
        assertRows(inner(sales, oneTown, equal(buyer, buyerId)), 20_000);
        assertRows(join(JoinType.LEFT_SEMI, sales, oneTown, equal(buyer, buyerId)), 20_000);
        assertRows(join(JoinType.LEFT_ANTI, sales, oneTown, equal(buyer, buyerId)), 980_000);
        assertRows(join(JoinType.LEFT_OUTER, sales, oneTown, equal(buyer, buyerId)), 1_000_000);
    }

    @Test
    void aCompositeKeyHasNoMoreValuesThanItsTableHasRows() {
        Scan terms = new FakeTable("terms", 40_000)
                .integers("buyer", 1, 10_000)
                .integers("seller", 1, 100)
                .scan();
        assertRows(
                inner(sales, terms, equal(buyer, column(terms, "buyer")), equal(seller, column(terms, "seller"))),
                1_000_000);
    }

    @Test
    void groupsAreLimitedByTheKeyThatDeterminesTheOthers() {
        LogicalPlan joined = inner(sales, buyers, equal(buyer, buyerId));
        assertRows(aggregate(joined, List.of(buyerId, town)), 10_000);
        assertRows(aggregate(joined, List.of(seller, town)), 5000);
        assertRows(aggregate(joined, List.of(), as(Aggregates.sum(amount), "total")), 1);
    }

    @Test
    void withoutStatisticsTheSmallerTableHoldsTheKey() {
        LogicalPlan large = new FakeTable("large", 50_000).key("k").relation();
        LogicalPlan small = new FakeTable("small", 200).key("k").relation();
        assertRows(inner(large, small, equal(column(large, "k"), column(small, "k"))), 50_000);
    }

    private void assertRows(LogicalPlan plan, double expected) {
        assertThat(estimator.rows(plan)).isCloseTo(expected, withinPercentage(3));
    }
}
