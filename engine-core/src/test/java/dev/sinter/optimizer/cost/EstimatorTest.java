package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.and;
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
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Not;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.Rule;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class EstimatorTest extends Warehouse {
    private final Estimator estimator = new Estimator();

    @Override
    protected Rule<LogicalPlan> rule() {
        return plan -> plan;
    }

    @Test
    void aStretchOfACalendarLiesWhereTheOtherSideHasValues() {
        ColumnStatistics years =
                new ColumnStatistics(0, 100, new Value().setLong(1), new Value().setLong(100), false, true, 4);
        Scan days = new FakeTable("days", 20_000)
                .key("day")
                .column("year", AtomicType.INT, years)
                .integers("month", 1, 10)
                .scan();
        Attribute year = column(days, "year");
        Expression month = equal(column(days, "month"), 3);
        Expression on = equal(amount, column(days, "day"));
        assertRows(inner(sales, filter(days, equal(year, 2)), on), 200_000);
        assertRows(inner(sales, filter(days, month), on), 100_000);
        assertRows(inner(sales, filter(days, or(equal(year, 2), and(equal(year, 3), month))), on), 219_800);
        assertRows(inner(sales, days, on), 1_000_000);
    }

    @Test
    void aListAddsNothingToAnEqualityWithOneOfItsValues() {
        assertRows(filter(sales, in(seller, 7, 8), equal(seller, 7)), 10_000);
    }

    @Test
    void aSmallTableThatLacksValuesRefersToTheLargeOnesCompositeKey() {
        Scan lines = new FakeTable("lines", 100_000)
                .integers("bill", 1, 10_000)
                .integers("part", 1, 500)
                .scan();
        Scan returns = new FakeTable("returns", 5000)
                .integers("bill", 1, 4000)
                .integers("part", 1, 500)
                .scan();
        assertRows(
                inner(
                        lines,
                        returns,
                        equal(column(lines, "bill"), column(returns, "bill")),
                        equal(column(lines, "part"), column(returns, "part"))),
                5000);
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
