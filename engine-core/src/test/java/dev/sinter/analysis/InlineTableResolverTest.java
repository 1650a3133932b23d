package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.call;
import static dev.sinter.analysis.Queries.list;
import static dev.sinter.analysis.Queries.none;
import static dev.sinter.analysis.Queries.plus;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.scalar;
import static dev.sinter.analysis.Queries.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class InlineTableResolverTest extends AnalyzerFixture {
    @Test
    void foldsRowsToTheirCommonTypes() {
        LogicalPlan values = new InlineTable(List.of(list(plus(1, 2), none()), list(Literal.of(5L), text("x"))));
        assertThat(schema(values)).isEqualTo("col1 bigint, col2 string");
        ColumnarBatch rows = first(values, LocalRelation.class).rows();
        assertThat(rows.size).isEqualTo(2);
        assertThat(rows.columns[0].read(0, new Value()).low).isEqualTo(3);
        assertThat(rows.columns[1].isNull(0)).isTrue();
    }

    @Test
    void computesRowsThatAreNotConstant() {
        assertThat(operators(new InlineTable(List.of(list(1), list(scalar(row(2)))))))
                .startsWith("Union [col1]");
    }

    @Test
    void refusesRowsThatDoNotFit() {
        assertFails(new InlineTable(List.of(list(1), list(1, 2))), "42000", "Row 2");
        assertFails(new InlineTable(List.of(list(1), list(text("2")))), "42000", "int and string");
        assertFails(new InlineTable(List.of(list(call("count", 1)))), "42903", "VALUES");
    }
}
