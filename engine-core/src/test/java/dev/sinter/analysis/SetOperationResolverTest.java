package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.none;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.unionAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class SetOperationResolverTest extends AnalyzerFixture {
    private static LogicalPlan operation(SetOperation.Kind kind, boolean all) {
        return new SetOperation(kind, all, List.of(select("t", "b"), select("u", "a")));
    }

    @Test
    void widensTypesAndKeepsTheFirstNames() {
        LogicalPlan union = unionAll(select("t", "b", as(none(), "n")), select("u", "c", "a"));
        assertThat(schema(union)).isEqualTo("b bigint, n int");
        for (LogicalPlan input : first(union, Union.class).children()) {
            assertThat(Expression.typesOf(input.output())).containsExactly(AtomicType.LONG, AtomicType.INT);
        }
    }

    @Test
    void removesDuplicatesWithoutAll() {
        assertThat(operators(operation(SetOperation.Kind.UNION, false))).startsWith("Aggregate [b], []", "Union [b]");
        assertThat(operators(operation(SetOperation.Kind.INTERSECT, false)))
                .startsWith("Aggregate [b], []", "Join LEFT_SEMI, (b <=> a)");
        assertThat(operators(operation(SetOperation.Kind.EXCEPT, false)))
                .startsWith("Aggregate [b], []", "Join LEFT_ANTI, (b <=> a)");
    }

    @Test
    void matchesCopyWithCopyUnderAll() {
        LogicalPlan except = operation(SetOperation.Kind.EXCEPT, true);
        assertThat(operators(except)).startsWith("Project [b]", "Join LEFT_ANTI, ((b <=> a) AND (copy <=> copy))");
        Window numbering = first(except, Window.class);
        assertThat(numbering.partitionKeys()).isEqualTo(numbering.child().output());
    }

    @Test
    void refusesInputsThatDoNotFit() {
        assertFails(unionAll(table("t"), table("u")), "42826", "Input 2");
        assertFails(unionAll(row(1), row(Literal.TRUE)), "42825", "int and boolean");
    }

    @Test
    void flattensADeepChainWithoutRecursion() {
        LogicalPlan chain = row(0);
        for (int i = 1; i < 5_000; i++) {
            chain = unionAll(chain, row(i));
        }
        assertThat(first(chain, Union.class).children()).hasSize(5_000);
    }

    @Test
    void unitesAnAnalyzedPlanWithItself() {
        LogicalPlan frame = analyze(table("u"));
        assertThat(first(unionAll(analyze(unionAll(frame, frame)), frame), Union.class)
                        .children())
                .hasSize(3)
                .doesNotHaveDuplicates();
    }
}
