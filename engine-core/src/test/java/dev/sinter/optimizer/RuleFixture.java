package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.rule.Rule;
import dev.sinter.types.AtomicType;

/** Two tables for the tests of rules: {@code left(id, a, b)} and {@code right(key, x, y)}, where id and key are unique. */
public abstract class RuleFixture {
    protected static final Literal NULL = Literal.nullOf(AtomicType.INT);

    protected final Scan left = new FakeTable("left", 1000)
            .key("id")
            .nullable("a", AtomicType.INT)
            .nullable("b", AtomicType.INT)
            .scan();
    protected final Scan right = new FakeTable("right", 100)
            .key("key")
            .nullable("x", AtomicType.INT)
            .nullable("y", AtomicType.INT)
            .scan();
    protected final Attribute id = column(left, "id");
    protected final Attribute a = column(left, "a");
    protected final Attribute b = column(left, "b");
    protected final Attribute key = column(right, "key");
    protected final Attribute x = column(right, "x");
    protected final Attribute y = column(right, "y");

    protected abstract Rule<LogicalPlan> rule();

    protected final void assertRewrites(LogicalPlan before, LogicalPlan expected) {
        assertThat(rewrite(before)).isEqualTo(expected);
    }

    /** The rule's result, checked against the invariants of all rules. */
    protected final LogicalPlan rewrite(LogicalPlan before) {
        LogicalPlan after = rule().apply(before);
        assertThat(PlanInvariants.violation(before, after)).isNull();
        return after;
    }

    protected final void assertLeavesAlone(LogicalPlan plan) {
        assertThat(rule().apply(plan)).isSameAs(plan);
    }
}
