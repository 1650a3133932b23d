package dev.sinter.function.collection;

import static dev.sinter.function.Calls.call;
import static dev.sinter.function.Calls.result;
import static dev.sinter.function.Calls.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Calls;
import dev.sinter.types.AtomicType;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArrayFunctionsTest {
    private final Expression numbers = call("array", 10, null, 30);

    @Test
    void elementsOfEveryLayoutComeBack() {
        for (Object element : List.of(true, 1, 2L, 0.5, "é", new BigDecimal("-123456789012345678901234.5"), numbers)) {
            assertThat(result("get_item", call("array", null, element), 1)).isEqualTo(result(Calls.literal(element)));
        }
        assertThat(result("get_item", numbers, 1)).isEqualTo("NULL");
        assertThat(result("element_at", numbers, -3)).isEqualTo("10");
    }

    @Test
    void anIndexOutsideIsAnErrorExceptInGet() {
        for (long index : new long[] {-1, 3, 1L << 32}) {
            assertThat(state("get_item", numbers, index)).isEqualTo("22003");
        }
        for (int position : new int[] {0, 4, -4, Integer.MIN_VALUE}) {
            assertThat(state("element_at", numbers, position)).isEqualTo("22003");
        }
        assertThat(result("get", numbers, -1)).isEqualTo("NULL");
    }

    @Test
    void containsIsThreeValued() {
        assertThat(result("array_contains", numbers, 30L)).isEqualTo("true");
        assertThat(result("array_contains", numbers, 20)).isEqualTo("NULL");
        assertThat(result("array_contains", call("array", 1), 2)).isEqualTo("false");
        assertThat(result("array_contains", call("array", 1), Literal.nullOf(AtomicType.INT)))
                .isEqualTo("NULL");
        assertThat(state("array_contains", numbers, "10")).isEqualTo("42K09");
    }

    @Test
    void arraysConcatenate() {
        assertThat(result("concat", numbers, call("array"), call("array", 4L))).isEqualTo("[10,null,30,4]");
        assertThat(result("concat", numbers, Literal.nullOf(numbers.type()))).isEqualTo("NULL");
        assertThat(state("concat", numbers, "a")).isEqualTo("42K09");
        assertThat(result("size", call("array"))).isEqualTo("0");
        assertThat(result("size", Literal.nullOf(numbers.type()))).isEqualTo("NULL");
    }
}
