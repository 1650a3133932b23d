package dev.sinter.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.expression.Exists;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import dev.sinter.rule.RuleExecutor;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkippedRulesTest {
    private final Scan table = new FakeTable("t", 10).key("id").scan();

    private static LogicalPlan execute(LogicalPlan plan, List<Rule<LogicalPlan>> rules) {
        return new RuleExecutor<LogicalPlan>() {
            @Override
            protected List<Batch<LogicalPlan>> batches() {
                return List.of(new Batch<>("Test", new FixedPoint(5), rules));
            }
        }.execute(plan);
    }

    /** It names the wrong kind. */
    private static final class DropLimits extends BottomUpRule<LogicalPlan> {
        DropLimits() {
            super(NodeKinds.FILTER);
        }

        @Override
        protected LogicalPlan rewrite(LogicalPlan node) {
            return node instanceof Limit limit ? limit.child() : node;
        }
    }

    @Test
    void aTreeKnowsTheKindsInItsSubqueries() {
        LogicalPlan plan = new Filter(new Exists(new Limit(1, 0, table)), table);
        assertThat(plan.kinds()).isEqualTo(NodeKinds.FILTER | NodeKinds.SUBQUERY | NodeKinds.LIMIT);
    }

    @Test
    void aRuleThatIsWronglySkippedFailsByName() {
        LogicalPlan limit = new Limit(1, 0, table);
        for (LogicalPlan plan : List.of(limit, new Filter(Literal.TRUE, limit))) {
            assertThatThrownBy(() -> execute(plan, List.of(new DropLimits())))
                    .hasMessageContaining("DropLimits is skipped");
        }
    }

    @Test
    void aBatchEndsOnceEachRuleHasSeenTheResult() {
        List<String> calls = new ArrayList<>();
        Rule<LogicalPlan> first = plan -> {
            calls.add("first");
            return plan instanceof Limit limit ? limit.child() : plan;
        };
        Rule<LogicalPlan> second = plan -> {
            calls.add("second");
            return plan;
        };
        assertThat(execute(new Limit(1, 0, table), List.of(first, second))).isSameAs(table);
        assertThat(calls).containsExactly("first", "second", "first");
    }
}
