package dev.sinter.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.optimizer.cost.PushAggregateThroughJoin;
import dev.sinter.optimizer.cost.ReorderJoins;
import dev.sinter.optimizer.subquery.RewriteSubqueries;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Subqueries and joins keep their rows, and gain no error, through each rule and through the whole optimizer. */
class RandomQueriesTest {
    private static final int SEEDS = 1000;

    @Test
    void subqueries() {
        int compared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            LogicalPlan plan = new RandomQueries(seed).withSubquery(seed % 3 / 2 + seed % 10 / 9);
            LogicalPlan rewritten;
            try {
                rewritten = new RewriteSubqueries().apply(plan);
            } catch (SinterException refusal) {
                assertThat(refusal.sqlState()).isEqualTo("0A000");
                continue;
            }
            rewritten.forEach(node -> assertThat(node.subqueries())
                    .allMatch(subquery -> subquery instanceof ScalarSubquery && !subquery.isCorrelated()));
            compared += !failsUncorrelated(plan) && compare(plan, rewritten) ? 1 : 0;
        }
        assertThat(compared).isGreaterThan(SEEDS / 2);
    }

    @Test
    void joinOrdersAndEarlyAggregation() {
        int reordered = 0;
        int grouped = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            LogicalPlan plan = new RandomQueries(seed).joins(2 + seed % 4);
            LogicalPlan ordered = new ReorderJoins().apply(plan);
            LogicalPlan early = new PushAggregateThroughJoin().apply(ordered);
            if (compare(plan, early)) {
                reordered += ordered.equals(plan) ? 0 : 1;
                grouped += early.equals(ordered) ? 0 : 1;
            }
        }
        assertThat(reordered).isGreaterThan(SEEDS / 20);
        assertThat(grouped).isPositive();
    }

    @Test
    void joinOrdersOfGroupsTooLargeToSearch() {
        int compared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            LogicalPlan plan = new RandomQueries(seed).joins(2 + seed % 4);
            Object expected = outcome(plan);
            if (!(expected instanceof SinterException)) {
                LogicalPlan ordered = new ReorderJoins().apply(padded(plan));
                assertThat(outcome(ordered))
                        .as(() -> plan + "became\n" + ordered)
                        .isEqualTo(expected);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(SEEDS / 2);
    }

    /** With 64 relations of one row and no column joined to the topmost join. */
    private static LogicalPlan padded(LogicalPlan plan) {
        if (!(plan instanceof Join)) {
            return plan.mapChildren(RandomQueriesTest::padded);
        }
        LogicalPlan result = plan;
        for (int i = 0; i < Long.SIZE; i++) {
            result = new Join(JoinType.INNER, result, LocalRelation.oneRow(), Literal.TRUE);
        }
        return result;
    }

    /** A part of a subquery that reads no outer column is computed once, even if no outer row asks for it. */
    private static boolean failsUncorrelated(LogicalPlan plan) {
        return plan.exists(node -> (node.outerReferences().isEmpty() && outcome(node) instanceof SinterException)
                || node.subqueries().stream().anyMatch(subquery -> failsUncorrelated(subquery.plan())));
    }

    /** False if the plan as written fails, so that there is nothing to compare. */
    private static boolean compare(LogicalPlan plan, LogicalPlan rewritten) {
        assertThat(PlanInvariants.violation(plan, rewritten))
                .as(() -> plan + "became\n" + rewritten)
                .isNull();
        Object expected = outcome(plan);
        if (expected instanceof SinterException) {
            return false;
        }
        for (LogicalPlan result : List.of(rewritten, new Optimizer(Settings.defaults()).execute(plan))) {
            assertThat(outcome(result)).as(() -> plan + "became\n" + result).isEqualTo(expected);
        }
        return true;
    }

    private static Object outcome(LogicalPlan plan) {
        try {
            return NaiveEvaluator.rows(plan).stream()
                    .map(Object::toString)
                    .sorted()
                    .toList();
        } catch (SinterException failure) {
            return failure;
        }
    }
}
