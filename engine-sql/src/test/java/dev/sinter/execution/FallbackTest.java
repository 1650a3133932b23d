package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FallbackTest {
    /** A stage that draws random numbers cannot start in steps, so it is compiled at once. */
    private static final String QUERY =
            "SELECT a.id % 3 AS k, sum(b.id) FROM range(200000) a JOIN range(10) b ON a.id = b.id"
                    + " WHERE rand(1) < 2 + a.id GROUP BY 1 ORDER BY 1";

    @AutoClose
    private final Queries queries = new Queries();

    private final Logger log = Logger.getLogger("dev.sinter.codegen");
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();

    @BeforeEach
    void captureLog() {
        log.setFilter(record -> !warnings.add(record.getMessage()));
    }

    @AfterEach
    void restoreLog() {
        log.setFilter(null);
    }

    @Test
    void aHugeMethodFallsBackAndSaysWhy() {
        queries.given("SET codegen = on", "SET huge_method_limit = 10");
        assertThat(queries.run(queries.plan(QUERY))).containsExactly("0,18", "1,12", "2,15");
        assertThat(warnings)
                .isNotEmpty()
                .allMatch(warning -> warning.contains("more than the huge_method_limit of 10"));
        assertThat(queries.explain(QUERY))
                .contains("Volcano fallback of stage 1: a generated method has")
                .doesNotContain("*(");
    }

    @Test
    void aHugeMethodIsAnErrorUnderStrict() {
        queries.given("SET huge_method_limit = 10");
        SinterException failure = queries.failure(QUERY);
        assertThat(failure.sqlState()).isEqualTo("54000");
        assertThat(failure.reason()).contains("codegen=strict", "huge_method_limit");
    }

    @Test
    void onlyTheStageThatDoesNotCompileFallsBack() {
        queries.given("SET codegen = on");
        assertThat(queries.run(callingHidden())).hasSize(2000).startsWith("3998", "3996");
        assertThat(warnings).singleElement().asString().contains("compiling its code failed");
        assertThat(queries.session.explain(callingHidden(), "simple"))
                .contains("Volcano fallback of stage 2: compiling", "*(1) ");
    }

    @Test
    void sourceThatDoesNotCompileIsAnErrorUnderStrict() {
        assertThatThrownBy(() -> queries.run(callingHidden())).hasMessageContaining("may not fall back, but compiling");
    }

    @Test
    void fusedStagesLogNothing() {
        assertThat(queries.rows(QUERY)).hasSize(3);
        assertThat(warnings).isEmpty();
    }

    private LogicalPlan callingHidden() {
        // The interpreter can call into a local class, but no source can name it.
        class Local {
            public static final class Hidden {
                private Hidden() {}

                @Scalar
                public static long twice(long value) {
                    return 2 * value;
                }
            }
        }
        LogicalPlan input = queries.plan(
                "SELECT id FROM (SELECT id FROM range(200000) WHERE id < 2000 ORDER BY id DESC) WHERE rand(1) < 2 + id");
        Expression call = Call.of(
                Implementation.of(Local.Hidden.class, "twice"),
                AtomicType.LONG,
                input.output().get(0));
        return new Project(List.of(new Alias(call, "twice")), input);
    }
}
