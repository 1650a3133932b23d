package dev.sinter.optimizer.projection;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Union;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class PruneColumnsTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return PruneColumns.everywhere();
    }

    @Test
    void readsAndCarriesOnlyWhatIsNeeded() {
        assertThat(shape(rewrite(project(join(JoinType.INNER, filter(left, less(b, 1)), right, equal(id, key)), y))))
                .isEqualTo("""
                        Project [y]
                        +- Join INNER, (id = key)
                           :- Project [id]
                           :  +- Filter (b < 1)
                           :     +- Scan left [id, b]
                           +- Scan right [key, y]
                        """);
    }

    @Test
    void prunesUnionsByPosition() {
        Union union = Union.of(List.of(left, project(right, y, key, key)));
        assertThat(rewrite(project(union, union.output().get(2))).collect(Scan.class))
                .extracting(Scan::ordinals)
                .containsExactly(List.of(2), List.of(0));
    }

    @Test
    void anUnreadKeylessAggregateStillGivesItsRow() {
        Alias one = as(1, "one");
        assertRewrites(
                project(aggregate(left, List.of(), as(Aggregates.max(a), "top")), one),
                project(LocalRelation.oneRow(), one));
    }

    @Test
    void keepsGroupingKeysAndSharedColumns() {
        assertLeavesAlone(project(aggregate(left, List.of(id, a, b)), a));
        assertLeavesAlone(project(new Shared(1, left), a));
    }
}
