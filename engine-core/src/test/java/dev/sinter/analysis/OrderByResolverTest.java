package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.by;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.orderBy;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.unionAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Sort;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrderByResolverTest extends AnalyzerFixture {
    @Test
    void sortsByPositionAliasExpressionOrAll() {
        Select query = select("t", as(plus("a", 1), "x"));
        for (Object key : List.of(1, "x", plus("a", 1), "all")) {
            assertThat(operators(orderBy(query, key))).startsWith("Sort [x ASC NULLS FIRST]", "Project [(a + 1) AS x]");
        }
        assertFails(orderBy(query, 0), "42805", "position 0");
    }

    @Test
    void anAliasComesBeforeAColumn() {
        Sort sort = first(orderBy(select("t", as("s", "a")), "a"), Sort.class);
        assertThat(sort.order().get(0).key().type()).isEqualTo(AtomicType.STRING);
    }

    @Test
    void aNameThatIsSelectedTwiceMeansTheInputsColumn() {
        assertThat(operators(orderBy(select("t", as("s", "a"), as("b", "a")), "a")))
                .contains("Project [s AS a, b AS a, a AS sort_key]");
        assertFails(orderBy(select("t", as("s", "x"), as("b", "x")), "x"), "42704", "ambiguous");
    }

    @Test
    void sortsByWhatIsNotSelected() {
        assertThat(operators(orderBy(select("t", "a"), "t.b")))
                .startsWith("Project [a]", "Sort [sort_key ASC NULLS FIRST]", "Project [a, b AS sort_key]");
        assertThat(operators(orderBy(select("t", as(call("min", "b"), "b")).groupBy(by("a")), call("max", "b"))))
                .contains("Aggregate [a], [min(b) AS min(b), max(b) AS max(b)]");
        assertFails(orderBy(select("t", "a").groupBy(by("a")), "b"), "42803", "`b`");
        assertFails(orderBy(select("t", "a"), call("max", "b")), "42903", "ORDER BY");
    }

    @Test
    void afterDistinctSortsOnlyByWhatIsSelected() {
        Select distinct = select("t", as(plus("a", 1), "x")).distinct(true);
        assertThat(operators(orderBy(distinct, plus("a", 1))))
                .startsWith("Sort [x ASC NULLS FIRST]", "Aggregate [x], []");
        assertFails(orderBy(distinct, "a"), "42703", "DISTINCT");
    }

    @Test
    void sortsAUnionByItsOwnColumns() {
        LogicalPlan union = unionAll(select("t", "a"), select("u", "a"));
        assertThat(operators(orderBy(union, 1))).startsWith("Sort [a ASC NULLS FIRST]", "Union [a]");
        assertFails(orderBy(union, "b"), "42703", "`b`");
    }
}
