package dev.sinter.optimizer.subquery;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.limit;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;
import static dev.sinter.optimizer.Plans.remainder;
import static dev.sinter.optimizer.Plans.shape;
import static dev.sinter.optimizer.Plans.sort;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Not;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewriteSubqueriesTest extends RuleFixture {
    private final Alias count = as(Aggregates.count(List.of()), "n");

    @Override
    protected Rule<LogicalPlan> rule() {
        return new RewriteSubqueries();
    }

    @Test
    void existsIsOneSemiJoinAboveThePlainConjuncts() {
        Expression exists = new Exists(project(filter(right, equal(x, a), less(y, b), less(y, 9)), as(1, "one")));
        assertRewrites(
                filter(left, exists, less(a, 5)),
                join(JoinType.LEFT_SEMI, filter(left, less(a, 5)), filter(right, less(y, 9)), equal(x, a), less(y, b)));
    }

    @Test
    void aConjunctThatCanFailStaysBehindItsGuard() {
        Expression risky = less(remainder(b, a), 1);
        assertRewrites(
                filter(left, new Exists(filter(right, equal(x, a))), risky),
                filter(join(JoinType.LEFT_SEMI, left, right, equal(x, a)), risky));
    }

    @Test
    void notInTestsForNullsOnlyWhereThereCanBeSome() {
        LogicalPlan values = project(right, x);
        assertRewrites(
                filter(left, new Not(new InSubquery(List.of(a), values))),
                join(JoinType.LEFT_ANTI, left, values, or(equal(a, x), new IsNull(equal(a, x)))));
        LogicalPlan keys = project(right, key);
        assertRewrites(
                filter(left, new Not(new InSubquery(List.of(id), keys))),
                join(JoinType.LEFT_ANTI, left, keys, equal(id, key)));
    }

    @Test
    void anAggregateTiedByAnEqualityIsGroupedAndCountsZeroForNoMatch() {
        LogicalPlan counted = aggregate(filter(right, equal(x, a)), List.of(), count);
        assertThat(shape(rewrite(project(left, as(new ScalarSubquery(counted), "c")))))
                .isEqualTo("""
                Project [coalesce(n, 0) AS c]
                +- Join LEFT_OUTER, (x = a)
                   :- Scan left [id, a, b]
                   +- Aggregate [x], [count(1) AS n]
                      +- Scan right [key, x, y]
                """);
    }

    @Test
    void anInequalityBelowAnAggregateJoinsTheDomain() {
        LogicalPlan counted = aggregate(filter(right, less(x, a)), List.of(), count);
        assertThat(shape(rewrite(project(left, as(new ScalarSubquery(counted), "c")))))
                .contains("Join LEFT_OUTER, (a <=> a)", "Join INNER, (x < a)", "Aggregate [a], []");
    }

    @Test
    void anArgumentThatCanFailSeesOnlyTheGroupsThatAreAskedFor() {
        LogicalPlan summed = aggregate(filter(right, equal(x, a)), List.of(), as(Aggregates.sum(remainder(7, y)), "s"));
        assertThat(shape(rewrite(project(left, as(new ScalarSubquery(summed), "c")))))
                .contains("Join INNER, (x = a)", "Aggregate [a], []");
    }

    @Test
    void aDomainOfRandomRowsIsReadFromTheSameRows() {
        LogicalPlan counted = aggregate(filter(right, less(x, a)), List.of(), count);
        LogicalPlan plan = project(filter(left, less(b, random())), as(new ScalarSubquery(counted), "c"));
        List<Shared> shared = rewrite(plan).collect(Shared.class);
        assertThat(shared).hasSize(2);
        assertThat(shared.get(0).id()).isEqualTo(shared.get(1).id());
    }

    @Test
    void aSecondRowIsCheckedForUnlessThereCannotBeOne() {
        assertThat(scalarJoin(project(filter(right, equal(x, a)), y)).type()).isEqualTo(JoinType.LEFT_SINGLE);
        assertThat(scalarJoin(project(filter(right, equal(key, a)), y)).type()).isEqualTo(JoinType.LEFT_OUTER);
        assertThat(scalarJoin(limit(project(filter(right, equal(x, a)), y), 1)).type())
                .isEqualTo(JoinType.LEFT_OUTER);
    }

    @Test
    void aCaseGuardsTheCheckForASecondRow() {
        Expression value = new ScalarSubquery(project(filter(right, equal(x, a)), y));
        LogicalPlan plan = rewrite(project(left, as(CaseWhen.of(less(b, 0), value, NULL), "c")));
        assertThat(plan.collect(Join.class).get(0).condition()).isEqualTo(and(less(b, 0), equal(x, a)));
    }

    @Test
    void aSortKeyMayBeASubquery() {
        LogicalPlan plan = rewrite(sort(left, new ScalarSubquery(project(filter(right, equal(key, a)), y))));
        assertThat(shape(plan)).startsWith("Project [id, a, b]\n+- Sort [y ASC");
    }

    @Test
    void refusesASubqueryOnBothSidesOfAnOuterJoin() {
        Scan third = new FakeTable("third", 10).key("k").scan();
        Expression exists = new Exists(filter(third, equal(column(third, "k"), a), less(column(third, "k"), x)));
        assertThatThrownBy(() -> rewrite(join(JoinType.LEFT_OUTER, left, right, exists)))
                .hasMessageContaining("0A000");
    }

    @Test
    void leavesAnUncorrelatedScalarSubqueryAlone() {
        assertLeavesAlone(filter(left, less(a, new ScalarSubquery(project(right, x)))));
    }

    private Join scalarJoin(LogicalPlan subquery) {
        return rewrite(project(left, as(new ScalarSubquery(subquery), "c")))
                .collect(Join.class)
                .get(0);
    }
}
