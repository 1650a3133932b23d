package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.of;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.scalar;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import org.junit.jupiter.api.Test;

class LimitTest extends AnalyzerFixture {
    @Test
    void evaluatesTheCountAndTheOffset() {
        assertThat(operators(new UnresolvedLimit(plus(1, 2), of(4), table("t"))))
                .startsWith("Limit 3, offset 4");
        assertThat(operators(new UnresolvedLimit(null, of(4), table("t")))).startsWith("Limit ALL, offset 4");
        assertThat(operators(new UnresolvedLimit(null, null, table("u")))).containsExactly("Relation u [a, c]");
    }

    @Test
    void refusesAnythingButAConstantCount() {
        for (Expression count : list(-1, text("1"), Literal.nullOf(AtomicType.INT), scalar(row(1)))) {
            assertFails(new UnresolvedLimit(count, null, table("t")), "42K0E", "LIMIT");
        }
    }
}
