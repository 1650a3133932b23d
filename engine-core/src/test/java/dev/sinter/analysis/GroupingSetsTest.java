package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.by;
import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Project;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupingSetsTest extends AnalyzerFixture {
    private static final List<List<Expression>> A_AND_B = List.of(list("a"), list("b"));

    private String sets(GroupBy clause) {
        return Objects.requireNonNull(first(select("t", call("count", "*")).groupBy(clause), Aggregate.class)
                        .groupingSets())
                .sets()
                .toString();
    }

    /** The value of a call in each grouping set of the cube of a and b. */
    private List<Long> inEachSet(Expression call) {
        Project project = first(select("t", call).groupBy(GroupBy.cube(A_AND_B)), Project.class);
        Attribute index = Objects.requireNonNull(((Aggregate) project.child()).groupingSets())
                .index();
        return IntStream.range(0, 4)
                .mapToObj(set -> Interpreter.fold(
                                project.columns().get(0).unaliased().substitute(Map.of(index, Literal.of(set))))
                        .value()
                        .low)
                .toList();
    }

    @Test
    void expandsToSets() {
        assertThat(sets(GroupBy.rollup(A_AND_B))).isEqualTo("[[0, 1], [0], []]");
        assertThat(sets(GroupBy.cube(A_AND_B))).isEqualTo("[[0, 1], [0], [1], []]");
        assertThat(sets(GroupBy.product(List.of(by("s"), GroupBy.rollup(A_AND_B)))))
                .isEqualTo("[[0, 1, 2], [0, 1], [0]]");
        assertThat(sets(GroupBy.groupingSets(List.of(by("a"), by("t.a"), by()))))
                .isEqualTo("[[0], [0], []]");
    }

    @Test
    void computesGroupingFromTheSet() {
        assertThat(inEachSet(call("grouping", "a"))).containsExactly(0L, 0L, 1L, 1L);
        assertThat(inEachSet(call("grouping", "b"))).containsExactly(0L, 1L, 0L, 1L);
        assertThat(inEachSet(call("grouping_id"))).containsExactly(0L, 1L, 2L, 3L);
        assertThat(inEachSet(of("grouping__id"))).isEqualTo(inEachSet(call("grouping_id", "a", "b")));
    }

    @Test
    void anAggregateReadsTheColumnAndAnItemTheKey() {
        Project project = first(select("t", "a", call("max", "a")).groupBy(GroupBy.rollup(A_AND_B)), Project.class);
        Aggregate aggregate = (Aggregate) project.child();
        assertThat(project.columns().get(0).unaliased())
                .isEqualTo(aggregate.output().get(0));
        assertThat(AggregateCall.of(aggregate, 0).arguments())
                .containsExactly(aggregate.child().output().get(0));
    }

    @Test
    void refusesMisusedGrouping() {
        assertFails(select("t", call("grouping", "s")).groupBy(GroupBy.cube(A_AND_B)), "42803", "not a grouping key");
        assertFails(select("t", call("grouping_id", "b", "a")).groupBy(GroupBy.cube(A_AND_B)), "42803", "in order");
        assertFails(select("t", call("grouping", "a")).groupBy(by("a")), "42K0E", "ROLLUP");
        assertFails(select("t", call("grouping", "a")), "42K0E", "ROLLUP");
        assertThatThrownBy(() -> GroupBy.cube(Collections.nCopies(13, list("a"))))
                .hasMessageContaining("54000");
    }
}
