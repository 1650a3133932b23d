package dev.sinter.function.text;

import static dev.sinter.function.Calls.call;
import static dev.sinter.function.Calls.result;
import static dev.sinter.function.Calls.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TextPredicatesTest {
    private final RandomText random = new RandomText();
    private final Attribute text = new Attribute("text", AtomicType.STRING);
    private final Attribute other = new Attribute("other", AtomicType.STRING);
    private final Interpreter interpreter = new Interpreter(List.of(text, other));

    @Test
    void likeAgreesWithARegularExpression() {
        int matched = 0;
        for (String escape : List.of("\\", "é", "%")) {
            Evaluator fromColumn = interpreter.bind(call("like", text, other, escape));
            for (int round = 0; round < 1500; round++) {
                StringBuilder pattern = new StringBuilder();
                StringBuilder regex = new StringBuilder();
                for (int i = random.below(7); i > 0; i--) {
                    addPiece(escape, pattern, regex);
                }
                Pattern expected = Pattern.compile(regex.toString(), Pattern.DOTALL);
                Evaluator prepared = interpreter.bind(call("like", text, pattern.toString(), escape));
                for (int i = 0; i < 12; i++) {
                    String value = random.of("abéè😀%_\\\n", i * 2);
                    Value[] row = {random.place(value), random.place(pattern.toString())};
                    boolean matches = expected.matcher(value).matches();
                    assertThat(prepared.evaluate(row).isTrue())
                            .as("%s LIKE %s", value, pattern)
                            .isEqualTo(matches);
                    assertThat(fromColumn.evaluate(row).isTrue())
                            .as("%s LIKE %s", value, pattern)
                            .isEqualTo(matches);
                    matched += matches ? 1 : 0;
                }
            }
        }
        assertThat(matched).isGreaterThan(2000);
    }

    private void addPiece(String escape, StringBuilder pattern, StringBuilder regex) {
        int kind = random.below(8);
        if (kind < 4 && !escape.equals("%")) {
            pattern.append('%');
            regex.append(".*");
        } else if (kind == 4) {
            pattern.append('_');
            regex.append('.');
        } else {
            String literal = random.of("abéè😀%_\\", 2);
            pattern.append(
                    literal.replaceAll("[%_]|" + Pattern.quote(escape), Matcher.quoteReplacement(escape) + "$0"));
            regex.append(Pattern.quote(literal));
        }
    }

    @Test
    void searchesAgreeWithString() {
        for (int round = 0; round < 3000; round++) {
            String value = random.of("abé`c", 40);
            int from = random.below(value.length() + 1);
            String part = round % 2 == 0
                    ? random.of("abé`c", 10)
                    : value.substring(from, from + random.below(value.length() - from + 1));
            Value[] row = {random.place(value), random.place(part)};
            Map<String, Boolean> expected = Map.of(
                    "startswith",
                    value.startsWith(part),
                    "endswith",
                    value.endsWith(part),
                    "contains",
                    value.contains(part));
            expected.forEach((name, answer) -> {
                for (Object argument : List.of(part, other)) {
                    assertThat(interpreter
                                    .bind(call(name, text, argument))
                                    .evaluate(row)
                                    .isTrue())
                            .as("%s(%s, %s)", name, value, part)
                            .isEqualTo(answer);
                }
            });
        }
    }

    @Test
    void manyWildcardsDoNotBacktrackExponentially() {
        assertThat(result("like", "a".repeat(300), "%a_".repeat(60) + "b")).isEqualTo("false");
    }

    @Test
    void aLiteralBecomesOnePredicateThatCannotFail() {
        for (String name : List.of("like", "ilike", "startswith", "endswith", "contains")) {
            Call test = (Call) call(name, text, "a%");
            assertThat(test.implementation().method().getName()).isEqualTo("matches");
            assertThat(test.implementation().prepared()).singleElement().isInstanceOf(BytesPredicate.class);
            assertThat(test.canFail()).isFalse();
        }
    }

    @Test
    void misplacedEscapesAreErrorsEvenAfterAMismatch() {
        assertThat(state("like", "b", "a\\")).isEqualTo("42601");
        assertThat(state("like", "b", "a\\b")).isEqualTo("42601");
        assertThat(state("like", "a", "a", "ab")).isEqualTo("42604");
        assertThat(result("like", null, "a\\")).isEqualTo("NULL");
        assertThat(result("like", "a", null)).isEqualTo("NULL");
    }
}
