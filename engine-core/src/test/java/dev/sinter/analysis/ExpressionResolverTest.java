package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.eq;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.none;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.scalar;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.And;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.plan.Filter;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpressionResolverTest extends AnalyzerFixture {
    @Test
    void coercesOperands() {
        Expression branches = CaseWhen.of(eq("a", 1), of("a"), of("c"));
        assertThat(operators(select("u", as(branches, "x"))))
                .startsWith("Project [CASE WHEN (a = 1) THEN CAST(a AS BIGINT) ELSE c END AS x]");
        assertThat(operators(where(table("u"), new In(of("c"), list("a")))))
                .startsWith("Filter (c IN (CAST(a AS BIGINT)))");
        assertThat(operators(where(table("t"), new Between(of("a"), of(1), of("b")))))
                .startsWith("Filter ((a >= 1) AND (a <= b))");
    }

    @Test
    void conditionsMustBeBoolean() {
        assertFails(where(table("t"), "a"), "42K09", "WHERE takes a boolean");
        assertFails(select("t", new Not(of("a"))), "42K09", "NOT takes a boolean");
        assertFails(select("t", new And(list(Literal.TRUE, "a"))), "42K09", "AND takes a boolean");
        assertFails(select("t", CaseWhen.of(of("a"), of(1), of(2))), "42K09", "WHEN takes a boolean");
        assertThat(first(where(table("t"), none()), Filter.class).condition().type())
                .isEqualTo(AtomicType.BOOLEAN);
    }

    @Test
    void refusesTypesThatDoNotMeet() {
        assertFails(select("t", CaseWhen.of(Literal.TRUE, of("a"), Literal.TRUE)), "42K09", "no common type");
        assertFails(select("t", new UnresolvedCast(of("a"), AtomicType.DATE)), "42K09", "int to date");
    }

    @Test
    void refusesModifiersOnAScalarFunction() {
        assertFails(select("t", new UnresolvedFunction("upper", list("s"), true, null, false)), "42000", "DISTINCT");
        assertFails(
                select("t", new UnresolvedFunction("upper", list("s"), false, Literal.TRUE, false)), "42000", "FILTER");
    }

    @Test
    void flattensADeepChainWithoutRecursion() {
        Expression chain = eq("a", 0);
        for (int i = 1; i < 10_000; i++) {
            chain = new Or(List.of(chain, eq("a", i)));
        }
        assertThat(first(where(table("t"), chain), Filter.class).condition().children())
                .hasSize(10_000);
    }

    @Test
    void evaluatesConstants() {
        assertThat(analyzer.constant(plus(1, 2), "The value")).isEqualTo(Literal.of(3));
        assertThatThrownBy(() -> analyzer.constant(scalar(row(1)), "The value"))
                .hasMessageContaining("The value must be a constant");
    }
}
