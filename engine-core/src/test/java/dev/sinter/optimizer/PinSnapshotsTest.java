package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.filter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Settings;
import dev.sinter.expression.Exists;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.plan.TableRelation;
import dev.sinter.rule.Rule;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import org.junit.jupiter.api.Test;

class PinSnapshotsTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new PinSnapshots(Settings.defaults());
    }

    @Test
    void aSubquerySeesTheSnapshotOfItsQuery() {
        Table changing = new Table() {
            @Override
            public Schema schema() {
                return snapshot().schema();
            }

            @Override
            public TableSource snapshot() {
                return new FakeTable("t", 1).key("id");
            }
        };
        LogicalPlan pinned =
                rewrite(filter(TableRelation.of("t", changing), new Exists(TableRelation.of("t", changing))));
        assertThat(((Scan) pinned.subqueries().get(0).plan()).source()).isSameAs(((Scan) pinned.child(0)).source());
        assertLeavesAlone(pinned);
    }
}
