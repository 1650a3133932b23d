package dev.sinter.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenamingTest {
    private final Attribute outer = new Attribute("outer", AtomicType.LONG);

    private static Range range() {
        return new Range(0, 9, 1, new Attribute("id", AtomicType.LONG));
    }

    private LogicalPlan everyKindOfProducer() {
        LogicalPlan union = Union.of(List.of(range(), range()));
        Attribute id = union.output().get(0);
        LogicalPlan correlated = new Filter(new Exists(new Filter(Comparison.equal(id, outer), range())), union);
        Attribute exists = new Attribute("exists", AtomicType.BOOLEAN);
        LogicalPlan join = new Join(JoinType.EXISTENCE, correlated, range(), Literal.TRUE, exists);
        Aggregate.GroupingSets sets =
                new Aggregate.GroupingSets(List.of(List.of(0), List.of()), new Attribute("set", AtomicType.INT));
        return new Aggregate(List.of(new Alias(exists, "key")), List.of(), sets, join);
    }

    @Test
    void renamesEverythingButOuterReferences() {
        LogicalPlan plan = everyKindOfProducer();
        LogicalPlan copy = Renaming.withNewIds(plan);
        assertThat(Renaming.produced(copy)).hasSize(8).doesNotContainAnyElementsOf(Renaming.produced(plan));
        assertThat(copy.outerReferences()).containsExactly(outer);
        assertThat(copy.toString().replaceAll("#\\d+", ""))
                .isEqualTo(plan.toString().replaceAll("#\\d+", ""));
    }

    @Test
    void renamesOnlyWhatIsSelected() {
        LogicalPlan plan = everyKindOfProducer();
        LogicalPlan copy = Renaming.withNewIds(plan, plan.output().get(0)::equals);
        assertThat(copy.output().get(0)).isNotEqualTo(plan.output().get(0));
        assertThat(copy.child(0)).isEqualTo(plan.child(0));
    }
}
