package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.alias;
import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.cross;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.star;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectListTest extends AnalyzerFixture {
    @Test
    void findsNamesInAnyCaseAndKeepsTheirSpelling() {
        assertThat(schema(select("T", "A", "t.b", "DEFAULT.t.S"))).isEqualTo("A int, b int, S string");
    }

    @Test
    void suggestsNearNamesAtThePlaceOfTheMistake() {
        createTable("orders", new Field("price", AtomicType.INT));
        Expression typo = of("prize").at(new Origin("SELECT prize FROM orders", 7, 12));
        assertFails(select("orders", plus(typo, 1)), "42703", "Did you mean `price`?");
        assertFails(select("orders", plus(typo, 1)), "42703", "line 1, column 8");
        assertFails(table("order"), "42P01", "Did you mean `orders`");
    }

    @Test
    void anAliasHidesTheTablesNameAndRenamesItsColumns() {
        assertFails(select(alias(table("t"), "x"), "t.a"), "42703", "Did you mean `x`.`a`?");
        assertThat(schema(select(alias(table("u"), "x", "p", "q"), "x.q"))).isEqualTo("q bigint");
        assertFails(alias(table("u"), "x", "p"), "42802", "names 1 columns");
    }

    @Test
    void refusesAnAmbiguousNameButNotARepeatedColumn() {
        assertFails(select(cross(table("t"), table("u")), "a"), "42704", "`t`.`a` or `u`.`a`");
        assertThat(schema(select(alias(select("t", "a", "a"), "x"), "a"))).isEqualTo("a int");
        assertThat(analyze(select("t", "a", "a")).output()).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void expandsStars() {
        LogicalPlan both = cross(table("t"), table("u"));
        assertThat(schema(select(both, "u.*", "b"))).isEqualTo("a int, c bigint, b int");
        assertThat(schema(select(both, star("*", "t.a", "S")))).isEqualTo("b int, a int, c bigint");
        assertThat(operators(select("t", as(call("coalesce", star("*", "s")), "x"))))
                .startsWith("Project [coalesce(a, b) AS x]");
        assertThat(operators(where(table("t"), new In(of(1), List.of(star("*", "s"))))))
                .startsWith("Filter (1 IN (a, b))");
        assertFails(select(both, "v.*"), "42704", "no table or struct `v`");
        assertFails(select(both, star("*", "z")), "42703", "`z`");
        assertFails(select(both, star("*", "b", "b")), "42702", "twice");
        assertFails(select(both, plus("*", 1)), "42000", "star");
    }

    @Test
    void computesALateralAliasOnceAndPrefersAColumn() {
        assertThat(operators(select("u", as(plus("a", 1), "x"), as(plus("x", "x"), "y"))))
                .containsExactly("Project [x, (x + x) AS y]", "Project [a, c, (a + 1) AS x]", "Relation u [a, c]");
        assertThat(schema(select("u", as("c", "a"), as("a", "y")))).isEqualTo("a bigint, y int");
        assertFails(select("u", "x", as("a", "x")), "42703", "`x`");
        assertFails(select("u", as("a", "x"), as("c", "x"), "x"), "42702", "ambiguous");
    }

    @Test
    void namesItemsAsSparkDoes() {
        Expression different = new Comparison(Comparison.Operator.NOT_EQUAL, of("a"), of(1));
        assertThat(schema(select(
                        "t",
                        plus("t.a", 1),
                        call("NVL", "a", 0),
                        new UnresolvedCast(of("b"), AtomicType.LONG),
                        different)))
                .isEqualTo("(a + 1) int, nvl(a, 0) int, b bigint, (NOT (a = 1)) boolean");
        assertThat(schema(select("t", call("count", "*")))).isEqualTo("count(1) bigint");
    }
}
