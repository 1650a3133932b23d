package dev.sinter.function.text;

import static dev.sinter.function.Calls.call;
import static dev.sinter.function.Calls.result;
import static dev.sinter.function.Calls.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class StringFunctionsTest {
    private static final String ALPHABET = "ab é€😀";

    private final RandomText random = new RandomText();
    private final Attribute text = new Attribute("text", AtomicType.STRING);

    private String apply(Expression call, Value value) {
        Value result = new Interpreter(List.of(text)).bind(call).evaluate(new Value[] {value});
        return call.type() == AtomicType.STRING ? result.string() : Long.toString(result.low);
    }

    private void check(Expression call, String value, Object expected) {
        assertThat(apply(call, random.place(value)))
                .as("%s on '%s'", call, value)
                .isEqualTo(expected.toString());
    }

    private static String slice(String value, long from, long to) {
        int[] characters = value.codePoints().toArray();
        int start = (int) Math.min(characters.length, Math.max(0, from));
        return new String(characters, start, (int) Math.max(0, Math.min(characters.length, to) - start));
    }

    private int position() {
        int pick = random.below(20);
        return pick == 0 ? Integer.MIN_VALUE : pick == 1 ? Integer.MAX_VALUE : random.below(50) - 20;
    }

    @Test
    void partsAreCountedInCodePoints() {
        for (int round = 0; round < 3000; round++) {
            String value = random.of(ALPHABET, 30);
            long length = value.codePointCount(0, value.length());
            int position = position();
            int count = position();
            long from = position > 0 ? position - 1 : position < 0 ? length + position : 0;
            check(call("length", text), value, length);
            check(call("substr", text, position, count), value, slice(value, from, from + count));
            check(call("left", text, count), value, slice(value, 0, count));
            check(call("right", text, count), value, slice(value, length - count, length));
        }
    }

    @Test
    void searchingReplacingAndTrimmingAgreeWithString() {
        for (int round = 0; round < 2000; round++) {
            String value = random.of(ALPHABET, 30);
            String part = random.of(ALPHABET, 2) + "a";
            int start = 1 + random.below(12);
            int found = value.indexOf(part, slice(value, 0, start - 1).length());
            check(call("locate", part, text, start), value, found < 0 ? 0 : value.codePointCount(0, found) + 1);
            check(call("replace", text, part, "€"), value, value.replace(part, "€"));
            check(call("trim", text), value, value.strip());
            check(call("trim", text, part), value, value.replaceAll("^[" + part + "]+|[" + part + "]+$", ""));
            check(call("repeat", text, start - 2), value, value.repeat(Math.max(0, start - 2)));
        }
    }

    @Test
    void everyCharacterChangesCaseAsInString() {
        Value out = new Value();
        for (int character = 0; character < 0x1F000; character++) {
            if (Character.getType(character) != Character.SURROGATE) {
                String value = "a" + Character.toString(character);
                Value in = new Value().setString(value);
                LetterCase.upper(in.bytes, 0, in.length, out);
                String upper = out.string();
                LetterCase.lower(in.bytes, 0, in.length, out);
                assertThat(upper + out.string())
                        .isEqualTo(value.toUpperCase(Locale.ROOT) + value.toLowerCase(Locale.ROOT));
            }
        }
    }

    @Test
    void longTextChangesCaseAsInString() {
        for (int round = 0; round < 2000; round++) {
            String value = random.of(round % 2 == 0 ? "azAZ@[`{\177" : "zAÉéȺɐßΣ", 40);
            check(call("upper", text), value, value.toUpperCase(Locale.ROOT));
            check(call("lower", text), value, value.toLowerCase(Locale.ROOT));
        }
    }

    @Test
    void malformedTextIsNeverReadOutsideItsBounds() {
        byte[] alphabet = {'a', (byte) 0x80, (byte) 0xC3, (byte) 0xE2, (byte) 0xF0, (byte) 0xFF};
        for (int round = 0; round < 1000; round++) {
            byte[] bytes = new byte[random.below(20)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = alphabet[random.below(alphabet.length)];
            }
            Value value = new Value().setBytes(bytes, 0, bytes.length);
            for (Expression call : List.of(
                    call("upper", text),
                    call("substr", text, position(), 9),
                    call("right", text, 3),
                    call("trim", text, text))) {
                assertThat(apply(call, value).length()).isLessThanOrEqualTo(bytes.length);
            }
        }
    }

    @Test
    void binaryValuesAreCountedInBytes() {
        byte[] bytes = "éabc".getBytes(StandardCharsets.UTF_8);
        assertThat(result("length", bytes)).isEqualTo("5");
        assertThat(result("substr", bytes, 3, 2)).isEqualTo("ab");
        assertThat(result("substr", bytes, -7, 4)).isEqualTo("é");
        assertThat(result("substr", bytes, 9)).isEmpty();
        assertThat(call("concat", bytes, bytes).type()).isEqualTo(AtomicType.BINARY);
    }

    @Test
    void nullsAndEmptyStringsAreAsInSpark() {
        assertThat(result("concat", "a", null, "b")).isEqualTo("NULL");
        assertThat(result("concat", "a", null)).isEqualTo("NULL");
        assertThat(result("concat")).isEmpty();
        assertThat(result("concat_ws", null, "a")).isEqualTo("NULL");
        assertThat(result("concat_ws", ", ")).isEmpty();
        assertThat(result("concat_ws", ", ", "", null, call("array", 1, null, 2), ""))
                .isEqualTo(", 1, 2, ");
        assertThat(result("replace", "abc", "", "x")).isEqualTo("abc");
        assertThat(result("replace", "abc", "b")).isEqualTo("ac");
        assertThat(result("instr", "abc", "")).isEqualTo("1");
        assertThat(result("locate", "a", "abc", null)).isEqualTo("0");
        assertThat(result("locate", "a", "abc", 0)).isEqualTo("0");
        assertThat(result("locate", null, "abc", 1)).isEqualTo("NULL");
        assertThat(result("trim", "\ta ")).isEqualTo("\ta");
    }

    @Test
    void aStringOverTheLimitIsRefused() {
        assertThat(state("repeat", "abc", Integer.MAX_VALUE)).isEqualTo("54000");
    }
}
