package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Literal;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.Rule;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushAggregateThroughJoinTest extends Warehouse {
    private final LogicalPlan matched = inner(buyers, sales, equal(buyerId, buyer));
    private final LogicalPlan padded = join(JoinType.LEFT_OUTER, buyers, sales, equal(buyerId, buyer));

    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushAggregateThroughJoin();
    }

    @Test
    void groupsOnceBelowSeveralJoins() {
        LogicalPlan joins = inner(inner(sales, sellers, equal(seller, sellerId)), buyers, equal(rank, buyerId));
        String result = shape(rewrite(byTown(joins, as(Aggregates.average(amount), "mean"))));
        assertThat(result)
                .containsOnlyOnce("sum(amount)")
                .contains("Aggregate [seller], [sum(amount) AS mean, count(amount) AS mean]");
    }

    @Test
    void aCaseOnTheOtherSideChoosesAmongSums() {
        LogicalPlan plan = byTown(matched, as(Aggregates.sum(CaseWhen.of(less(buyerId, 9), amount, NULL)), "s"));
        assertThat(shape(rewrite(plan)))
                .contains("sum(CASE WHEN (id < 9) THEN s END)", "Aggregate [buyer], [sum(amount) AS s]");
    }

    @Test
    void thinsTheRightSideOfASemiJoinAfterItsFilteringJoin() {
        LogicalPlan joins = inner(inner(sales, buyers, equal(buyer, buyerId)), sellers, equal(seller, sellerId));
        assertThat(shape(rewrite(join(JoinType.LEFT_SEMI, left, joins, equal(a, town)))))
                .containsPattern("Aggregate .buyer., ..\\s.*Join INNER, .seller = id.");
    }

    @Test
    void groupsTheLargeSideByItsJoinKey() {
        LogicalPlan plan = byTown(matched, as(Aggregates.sum(amount), "total"), as(Aggregates.max(amount), "top"));
        assertThat(shape(rewrite(plan))).isEqualTo("""
                Project [town, total AS total, top AS top]
                +- Aggregate [town], [sum(total) AS total, max(top) AS top]
                   +- Join INNER, (id = buyer)
                      :- Scan buyers [id, town]
                      +- Aggregate [buyer], [sum(amount) AS total, max(amount) AS top]
                         +- Scan sales [sale, buyer, seller, amount]
                """);
    }

    @Test
    void aPaddedRowCountsAsOneRowAndAsNoValue() {
        LogicalPlan plan =
                byTown(padded, as(Aggregates.count(List.of()), "rows"), as(Aggregates.count(List.of(sale)), "n"));
        assertThat(shape(rewrite(plan))).contains("[sum(coalesce(rows, 1)) AS rows, sum(n) AS n]", "coalesce(n, 0)");
    }

    @Test
    void leavesAloneWhatWouldChangeTheResult() {
        assertLeavesAlone(byTown(padded, as(Aggregates.sum(new Coalesce(List.of(amount, Literal.of(1)))), "s")));
        assertLeavesAlone(byTown(matched, as(Aggregates.sum(plus(amount, town)), "s")));
        assertLeavesAlone(byTown(
                matched, as(Aggregates.count(List.of()).with(List.of(amount), true, Literal.TRUE), "n")));
    }

    @Test
    void leavesAloneASumWhosePartsCouldOverflow() {
        Scan ledger = new FakeTable("ledger", 1_000_000)
                .integers("buyer", 1, 10_000)
                .required("entry", AtomicType.LONG, 1000)
                .scan();
        LogicalPlan joined = inner(buyers, ledger, equal(buyerId, column(ledger, "buyer")));
        assertLeavesAlone(byTown(joined, as(Aggregates.sum(column(ledger, "entry")), "s")));
    }

    @Test
    void leavesAloneWhatWouldNotPay() {
        Alias total = as(Aggregates.sum(amount), "total");
        assertLeavesAlone(byTown(inner(filter(buyers, equal(town, 1)), sales, equal(buyerId, buyer)), total));
        assertLeavesAlone(aggregate(matched, List.of(town, sale), total));
    }

    private LogicalPlan byTown(LogicalPlan input, Alias... calls) {
        return aggregate(input, List.of(town), calls);
    }
}
