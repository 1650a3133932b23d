package dev.sinter.optimizer.grouping;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Literal;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewriteDistinctAggregatesTest extends RuleFixture {
    private final Alias countOfB = distinct(Aggregates.count(List.of(b)));

    @Override
    protected Rule<LogicalPlan> rule() {
        return new RewriteDistinctAggregates();
    }

    private static Alias distinct(AggregateCall call) {
        return as(call.with(call.arguments(), true, Literal.TRUE), "n");
    }

    @Test
    void oneArgumentListStacksTwoAggregates() {
        assertRewrites(
                aggregate(left, List.of(a), countOfB),
                aggregate(
                        aggregate(left, List.of(a, b)),
                        List.of(a),
                        countOfB.toAttribute().defineAs(Aggregates.count(List.of(b)))));
    }

    @Test
    void eachArgumentListReadsItsOwnCopy() {
        LogicalPlan result =
                rewrite(aggregate(left, List.of(), countOfB, distinct(Aggregates.sum(a)), as(Aggregates.sum(a), "s")));
        assertThat(result.collect(Scan.class)).hasSize(3);
        assertThat(Renaming.produced(result)).doesNotHaveDuplicates();
    }

    @Test
    void copiesShareTheirDraws() {
        LogicalPlan result = rewrite(aggregate(left, List.of(as(random(), "k")), countOfB, as(Aggregates.sum(a), "s")));
        List<Shared> shared = result.collect(Shared.class);
        assertThat(shared)
                .extracting(Shared::id)
                .containsExactly(shared.get(0).id(), shared.get(0).id());
        assertThat(result.collect(Aggregate.class)).allMatch(Safety::isDeterministic);
    }

    @Test
    void distinctMeansNothingToAMaximum() {
        Alias top = distinct(Aggregates.max(b));
        LogicalPlan plain = aggregate(left, List.of(a), top.toAttribute().defineAs(Aggregates.max(b)));
        assertRewrites(aggregate(left, List.of(a), top), plain);
        assertLeavesAlone(plain);
    }
}
