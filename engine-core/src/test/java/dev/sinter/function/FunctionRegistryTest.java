package dev.sinter.function;

import static dev.sinter.function.Calls.call;
import static dev.sinter.function.Calls.failure;
import static dev.sinter.function.Calls.result;
import static dev.sinter.function.Calls.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FunctionRegistryTest {
    private static final FunctionRegistry REGISTRY = FunctionRegistry.builtIn();

    @Test
    void eachFamilyListsExactlyTheNamesThatItDeclares() {
        for (Family family : Families.builtIn()) {
            assertThat(family.names())
                    .containsExactlyInAnyOrderElementsOf(family.overloads().keySet());
        }
    }

    @TestFactory
    Stream<DynamicTest> everyFunctionHasADescriptionAndAnExample() {
        return REGISTRY.names().stream()
                .map(name -> DynamicTest.dynamicTest(name, () -> {
                    List<SqlFunction> overloads = REGISTRY.describe(name);
                    assertThat(overloads)
                            .anyMatch(overload -> overload.description().endsWith("."));
                    assertThat(overloads)
                            .anyMatch(overload -> !overload.example().isEmpty());
                }));
    }

    @Test
    void everyOverloadTakesOrRefusesAnyTypesWithoutAnInternalError() {
        List<Expression> samples = List.of(
                Calls.literal(null), Literal.of(1), Literal.of("1"), Literal.of(1, AtomicType.DATE), call("array", 1));
        int answered = 0;
        for (String name : REGISTRY.names()) {
            for (List<Expression> arguments : tuples(samples)) {
                try {
                    Expression call = call(name, arguments.toArray());
                    if (call.foldable()) {
                        assertThat(Interpreter.fold(call).type()).isEqualTo(call.type());
                        answered++;
                    }
                } catch (SinterException e) {
                    assertThat(e.sqlState())
                            .as("%s%s: %s", name, arguments, e.reason())
                            .doesNotStartWith("XX");
                }
            }
        }
        assertThat(answered).isGreaterThan(REGISTRY.names().size());
    }

    private static List<List<Expression>> tuples(List<Expression> samples) {
        List<List<Expression>> tuples = new ArrayList<>(List.of(List.of()));
        for (int i = 0; tuples.get(i).size() < 3; i++) {
            for (Expression sample : samples) {
                tuples.add(
                        Stream.concat(tuples.get(i).stream(), Stream.of(sample)).toList());
            }
        }
        return tuples;
    }

    @Test
    void aCallLoadsOnlyItsOwnFamily() {
        List<Family> families = Families.builtIn();
        FunctionRegistry registry = new FunctionRegistry(families);
        FunctionContext context = new FunctionContext(ZoneOffset.UTC);
        assertThat(registry.contains("SUM")).isTrue();
        failure(() -> registry.resolve("missing", List.of(), context));
        registry.resolve("Upper", List.of(Literal.of("a")), context);
        assertThat(families).filteredOn(Family::isLoaded).hasSize(1);
    }

    @Test
    void anUnknownNameSuggestsNearOnes() {
        SinterException failure = failure(() -> call("lenght", "a"));
        assertThat(failure.sqlState()).isEqualTo("42883");
        assertThat(failure.reason()).contains("Did you mean `length`");
        assertThat(failure(() -> call("zzzzzzzz")).reason()).doesNotContain("Did you mean");
    }

    @Test
    void wrongCountsAndTypesAreToldApart() {
        assertThat(state("upper")).isEqualTo("42605");
        assertThat(state("upper", "a", "b")).isEqualTo("42605");
        assertThat(state("greatest", 1)).isEqualTo("42605");
        assertThat(state("upper", call("array", 1))).isEqualTo("42K09");
        assertThat(state("sum", true)).isEqualTo("42K09");
        assertThat(failure(() -> call("left", "a", true)).reason()).contains("left(string, boolean)", "(string, int)");
    }

    @Test
    void theNearestOverloadWins() {
        assertThat(call("substr", new byte[] {1}, 1).type()).isEqualTo(AtomicType.BINARY);
        assertThat(call("substr", null, 1).type()).isEqualTo(AtomicType.STRING);
        assertThat(result("substr", 12345, "2", 2L)).isEqualTo("23");
        assertThat(call("sum", "1").type()).isEqualTo(AtomicType.DOUBLE);
    }

    @Test
    void equalCallsAreEqual() {
        assertThat(call("upper", "a")).isEqualTo(call("UPPER", "a")).isNotEqualTo(call("lower", "a"));
        assertThat(call("like", "a", "b"))
                .isEqualTo(call("like", "a", "b", "\\"))
                .isNotEqualTo(call("like", "a", "b", "!"));
        assertThat(call("first", 1)).isEqualTo(call("first", 1, false)).isNotEqualTo(call("first", 1, true));
    }

    @Test
    void windowFunctionsGetTheirConstantsAndDefaults() {
        Attribute column = new Attribute("x", AtomicType.LONG);
        assertThat(call("lag", column).children())
                .containsExactly(column, Literal.of(1), Literal.nullOf(AtomicType.LONG));
        assertThat(call("lead", column, 2L, 0).child(1)).isEqualTo(Literal.of(2));
        assertThat(call("lead", column, 2, 0).child(2).type()).isEqualTo(AtomicType.LONG);
        assertThat(state("lag", column, column)).isEqualTo("42K09");
        assertThat(state("lag", column, 1, true)).isEqualTo("42K09");
        assertThat(state("ntile", 0)).isEqualTo("42K09");
    }
}
