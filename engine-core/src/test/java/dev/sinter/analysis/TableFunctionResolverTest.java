package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.none;
import static dev.sinter.analysis.Queries.plus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import org.junit.jupiter.api.Test;

class TableFunctionResolverTest extends AnalyzerFixture {
    @Test
    void rangeTakesConstants() {
        assertThat(operators(new UnresolvedTableFunction("RANGE", list(plus(1, 2)))))
                .containsExactly("Range (0, 3, step=1) [id]");
        assertThat(operators(new UnresolvedTableFunction("range", list(9, 0, -3))))
                .containsExactly("Range (9, 0, step=-3) [id]");
    }

    @Test
    void refusesOtherArguments() {
        assertFails(new UnresolvedTableFunction("range", list(0, 1, 0)), "42K09", "step");
        assertFails(new UnresolvedTableFunction("range", list(none())), "42K09", "NULL");
        assertFails(new UnresolvedTableFunction("range", list()), "42605", "range takes");
        assertFails(new UnresolvedTableFunction("rang", list(1)), "42883", "Did you mean `range`?");
    }
}
