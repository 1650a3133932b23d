package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;
import static dev.sinter.optimizer.Plans.remainder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReorderJoinsTest extends Warehouse {
    private final LogicalPlan oneTown = filter(buyers, equal(town, 1));

    @Override
    protected Rule<LogicalPlan> rule() {
        return new ReorderJoins();
    }

    @Test
    void avoidsACrossProductAndJoinsTheSelectiveTableFirst() {
        LogicalPlan plan = inner(inner(sellers, oneTown), sales, equal(buyer, buyerId), equal(seller, sellerId));
        assertThat(rewrite(plan).child(0))
                .isEqualTo(inner(inner(sales, oneTown, equal(buyer, buyerId)), sellers, equal(seller, sellerId)));
    }

    @Test
    void joinsSmallTablesToEachOtherByAnImpliedEquality() {
        Scan vetted = new FakeTable("vetted", 500).integers("id", 1, 10_000).scan();
        LogicalPlan plan = inner(
                project(inner(sales, buyers, equal(buyer, buyerId)), buyer, town),
                vetted,
                equal(buyer, column(vetted, "id")));
        List<Join> joins = rewrite(plan).collect(Join.class);
        assertThat(joins.get(1).children()).containsExactly(buyers, vetted);
        assertThat(joins).allMatch(join -> join.condition() instanceof Comparison);
    }

    @Test
    void aSelectiveSemiJoinGoesToTheTableThatItTests() {
        Scan vetted = new FakeTable("vetted", 10).integers("id", 1, 10_000).scan();
        LogicalPlan joined = inner(sales, buyers, equal(buyer, buyerId));
        LogicalPlan result = rewrite(join(JoinType.LEFT_SEMI, joined, vetted, equal(buyerId, column(vetted, "id"))));
        assertThat(result.collect(Join.class).get(1).children()).containsExactly(buyers, vetted);
    }

    @Test
    void aSemiJoinStaysAboveAJoinThatFiltersMore() {
        Scan others = salesTable.scan();
        LogicalPlan joined = inner(sales, oneTown, equal(buyer, buyerId));
        assertLeavesAlone(join(JoinType.LEFT_SEMI, joined, others, equal(sale, column(others, "sale"))));
    }

    @Test
    void aConditionThatCanFailWaitsForTheJoinsBeforeIt() {
        Expression risky = less(remainder(amount, a), 1);
        LogicalPlan guarded = inner(inner(sales, sellers, equal(seller, sellerId)), left, equal(buyer, id), risky);
        LogicalPlan result = rewrite(inner(guarded, oneTown, equal(buyer, buyerId)));
        assertThat(result.collect(Join.class))
                .filteredOn(join -> And.conjunctsOf(join.condition()).contains(risky))
                .singleElement()
                .satisfies(join -> assertThat(join.collect(Scan.class)).contains(sales, sellers, left));
    }

    @Test
    void ordersALongChainGreedilyWithoutCrossProducts() {
        List<Scan> chain = IntStream.range(0, 20)
                .mapToObj(i -> new FakeTable("t" + i, 100 + 50 * i)
                        .key("id")
                        .integers("next", 1, 100)
                        .scan())
                .toList();
        LogicalPlan product = chain.get(0);
        List<Expression> links = new ArrayList<>();
        for (int i = 1; i < chain.size(); i++) {
            product = inner(product, chain.get(i * 7 % chain.size()));
            links.add(equal(column(chain.get(i - 1), "next"), column(chain.get(i), "id")));
        }
        LogicalPlan result = rewrite(Filter.of(links, product));
        assertThat(result.collect(Join.class)).hasSize(19).allMatch(join -> join.condition() instanceof Comparison);
        assertThat(rewrite(Filter.of(links, product))).isEqualTo(result);
    }

    @Test
    void leavesAGoodOrderAndARandomConditionAlone() {
        assertLeavesAlone(inner(inner(sales, oneTown, equal(buyer, buyerId)), sellers, equal(seller, sellerId)));
        assertLeavesAlone(inner(inner(sellers, oneTown, less(rank, random())), sales, equal(buyer, buyerId)));
    }
}
