package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.alias;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.cross;
import static dev.sinter.analysis.Queries.eq;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinResolverTest extends AnalyzerFixture {
    private static LogicalPlan using(JoinType type, LogicalPlan left, LogicalPlan right, String... keys) {
        return new UnresolvedJoin(type, left, right, new UnresolvedJoin.Using(List.of(keys)));
    }

    @Test
    void usingShowsTheKeyOfTheSideThatIsKept() {
        for (JoinType type : List.of(JoinType.INNER, JoinType.LEFT_OUTER, JoinType.RIGHT_OUTER)) {
            LogicalPlan plan = analyze(using(type, table("t"), table("u"), "A"));
            Join join = plan.collect(Join.class).get(0);
            assertThat(schema(plan)).isEqualTo("a int, b int, s string, c bigint");
            assertThat(plan.output().get(0))
                    .isEqualTo(join.child(type == JoinType.RIGHT_OUTER ? 1 : 0)
                            .output()
                            .get(0));
        }
    }

    @Test
    void aFullJoinMergesTheKeysAndKeepsBothInReach() {
        LogicalPlan full = using(JoinType.FULL_OUTER, table("t"), alias(table("u"), "u", "c", "a"), "a");
        assertThat(schema(select(full, "a", "t.a", "u.*"))).isEqualTo("a bigint, a int, a bigint, c int");
        assertThat(operators(full)).contains("Project [coalesce(CAST(a AS BIGINT), a) AS a, a, b, s, c, a]");
    }

    @Test
    void aNaturalJoinUsesTheCommonNames() {
        assertThat(operators(new UnresolvedJoin(JoinType.INNER, table("t"), table("u"), new UnresolvedJoin.Natural())))
                .startsWith("Project [a, b, s, c]", "Join INNER, (a = a)");
    }

    @Test
    void usingTakesTheFirstColumnOfAName() {
        Join join = first(using(JoinType.INNER, cross(table("t"), table("u")), table("u"), "a"), Join.class);
        assertThat(join.condition().child(0)).isEqualTo(join.left().output().get(0));
    }

    @Test
    void aSemiJoinShowsOnlyItsLeftSide() {
        LogicalPlan semi = new UnresolvedJoin(JoinType.LEFT_SEMI, table("t"), table("u"), eq("t.a", "u.a"));
        assertThat(schema(semi)).isEqualTo("a int, b int, s string");
        assertFails(select(semi, "c"), "42703", "`c`");
    }

    @Test
    void refusesFaultyConditions() {
        assertFails(using(JoinType.INNER, table("t"), table("u"), "b"), "42703", "right side");
        assertFails(new UnresolvedJoin(JoinType.INNER, table("t"), table("u"), of("b")), "42K0E", "boolean");
        assertFails(
                new UnresolvedJoin(JoinType.INNER, table("t"), table("u"), eq(call("sum", "b"), 1)), "42903", "join");
    }

    @Test
    void aliasesTellTheSidesOfAnAnalyzedPlanApart() {
        LogicalPlan frame = analyze(table("u"));
        Join join = first(
                new UnresolvedJoin(
                        JoinType.INNER, analyze(alias(frame, "l")), analyze(alias(frame, "r")), eq("l.a", "r.a")),
                Join.class);
        assertThat(join.condition())
                .isEqualTo(Comparison.equal(
                        join.left().output().get(0), join.right().output().get(0)));
        assertThat(join.condition().references()).hasSize(2);
    }

    @Test
    void anAttributeOnBothSidesIsAnErrorInTheJoinAndAfterIt() {
        LogicalPlan frame = analyze(table("u"));
        Attribute key = frame.output().get(0);
        assertFails(new UnresolvedJoin(JoinType.INNER, frame, frame, eq(key, key)), "42702", "self-join");
        assertFails(select(analyze(cross(frame, frame)), key), "42703", "self-join");
    }

    @Test
    void anAttributeThatOneSideShowsFindsThatSide() {
        LogicalPlan frame = analyze(table("t"));
        Attribute a = frame.output().get(0);
        Attribute b = frame.output().get(1);
        Join join = first(
                new UnresolvedJoin(JoinType.INNER, analyze(select(frame, a)), analyze(select(frame, b)), eq(a, b)),
                Join.class);
        assertThat(join.condition())
                .isEqualTo(Comparison.equal(a, join.right().output().get(0)));
    }
}
