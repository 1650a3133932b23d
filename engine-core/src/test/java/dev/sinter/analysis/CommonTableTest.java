package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.alias;
import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.cross;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.unionAll;
import static dev.sinter.analysis.Queries.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.With;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommonTableTest extends AnalyzerFixture {
    @Test
    void aCteHidesATableButNotInItsOwnDefinition() {
        assertThat(schema(with(alias(select("t", "s"), "t", "x"), table("T")))).isEqualTo("x string");
    }

    @Test
    void anInnerCteHidesAnOuterOneOnlyInItsQuery() {
        LogicalPlan inner = with(alias(select("c", as("x", "y")), "c"), table("c"));
        assertThat(schema(with(alias(row(as(1, "x")), "c"), cross(alias(inner, "i"), table("c")))))
                .isEqualTo("y int, x int");
    }

    @Test
    void eachReaderGetsItsOwnIds() {
        LogicalPlan pairs = select(cross(alias(table("c"), "l"), alias(table("c"), "r")), "l.n", "r.n");
        LogicalPlan query = with(alias(select("t", as(call("count", "*"), "n")), "c"), pairs);
        Join join = first(query, Join.class);
        assertThat(join.left().output())
                .doesNotContainAnyElementsOf(join.right().output());
    }

    @Test
    void refusesFaultyDefinitions() {
        assertFails(new With(List.of(alias(row(1), "c"), alias(row(2), "C")), false, row(1)), "42602", "twice");
        assertFails(with(alias(row("missing"), "unused"), row(1)), "42703", "missing");
        assertFails(
                new With(List.of(alias(unionAll(table("r"), row(1)), "r")), true, table("r")), "42836", "recursive");
    }
}
