package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.ascending;
import static dev.sinter.analysis.Queries.by;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.eq;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.text;
import static dev.sinter.analysis.Queries.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.analysis.unresolved.WindowDefinition.Bound;
import dev.sinter.analysis.unresolved.WindowDefinition.Direction;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.WindowCall;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.Window;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowResolverTest extends AnalyzerFixture {
    private static final WindowDefinition BY_B = WindowDefinition.of(list("a"), ascending("b"), null);
    private static final WindowDefinition ALL_ROWS = WindowDefinition.of(list(), List.of(), null);
    private static final Expression RANK = new UnresolvedWindow(call("rank"), BY_B);
    private static final Bound CURRENT = new Bound(Direction.CURRENT_ROW, null);

    private static LogicalPlan sum(boolean range, Bound start, Bound end) {
        WindowDefinition window =
                WindowDefinition.of(list(), ascending("b"), new WindowDefinition.FrameSpec(range, start, end));
        return select("t", new UnresolvedWindow(call("sum", "b"), window));
    }

    private Frame frameOf(LogicalPlan query) {
        return ((WindowCall) first(query, Window.class).calls().get(0).unaliased()).frame();
    }

    @Test
    void callsWithTheSameKeysShareAnOperator() {
        LogicalPlan query = select(
                        "t",
                        RANK,
                        new UnresolvedWindow(call("sum", "b"), WindowDefinition.named("W")),
                        new UnresolvedWindow(call("sum", "b"), ALL_ROWS))
                .windows(Map.of("w", BY_B));
        assertThat(analyze(query).collect(Window.class))
                .extracting(window -> window.calls().size())
                .containsExactly(1, 2);
        assertThat(analyze(query).collect(Aggregate.class)).isEmpty();
        assertThat(analyze(query).output().get(1).name())
                .isEqualTo("sum(b) OVER (PARTITION BY a ORDER BY b ASC NULLS FIRST"
                        + " RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)");
    }

    @Test
    void runsAfterHavingAndReadsAggregates() {
        Expression total = new UnresolvedWindow(call("sum", call("sum", "b")), ALL_ROWS);
        assertThat(analyze(select("t", total).groupBy(by("a")).having(eq("a", 1)))
                        .collect(LogicalPlan.class))
                .hasExactlyElementsOfTypes(
                        Project.class, Window.class, Filter.class, Aggregate.class, TableRelation.class);
        assertFails(
                select("t", new UnresolvedWindow(call("sum", "b"), ALL_ROWS)).groupBy(by("a")), "42803", "`b`");
    }

    @Test
    void qualifyFiltersAfterEveryWindow() {
        assertThat(analyze(select("t", as(RANK, "r")).qualify(eq("a", 1))).collect(LogicalPlan.class))
                .hasExactlyElementsOfTypes(
                        Project.class, Filter.class, Project.class, Window.class, TableRelation.class);
        assertFails(select("t", "a").qualify(eq("a", 1)), "42903", "QUALIFY");
    }

    @Test
    void resolvesFrames() {
        assertThat(frameOf(select("t", new UnresolvedWindow(call("sum", "b"), BY_B))))
                .isEqualTo(Frame.UP_TO_PEERS);
        assertThat(frameOf(select("t", new UnresolvedWindow(call("sum", "b"), ALL_ROWS))))
                .isEqualTo(Frame.WHOLE_PARTITION);
        assertThat(frameOf(
                        sum(false, new Bound(Direction.PRECEDING, of(2)), new Bound(Direction.FOLLOWING, plus(1, 2)))))
                .hasToString("ROWS BETWEEN 2 PRECEDING AND 3 FOLLOWING");
        assertThat(frameOf(sum(true, CURRENT, new Bound(Direction.FOLLOWING, null))))
                .hasToString("RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
    }

    @Test
    void refusesFaultyFrames() {
        assertFails(sum(false, new Bound(Direction.FOLLOWING, null), CURRENT), "42K09", "cannot start");
        assertFails(
                sum(false, new Bound(Direction.FOLLOWING, of(2)), new Bound(Direction.FOLLOWING, of(1))),
                "42K09",
                "cannot start");
        assertFails(sum(false, new Bound(Direction.PRECEDING, text("x")), CURRENT), "42K09", "must be an int");
        assertFails(
                sum(true, new Bound(Direction.FOLLOWING, of(2)), new Bound(Direction.FOLLOWING, of(1))),
                "42K09",
                "cannot start");
    }

    @Test
    void refusesMisplacedCalls() {
        assertFails(select("t", call("rank")), "42601", "needs OVER");
        assertFails(select("t", new UnresolvedWindow(call("rank"), ALL_ROWS)), "42601", "ORDER BY");
        assertFails(select("t", new UnresolvedWindow(call("upper", "s"), BY_B)), "42P20", "upper");
        assertFails(select("t", new UnresolvedWindow(call("rank"), WindowDefinition.named("w"))), "42P20", "`w`");
        assertFails(where(table("t"), eq(RANK, 1)), "42601", "WHERE");
        assertFails(select("t", call("sum", RANK)), "42601", "aggregate");
        assertFails(select("t", as(RANK, "r")).groupBy(by("a", "b")).having(eq("r", 1)), "42601", "HAVING");
    }
}
