package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.alias;
import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.by;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.eq;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.orderBy;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.scalar;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubqueryResolverTest extends AnalyzerFixture {
    private SubqueryExpression subquery(LogicalPlan query) {
        return analyze(query).collect(LogicalPlan.class).stream()
                .flatMap(node -> node.subqueries().stream())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void prefersItsOwnColumnsToOuterOnes() {
        assertThat(subquery(where(table("t"), new Exists(where(table("u"), eq("a", "b")))))
                        .references())
                .extracting(Attribute::name)
                .containsExactly("b");
    }

    @Test
    void correlatesToAnyDepth() {
        LogicalPlan innermost = where(alias(table("u"), "v"), eq("u.c", "t.b"));
        assertThat(subquery(where(table("t"), new Exists(where(table("u"), new Exists(innermost)))))
                        .references())
                .extracting(Attribute::name)
                .containsExactly("b");
    }

    @Test
    void anOuterColumnThatIsSelectedGetsItsOwnId() {
        SubqueryExpression subquery = subquery(select("t", scalar(row("a"))));
        assertThat(subquery.plan().output()).doesNotContainAnyElementsOf(subquery.references());
    }

    @Test
    void inWidensBothSides() {
        SubqueryExpression in = subquery(where(table("u"), new InSubquery(list("a", "c"), select("u", "c", "a"))));
        assertThat(Expression.typesOf(in.children()))
                .containsExactly(AtomicType.LONG, AtomicType.LONG)
                .isEqualTo(Expression.typesOf(in.plan().output()));
    }

    @Test
    void checksTheNumberOfColumns() {
        assertFails(row(scalar(table("u"))), "42823", "one column");
        assertFails(row(new InSubquery(list(1), table("u"))), "42K09", "2 columns");
    }

    @Test
    void aboveAnAggregateItReadsOnlyKeys() {
        Select query = select("t", scalar(select(where(table("u"), eq("a", "b")), "c")));
        Project project = first(query.groupBy(GroupBy.rollup(List.of(list("b")))), Project.class);
        assertThat(project.references())
                .containsExactly(project.child().output().get(0));
        assertFails(query.groupBy(by("s")), "42803", "`b`");
    }

    @Test
    void anAggregateOfOuterColumnsBelongsToTheOuterQuery() {
        Expression exists = new Exists(where(table("u"), eq("a", call("max", "t.b"))));
        assertThat(operators(select("t", "s").groupBy(by("s")).having(exists)))
                .contains("Aggregate [s], [max(b) AS max(b)]");
        assertFails(where(table("t"), exists), "0A000", "HAVING");
    }

    @Test
    void aRepeatedSubqueryIsCopied() {
        Filter filter = first(where(table("t"), new Between(scalar(select("u", "a")), of("a"), of("b"))), Filter.class);
        assertThat(filter.subqueries()).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void theSameTextMayReadOtherColumnsInAnotherClause() {
        Expression lookup = scalar(row("a"));
        Project project = analyze(orderBy(select("t", lookup, as("s", "a")), lookup))
                .collect(Project.class)
                .get(1);
        assertThat(Expression.typesOf(project.subqueries())).containsExactly(AtomicType.INT, AtomicType.STRING);
    }

    @Test
    void groupsByASubqueryThatIsAlsoSelected() {
        Expression lookup = scalar(select(where(table("u"), eq("a", "b")), "c"));
        assertThat(first(select("t", plus(lookup, 1)).groupBy(by(lookup)), Project.class)
                        .subqueries())
                .isEmpty();
    }
}
