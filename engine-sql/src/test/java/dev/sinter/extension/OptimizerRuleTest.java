package dev.sinter.extension;

import static dev.sinter.extension.Modes.failure;
import static dev.sinter.extension.Modes.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.types.AtomicType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class OptimizerRuleTest {
    @Test
    void runsOnceOnTheQueryAndItsSubqueries() {
        UnaryOperator<LogicalPlan> skipOne =
                plan -> plan.transformUp(node -> node instanceof Range ? new Limit(Limit.ALL, 1, node) : node);
        try (Session session = Session.builder().optimizerRule("skip", skipOne).build();
                Session other = session.newSession()) {
            String query = "SELECT count(*), (SELECT count(*) FROM range(9)) FROM range(5)";
            assertThat(rows(session, query)).isEqualTo("[[4,8]]");
            assertThat(rows(other, query)).isEqualTo("[[4,8]]");
        }
    }

    @Test
    void aFaultyRuleFailsByName() {
        fails(plan -> new Project(List.of(plan.output().get(0)), plan), "changed the output");
        fails(plan -> new Filter(new Attribute("ghost", AtomicType.BOOLEAN), plan), "dangling");
        fails(plan -> new Filter(Literal.of(1), plan), "not a condition");
        fails(plan -> new Filter(Comparison.equal(plan.output().get(0), Literal.of("x")), plan), "different types");
        assertThat(fails(plan -> plan.child(9), "An exception came"))
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    private static SinterException fails(UnaryOperator<LogicalPlan> rule, String text) {
        try (Session session = Modes.session()) {
            session.addOptimizerRule("broken", rule);
            SinterException failure = failure(session, "SELECT id, -id FROM range(3)", "38000", text);
            assertThat(failure).hasMessageContaining("`broken`");
            return failure;
        }
    }
}
