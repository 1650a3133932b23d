package dev.sinter.function.conditional;

import static dev.sinter.function.Calls.call;
import static dev.sinter.function.Calls.result;
import static dev.sinter.function.Calls.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import org.junit.jupiter.api.Test;

class ConditionalFunctionsTest {
    @Test
    void branchesMeetInTheirCommonType() {
        assertThat(result("if", true, 1, 2.5)).isEqualTo("1.0");
        assertThat(result("if", null, 1, 2)).isEqualTo("2");
        assertThat(call("coalesce", null, 1, 2L).type()).isEqualTo(AtomicType.LONG);
        assertThat(state("coalesce", 1, true)).isEqualTo("42K09");
        assertThat(state("if", 1, 1, 2)).isEqualTo("42K09");
    }

    @Test
    void nullIfKeepsItsFirstArgumentsType() {
        assertThat(result("nullif", 1, 2.5)).isEqualTo("1");
        assertThat(result("nullif", 1, null)).isEqualTo("1");
        assertThat(result("nullif", 1, 1.0)).isEqualTo("NULL");
    }

    @Test
    void unusedArgumentsAreNotEvaluated() {
        Expression failing = call("get_item", call("array", 1), 5);
        assertThat(result("nvl", 1, failing)).isEqualTo("1");
        assertThat(result("nvl2", 1, 2, failing)).isEqualTo("2");
        assertThat(result("typeof", failing)).isEqualTo("int");
    }

    @Test
    void greatestAndLeastSkipNullsAndPutNanLast() {
        assertThat(result("greatest", null, 1, Double.NaN)).isEqualTo("NaN");
        assertThat(result("least", Double.NaN, null, 1)).isEqualTo("1.0");
        assertThat(result("greatest", "z", "é", null)).isEqualTo("é");
        assertThat(result("least", call("array", 2), call("array", 1, 5))).isEqualTo("[1,5]");
        assertThat(result("least", null, null)).isEqualTo("NULL");
        assertThat(state("least", 1, "2")).isEqualTo("42K09");
    }
}
