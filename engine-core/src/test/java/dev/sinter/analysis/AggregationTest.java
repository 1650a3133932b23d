package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.by;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.eq;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Project;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregationTest extends AnalyzerFixture {
    private static final Expression TOTAL = call("sum", "b");

    @Test
    void becomesAProjectOverAnAggregateThatComputesEachCallOnce() {
        assertThat(operators(select("t", as(plus(plus("a", 1), 2), "k"), as(plus(TOTAL, TOTAL), "n"))
                        .groupBy(by(plus("a", 1)))))
                .containsExactly(
                        "Project [((a + 1) + 2) AS k, (sum(b) + sum(b)) AS n]",
                        "Aggregate [(a + 1) AS (a + 1)], [sum(b) AS sum(b)]",
                        "Relation t [a, b, s]");
    }

    @Test
    void groupsByPositionAliasOrAll() {
        Select query = select("t", as(plus("a", 1), "k"), TOTAL);
        List<String> expected = operators(query.groupBy(by(plus("t.A", 1))));
        for (GroupBy clause : List.of(by(1), by("k"), by("ALL"), by("k", 1))) {
            assertThat(operators(query.groupBy(clause)))
                    .usingElementComparator(String.CASE_INSENSITIVE_ORDER)
                    .isEqualTo(expected);
        }
        assertFails(query.groupBy(by(3)), "42805", "position 3");
        assertFails(query.groupBy(by(2)), "42903", "GROUP BY");
    }

    @Test
    void aColumnComesBeforeAnAliasInGroupBy() {
        assertFails(select("t", as("b", "a")).groupBy(by("a")), "42803", "`b`");
    }

    @Test
    void refusesColumnsThatAreNotGrouped() {
        assertFails(select("t", "a", TOTAL), "42803", "`a`");
        assertFails(select("t", "*").groupBy(by("a", "b")), "42803", "`s`");
        assertFails(select("t", "a").groupBy(by(plus("a", 1))), "42803", "`a`");
        assertFails(select("t", "a").groupBy(by("a")).having(eq("b", 1)), "42803", "`b`");
        assertFails(select("t", "a").having(Literal.TRUE), "42803", "`a`");
    }

    @Test
    void refusesNestedAndMisplacedAggregates() {
        assertFails(select("t", call("max", plus(TOTAL, 1))), "42607", "sum(b)");
        assertFails(where(table("t"), eq(TOTAL, 1)), "42903", "WHERE");
        assertFails(select("t", as("a", "x"), call("sum", "x")).groupBy(by("a")), "0A000", "alias");
    }

    @Test
    void matchesAKeyWithItsOperandsSwapped() {
        assertThat(operators(select("t", as(plus(1, "a"), "k")).groupBy(by(plus("a", 1), plus(1, "a")))))
                .contains("Aggregate [(a + 1) AS (a + 1)], []");
    }

    @Test
    void havingCastsItsCondition() {
        assertThat(operators(select("t", TOTAL).having(TOTAL))).contains("Filter CAST(sum(b) AS BOOLEAN)");
    }

    @Test
    void takesDistinctAndFilter() {
        assertThat(AggregateCall.of(
                                first(
                                        select(
                                                "t",
                                                new UnresolvedFunction("count", list("a"), true, eq("b", 1), false)),
                                        Aggregate.class),
                                0)
                        .sql())
                .isEqualTo("count(DISTINCT a) FILTER (WHERE (b = 1))");
        assertFails(select("t", new UnresolvedFunction("count", list("a"), false, of("b"), false)), "42903", "boolean");
        assertFails(
                select("t", new UnresolvedFunction("count", list("a"), false, eq(TOTAL, 1), false)), "42903", "FILTER");
    }

    @Test
    void havingReadsAliasesAndAggregatesThatAreNotSelected() {
        assertThat(operators(
                        select("t", as(call("max", "b"), "m")).groupBy(by("a")).having(eq("m", call("min", "b")))))
                .startsWith(
                        "Project [m]",
                        "Filter (m = min(b))",
                        "Project [a, max(b), min(b), max(b) AS m]",
                        "Aggregate [a], [max(b) AS max(b), min(b) AS min(b)]");
    }

    @Test
    void havingPrefersAColumnInsideAnAggregateOrAKey() {
        Select shadowed =
                select("t", as(plus("a", 1), "a"), as(call("max", "b"), "b")).groupBy(by(plus("a", 1)));
        assertThat(operators(shadowed.having(eq(plus("a", 1), call("max", "b")))))
                .containsSequence("Filter ((a + 1) = max(b))", "Aggregate [(a + 1) AS (a + 1)], [max(b) AS max(b)]");
        Filter onAliases = first(shadowed.having(eq("a", "b")), Filter.class);
        assertThat(onAliases.child()).isInstanceOf(Project.class);
    }

    @Test
    void aConstantKeyDoesNotReplaceOtherConstants() {
        assertThat(operators(select("t", as(7, "k"), as(plus("a", 7), "x")).groupBy(by("k", "a"))))
                .startsWith("Project [7 AS k, (a + 7) AS x]");
    }

    @Test
    void distinctGroupsByTheSelectedColumns() {
        assertThat(operators(select("t", "a", "s").distinct(true))).startsWith("Aggregate [a, s], []");
    }
}
